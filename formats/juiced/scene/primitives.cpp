#include "juiced/scene/primitives.hpp"

#include <numeric>

#include "juiced/scene/axes.hpp"
#include "model/attributes.hpp"
#include "model/geometry.hpp"

namespace ripkit::juiced {
namespace {

constexpr unsigned most_uv_sets = 8;

/// Copies the vertices that `indices` use into `storage`, and renumbers the indices to match.
VertexBlock used_vertices(const VertexBlock& pool, std::vector<std::uint32_t>& indices, Buffer& storage) {
  std::vector<std::uint32_t> used = indices;
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  for (std::uint32_t& index : indices) {
    index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
  }
  for (const std::size_t index : used) {
    const Bytes vertex = Reader(pool.data).at(index * pool.stride).bytes(pool.stride);
    storage.insert(storage.end(), vertex.begin(), vertex.end());
  }
  return {pool.elements, pool.stride, static_cast<std::uint32_t>(used.size()), storage, pool.offset};
}

std::vector<glm::vec3> positions_of(const VertexBlock& block) {
  std::vector<glm::vec3> positions = attribute_of<3>(block, Usage::position);
  if (!std::ranges::all_of(positions, is_finite<3>)) {
    fail(Code::malformed, "offset {:#x}: one of the vertices there has a position that is not a number", block.offset);
  }
  std::ranges::transform(positions, positions.begin(), to_position);
  return positions;
}

/// Empty if any is unusable.
std::vector<glm::vec3> normals_of(const VertexBlock& block) {
  std::vector<glm::vec3> normals = attribute_of<3>(block, Usage::normal);
  for (glm::vec3& normal : normals) {
    normal = unit_or(to_direction(normal), glm::vec3(0));
    if (normal == glm::vec3(0)) {
      return {};
    }
  }
  return normals;
}

template <int Length>
std::vector<glm::vec<Length, float>> finite_attribute_of(const VertexBlock& block, Usage usage, unsigned usage_index,
                                                         Diagnostics& diagnostics) {
  auto values = attribute_of<Length>(block, usage, usage_index);
  if (!std::ranges::all_of(values, is_finite<Length>)) {
    diagnostics.warn(Code::repaired, "UVs or vertex colours that are not numbers were set to 0");
    std::ranges::replace_if(values, std::not_fn(is_finite<Length>), glm::vec<Length, float>(0));
  }
  return values;
}

double agreement_as(Shape shape, Faces faces) {
  shape.faces = faces;
  Diagnostics reported_on_export;
  Facing facing;
  facing.add(primitive_of(shape, reported_on_export));
  return facing.share();
}

bool is_whole_list(Reader indices) {
  const std::vector<std::uint16_t> values = indices.array<std::uint16_t>(indices.size() / 2, "indices");
  return values.size() % 3 == 0 && !std::ranges::contains(values, 0xFFFF);
}

/// Read with the wrong primitive, about half of the triangles face against their normals.
void cross_check_early_strip(MeshPart& part, Diagnostics& diagnostics) {
  if (agreement_as(part.shape, Faces::strip) > 0.75) {
    return;
  }
  if (is_whole_list(part.shape.indices) && agreement_as(part.shape, Faces::list) > 0.95) {
    part.shape.faces = Faces::list;
    diagnostics.warn(Code::repaired, fmt::format("part '{}' is read as a list, not a strip, since only that agrees "
                                                 "with its normals",
                                                 part.material));
  } else {
    diagnostics.warn(Code::unconfirmed, fmt::format("part '{}' may not be a strip: many of its triangles face against "
                                                    "their normals",
                                                    part.material));
  }
}

}  // namespace

Primitive primitive_of(const Shape& shape, Diagnostics& diagnostics) {
  Primitive primitive;
  if (shape.faces == Faces::line_strip) {
    primitive.topology = Topology::line_strip;
    primitive.indices.resize(shape.vertices.count);
    std::ranges::iota(primitive.indices, 0);
  } else {
    primitive.indices = triangles_of(shape);
  }
  Buffer storage;
  const VertexBlock block = shape.pooled ? used_vertices(shape.vertices, primitive.indices, storage) : shape.vertices;
  primitive.positions = positions_of(block);
  primitive.normals = normals_of(block);
  for (unsigned set = 0; set < most_uv_sets; ++set) {
    if (std::vector<glm::vec2> uvs = finite_attribute_of<2>(block, Usage::texcoord, set, diagnostics); !uvs.empty()) {
      primitive.uv_sets.resize(set, std::vector<glm::vec2>(set > primitive.uv_sets.size() ? uvs.size() : 0));
      primitive.uv_sets.push_back(std::move(uvs));
    }
  }
  if (std::vector<glm::vec4> colors = finite_attribute_of<4>(block, Usage::color, 0, diagnostics); !colors.empty()) {
    primitive.custom.push_back({std::string(stored_colors), std::move(colors)});
  }
  return primitive;
}

bool spread_sprites(Primitive& primitive) {
  if (primitive.topology != Topology::triangles || primitive.uv_sets.size() < 2 || primitive.indices.empty()) {
    return false;
  }
  const auto position = [&](std::size_t i) { return primitive.positions[primitive.indices[i]]; };
  const auto corner = [&](std::size_t i) { return glm::vec3(primitive.uv_sets[1][primitive.indices[i]], 0); };
  const std::size_t most_others = primitive.indices.size() / 3 / 10;
  std::size_t others = 0;
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const bool collapsed = face_normal(position(i), position(i + 1), position(i + 2)) == glm::vec3(0) &&
                           face_normal(corner(i), corner(i + 1), corner(i + 2)).z != 0;
    if (!collapsed && ++others > most_others) {
      return false;
    }
  }
  for (std::size_t i = 0; i < primitive.positions.size(); ++i) {
    primitive.positions[i] += to_position(glm::vec3(primitive.uv_sets[1][i], 0));
  }
  primitive.uv_sets.resize(1);
  primitive.normals.clear();
  return true;
}

ModelMesh load_mesh(const Source& file, Diagnostics& diagnostics, Outline outline) {
  ModelMesh mesh = read_d8m(file.read(), outline);
  for (MeshPart& part : mesh.parts) {
    if (part.shape.pooled && part.shape.faces == Faces::strip) {
      cross_check_early_strip(part, diagnostics);
    }
  }
  return mesh;
}

}  // namespace ripkit::juiced
