#include "juiced/files/scan.hpp"

#include "base/attempt.hpp"
#include "juiced/files/shape.hpp"
#include "model/geometry.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::string_view end_record{"\xFF\0\0\0\x11\0\0\0", element_size};

/// The block whose declaration ends with the record at `end`. `file` is left behind it.
std::optional<VertexBlock> block_around(Reader& file, std::size_t end, std::size_t& start) {
  for (std::size_t count = 2; count <= most_elements && (count - 1) * element_size + 4 <= end; ++count) {
    start = end - (count - 1) * element_size - 4;
    if (file.at(start).u32() == count) {
      file.seek(start);
      // The number may be part of something else.
      if (auto block = attempt([&] { return read_vertex_block(file, Declaration::counted); })) {
        return std::move(*block);
      }
    }
  }
  return std::nullopt;
}

/// Nothing unless a count and indices in range follow, as they do in a D8G.
std::optional<Shape> with_indices(Reader file, const VertexBlock& vertices) {
  Shape shape{.vertices = vertices, .faces = Faces::strip};
  const auto in_range = attempt([&] {
    shape.indices = read_indices(file);
    check_indices(shape);
  });
  return in_range && shape.indices.size() >= 3 * sizeof(std::uint16_t) ? std::optional(std::move(shape)) : std::nullopt;
}

void describe_block(const Reader& after, const VertexBlock& vertices, Outline outline) {
  describe(vertices, outline);
  std::optional<Shape> shape = with_indices(after, vertices);
  if (!shape) {
    outline.set("faces", "none follow: points only");
    return;
  }
  outline.set("triangles as a strip", triangles_of(*shape).size() / 3);
  shape->faces = Faces::list;
  outline.set("triangles as a list", triangles_of(*shape).size() / 3);
}

}  // namespace

void scan_for_vertices(Bytes bytes, Outline outline) {
  const std::string_view chars = chars_of(bytes);
  std::size_t found = 0;
  for (std::size_t end = chars.find(end_record); end != std::string_view::npos;) {
    Reader file(bytes);
    std::size_t start = 0;
    const std::optional<VertexBlock> vertices = end % 2 == 0 ? block_around(file, end, start) : std::nullopt;
    if (vertices && std::ranges::all_of(attribute_of<3>(*vertices, Usage::position), is_finite<3>)) {
      describe_block(file, *vertices, outline.child(fmt::format("vertex block at {:#x}", start)));
      ++found;
    }
    end = chars.find(end_record, vertices ? std::max(file.position(), end + 1) : end + 1);
  }
  outline.set("vertex blocks", found);
}

}  // namespace ripkit::juiced
