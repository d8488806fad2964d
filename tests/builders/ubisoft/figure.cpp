#include "builders/ubisoft/figure.hpp"

#include <glm/matrix.hpp>

#include "codec/deflate.hpp"

namespace ripkit::build::ubisoft {
namespace {

void put_position(Writer& file, glm::vec3 point, const Box& box, int w, const VertexStyle& style) {
  using Position = VertexStyle::Position;
  if (style.position == Position::floats || style.position == Position::scaled_floats) {
    file.put(style.position == Position::floats ? point : point / position_scale);
    return;
  }
  const glm::vec3 raw = style.position == Position::shorts
                            ? point / position_scale
                            : glm::min((point - box.min) / glm::max(box.max - box.min, 1e-9F) * 32768.F, 32767.F);
  file.put(glm::vec<3, std::int16_t>(glm::round(raw))).u16(w);
}

void put_direction(Writer& file, glm::vec3 direction, const VertexStyle& style) {
  const glm::vec3 fraction = (to_z_up(direction) + 1.F) / 2.F;
  if (style.ten_bit_directions) {
    const glm::uvec3 raw(glm::round(fraction * 1023.F));
    file.u32(raw.x | raw.y << 10U | raw.z << 20U);
  } else {
    const glm::uvec3 raw(glm::round(fraction * 255.F));
    file.u8(raw.z).u8(raw.y).u8(raw.x).u8(0x80);
  }
}

void put_influences(Writer& file, const Influences& influences, int count, std::size_t bone_count) {
  for (int i = 0; i < count; ++i) {
    file.u8(std::lround(influences.weights[i] * 255));
  }
  for (int i = 0; i < count; ++i) {
    file.u8(influences.weights[i] > 0 ? bone_count - 1 - influences.joints[i] : 0);
  }
}

}  // namespace

Primitive with_tangents(Primitive shape) {
  std::vector<glm::vec3> along_u(shape.positions.size(), glm::vec3(0));
  for (Index i = 0; i < shape.indices.size(); ++i) {
    const std::uint32_t from = shape.indices[i];
    const std::uint32_t to = shape.indices[i / 3 * 3 + (i + 1) % 3];
    if (const glm::vec2 step = shape.uv_sets[0][to] - shape.uv_sets[0][from]; step.y == 0) {
      along_u[from] += (shape.positions[to] - shape.positions[from]) * step.x;
      along_u[to] += (shape.positions[to] - shape.positions[from]) * step.x;
    }
  }
  for (const glm::vec3& direction : along_u) {
    shape.tangents.emplace_back(unit_or(direction, {1, 0, 0}), 1);
  }
  return shape;
}

Primitive bound_to(Primitive shape, std::uint16_t bone) {
  shape.influence_sets = {std::vector(shape.positions.size(), Influences{{bone, 0, 0, 0}, {1, 0, 0, 0}})};
  return shape;
}

void put_vertices(Writer& file, const Primitive& shape, std::size_t bone_count, const VertexStyle& style) {
  const Box box = stored_box(shape);
  for (Index i = 0; i < shape.positions.size(); ++i) {
    const bool rigid = style.rigid_factor != 0;
    const int w =
        rigid ? static_cast<int>(bone_count - 1 - shape.influence_sets[0][i].joints.x) * style.rigid_factor : 1;
    put_position(file, to_z_up(shape.positions[i]), box, w, style);
    for (const std::vector<glm::vec2>& uvs : shape.uv_sets) {
      file.put(glm::vec<2, std::int16_t>(glm::round((uvs[i] - uv_bias) / uv_scale)));
    }
    for (Index set = 0; !rigid && set < shape.influence_sets.size(); ++set) {
      put_influences(file, shape.influence_sets[set][i], set == 0 ? 4 : style.further_influences, bone_count);
    }
    put_direction(file, shape.normals[i], style);
    if (!shape.colors.empty()) {
      const glm::uvec4 color(glm::round(shape.colors[i] * 255.F));
      file.u8(color.b).u8(color.g).u8(color.r).u8(color.a);
    }
    if (!shape.tangents.empty()) {
      put_direction(file, shape.tangents[i], style);
      if (!style.ten_bit_directions) {
        put_direction(file, glm::cross(shape.normals[i], glm::vec3(shape.tangents[i])) * shape.tangents[i].w, style);
      }
    }
  }
}

void put_indices(Writer& file, const Primitive& shape, std::size_t first_vertex) {
  for (Index i = 0; i < shape.indices.size(); i += 3) {
    for (const Index corner : {0, 2, 1}) {
      file.u16(first_vertex + shape.indices[i + corner]);
    }
  }
}

Box stored_box(const Primitive& shape, const glm::mat4& world) {
  Box box;
  for (const glm::vec3& position : shape.positions) {
    box.add(to_z_up(world * glm::vec4(position, 1)));
  }
  return box;
}

void put_bounds(Writer& file, const Box& box) {
  file.put((box.min + box.max) / 2.F).f32(glm::distance(box.min, box.max) / 2).put(box.min).put(box.max);
}

void put_rotation(Writer& file, glm::quat rotation) {
  file.put(to_z_up({rotation.x, rotation.y, rotation.z})).f32(rotation.w);
}

glm::mat4 world_of(const Figure& figure, Index bone) {
  const Bone& own = figure.bones.at(bone);
  return (own.parent ? world_of(figure, *own.parent) : glm::mat4(1)) * matrix_of(own.transform);
}

void put_inverse_bind(Writer& file, const Figure& figure, Index bone) {
  const glm::mat4 to_file(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
  const glm::mat4 matrix = to_file * glm::inverse(world_of(figure, bone)) * figure.bind_shift * glm::transpose(to_file);
  for (int column = 0; column < 4; ++column) {
    file.put(matrix[column]);
  }
}

bool is_skinned(const Figure& figure) {
  return std::ranges::any_of(figure.lods.at(0), [](const Part& part) { return !part.shape.influence_sets.empty(); });
}

std::uint32_t hash_of(std::string_view name) { return crc32(bytes_of(name)); }

}  // namespace ripkit::build::ubisoft
