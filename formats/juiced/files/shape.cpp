#include "juiced/files/shape.hpp"

#include <array>
#include <utility>

namespace ripkit::juiced {
namespace {

constexpr std::uint16_t restart = 0xFFFF;

/// A list's remainder is ignored.
std::size_t index_count(const Shape& shape) {
  const std::size_t count = shape.indices.size() / sizeof(std::uint16_t);
  return shape.faces == Faces::list ? count - count % 3 : count;
}

}  // namespace

Reader read_indices(Reader& file) {
  return file.records(file.count(sizeof(std::uint16_t), "index count"), sizeof(std::uint16_t), "indices");
}

void check_indices(const Shape& shape) {
  Reader indices = shape.indices;
  for (std::size_t left = index_count(shape); left > 0; --left) {
    const std::uint16_t index = indices.u16();
    if (index >= shape.vertices.count && (index != restart || shape.faces != Faces::strip)) {
      indices.reject(Code::malformed, "index is {}, but the vertex count is {}", index, shape.vertices.count);
    }
  }
}

void check_indices(const std::vector<MeshPart>& parts, std::string_view noun) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    within(fmt::format("{} {}", noun, i), [&] { check_indices(parts[i].shape); });
  }
}

std::vector<std::uint32_t> triangles_of(const Shape& shape) {
  const bool strip = shape.faces == Faces::strip;
  Reader indices = shape.indices;
  std::vector<std::uint32_t> triangles(index_count(shape) * (strip ? 3 : 1));
  auto next = triangles.begin();
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::size_t run = 0;
  for (std::size_t left = index_count(shape); left > 0; --left) {
    const std::uint32_t c = indices.u16();
    run = strip && c == restart ? 0 : run + 1;
    if ((strip ? run >= 3 : run % 3 == 0) && a != b && b != c && c != a) {
      const bool odd = strip && run % 2 == 0;
      *next++ = odd ? b : a;
      *next++ = c;
      *next++ = odd ? a : b;
    }
    a = b;
    b = c;
  }
  triangles.erase(next, triangles.end());
  return triangles;
}

void describe(const MeshPart& part, Outline outline) {
  if (!outline) {
    return;
  }
  constexpr std::array<std::string_view, 3> face_names{"list", "strip", "line strip"};
  outline.set("material", part.material.empty() ? Value(part.material_id) : Value(part.material));
  outline.set("faces", face_names.at(std::to_underlying(part.shape.faces)));
  outline.set("indices", part.shape.indices.size() / sizeof(std::uint16_t));
  describe(part.shape.vertices, outline);
  outline.set("squared range", glm::vec2(part.range.from, part.range.to));
  if (part.hidden) {
    outline.set("hidden", true);
  }
}

}  // namespace ripkit::juiced
