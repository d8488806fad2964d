#include "juiced/files/d8m.hpp"

#include "base/text.hpp"
#include "juiced/files/fields.hpp"
#include "juiced/files/layouts.hpp"
#include "juiced/files/route_table.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::uint32_t not_in_view = 1;
constexpr std::uint32_t knocked_over = 4;

/// The indices of all parts, from which each takes a run.
class IndexPool {
 public:
  explicit IndexPool(Reader& file) : indices_(read_indices(file)) {}

  Reader read_run(Reader& file) {
    const std::uint64_t start = file.u32("index start");
    const std::uint64_t count = file.u32("index count");
    const std::uint64_t size = indices_.size() / sizeof(std::uint16_t);
    if (start + count > size) {
      file.reject(Code::malformed, "index start {} and index count {} go past the pool of {}", start, count, size);
    }
    check_limit(taken_ += count, size + limits::juiced_reused_indices, "indices in all parts");
    return indices_.at(start * sizeof(std::uint16_t)).take(count * sizeof(std::uint16_t));
  }

 private:
  Reader indices_;
  std::uint64_t taken_ = 0;
};

/// Nothing uses the bounds: their centre is not a translation, and modders edit the rest by hand.
void skip_bounds(Reader& file) {
  file.vec4("bounds centre");
  file.f32("bounds radius");
  file.vec3("bounds min");
  file.vec3("bounds max");
}

MeshPart read_release_part(Reader& file, IndexPool& pool, Declaration form, bool numbered, Outline outline) {
  MeshPart part;
  if (numbered) {
    part.material_id = file.u32("material id");
    file.skip(name_size - 4, "padding");
  } else {
    part.material = file_name(read_name(file, "material"));
  }
  part.shape.indices = pool.read_run(file);
  const std::uint32_t face_type = file.u32("face type");
  if (face_type > 1) {
    file.reject(Code::malformed, "expected face type 0 (strip) or 1 (list), found {}", face_type);
  }
  part.shape.faces = face_type == 0 ? Faces::strip : Faces::list;
  skip_bounds(file);
  part.range = {file.f32("LOD in"), file.f32("LOD out")};
  part.hidden = (file.u32("flags") & (not_in_view | knocked_over)) != 0;
  part.shape.vertices = read_vertex_block(file, form);
  describe(part, outline);
  return part;
}

std::vector<MeshPart> read_release(Reader& file, Declaration form, bool numbered, Outline outline) {
  IndexPool pool(file);
  const auto read_part = [&](Outline own) { return read_release_part(file, pool, form, numbered, own); };
  std::vector<MeshPart> parts = read_each(file, file.count(1, "part count"), "part", outline, read_part);
  skip_bounds(file);
  return parts;
}

/// Nobody has documented the end of an early part. If its last 44 bytes look like bounds, a word before them is
/// taken for the face type.
Faces faces_of_early_tail(Reader tail) {
  const bool list = tail.size() == 4 + bounds_size && tail.u32() == 1 && tail.vec4().w == 1;
  return list ? Faces::list : Faces::strip;
}

std::vector<MeshPart> read_early(Reader& file, Outline outline) {
  constexpr std::uint64_t head_size = name_size + 16;
  skip_bounds(file);
  VertexBlock vertices{{{0, ElementType::float3, Usage::position},
                        {12, ElementType::float3, Usage::normal},
                        {24, ElementType::d3dcolor, Usage::color},
                        {28, ElementType::float2, Usage::texcoord}},
                       36};
  vertices.count = file.count(vertices.stride, "vertex count");
  vertices.offset = file.offset();
  vertices.data = file.bytes(std::uint64_t{vertices.stride} * vertices.count, "vertices");
  IndexPool pool(file);
  const std::uint32_t count = file.u32("part count");
  if (count == 0) {
    file.reject(Code::malformed, "part count is 0");  // or any run of zeros would pass
  }
  const std::uint64_t record_size = file.remaining() == std::uint64_t{count} * 96 ? 96 : 92;
  if (file.remaining() != count * record_size) {
    file.reject(Code::malformed, "part count is {}, but the {} bytes left are not 92 or 96 for each", count,
                file.remaining());
  }
  return read_each(file, count, "part", outline, [&](Outline own) {
    MeshPart part{.shape = {.vertices = vertices, .pooled = true}};
    part.material = file_name(read_name(file, "material"));
    part.shape.indices = pool.read_run(file);
    // The indices address the whole pool, whatever these say.
    file.u32("vertex start");
    file.u32("vertex count");
    part.shape.faces = faces_of_early_tail(file.take(record_size - head_size, "undocumented"));
    describe(part, own);
    return part;
  });
}

}  // namespace

ModelMesh read_d8m(const Blob& bytes, Outline outline) {
  ModelMesh model;
  if (bytes.size() == 0) {
    return model;
  }
  const auto release = [&](Declaration form) {
    return [&, form](Reader& file, Outline own) { model = {bytes, read_release(file, form, false, own)}; };
  };
  const auto early = [&](Reader& file, Outline own) { model = {bytes, read_early(file, own)}; };
  const auto route_table = [&](Reader& file, Outline own) {
    read_route_table(file, own);
    model = {.is_route_table = true};
  };
  const std::array<Layout, 4> layouts{{{"release mesh", release(Declaration::counted)},
                                       {"early mesh", early},
                                       {"route table", route_table},
                                       {"Xbox mesh", release(Declaration::xbox)}}};
  read_first_fit(bytes.bytes(), layouts, outline);
  check_indices(model.parts, "part");
  return model;
}

std::vector<MeshPart> read_prop_mesh(Reader& file, Outline outline) {
  std::vector<MeshPart> parts = read_release(file, Declaration::counted, true, outline);
  check_indices(parts, "part");
  return parts;
}

}  // namespace ripkit::juiced
