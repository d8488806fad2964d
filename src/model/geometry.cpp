#include "model/geometry.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <ranges>

#include "model/pose.hpp"

namespace ripkit {

Box box_of(std::span<const glm::vec3> points) {
  Box box;
  for (const glm::vec3& point : points) {
    box.add(point);
  }
  return box;
}

glm::mat4 matrix_of(const Trs& trs) {
  const glm::mat3 turn = glm::mat3_cast(trs.rotation);
  return {glm::vec4(turn[0] * trs.scale.x, 0), glm::vec4(turn[1] * trs.scale.y, 0), glm::vec4(turn[2] * trs.scale.z, 0),
          glm::vec4(trs.translation, 1)};
}

glm::mat4 local_matrix(const Node& node) {
  const Trs* trs = std::get_if<Trs>(&node.transform);
  return trs != nullptr ? matrix_of(*trs) : std::get<glm::mat4>(node.transform);
}

std::vector<glm::mat4> world_matrices(const Scene& scene) {
  std::vector<glm::mat4> worlds;
  worlds.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes) {
    worlds.push_back(node.parent ? worlds.at(*node.parent) * local_matrix(node) : local_matrix(node));
  }
  return worlds;
}

glm::mat3 normal_matrix(const glm::mat4& matrix) {
  const glm::mat3 m(matrix);
  const glm::mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  return mirrors(matrix) ? -cofactors : cofactors;
}

bool mirrors(const glm::mat4& matrix) { return glm::determinant(glm::mat3(matrix)) < 0; }

std::vector<glm::vec3> computed_normals(const Primitive& primitive) {
  std::vector<glm::vec3> normals(primitive.positions.size(), glm::vec3(0));
  const std::vector<glm::vec3>& points = primitive.positions;
  for (std::size_t i = 0; primitive.topology == Topology::triangles && i + 2 < primitive.indices.size(); i += 3) {
    const std::span<const std::uint32_t> corners(&primitive.indices[i], 3);
    const glm::vec3 face = face_normal(points.at(corners[0]), points.at(corners[1]), points.at(corners[2]));
    for (const std::uint32_t corner : corners) {
      normals[corner] += face;
    }
  }
  for (glm::vec3& normal : normals) {
    normal = unit_or(normal, {0, 1, 0});
  }
  return normals;
}

void reverse_winding(Primitive& primitive) {
  for (std::size_t i = 0; primitive.topology == Topology::triangles && i + 2 < primitive.indices.size(); i += 3) {
    std::swap(primitive.indices[i + 1], primitive.indices[i + 2]);
  }
}

void transform(Primitive& primitive, const glm::mat4& matrix) {
  for (glm::vec3& position : primitive.positions) {
    position = matrix * glm::vec4(position, 1);
  }
  const glm::mat3 for_normals = normal_matrix(matrix);
  for (glm::vec3& normal : primitive.normals) {
    normal = unit_or(for_normals * normal, normal);
  }
  const bool mirrored = mirrors(matrix);
  for (glm::vec4& tangent : primitive.tangents) {
    tangent = {unit_or(glm::mat3(matrix) * glm::vec3(tangent), tangent), mirrored ? -tangent.w : tangent.w};
  }
  if (mirrored) {
    reverse_winding(primitive);
  }
}

std::vector<Draw> draws_of(const Scene& scene) {
  const std::vector<glm::mat4> worlds = world_matrices(scene);
  std::vector<std::vector<glm::mat4>> joints;
  for (const Skin& skin : scene.skins) {
    joints.push_back(joint_matrices(skin, worlds));
  }
  std::vector<Draw> draws;
  for (const auto& [node, world] : std::views::zip(scene.nodes, worlds)) {
    if (!node.mesh) {
      continue;
    }
    for (const Primitive& primitive : scene.meshes.at(*node.mesh).primitives) {
      Draw& draw = draws.emplace_back(&node, &primitive, node.skin ? glm::mat4(1) : world);
      if (node.skin && !joints.at(*node.skin).empty()) {
        draw.posed = std::make_shared<const Primitive>(skinned(primitive, joints[*node.skin]));
        draw.primitive = draw.posed.get();
      }
    }
  }
  return draws;
}

std::size_t count_triangles(std::span<const Draw> draws) {
  std::size_t count = 0;
  for (const Draw& draw : draws) {
    count += draw.primitive->topology == Topology::triangles ? draw.primitive->indices.size() / 3 : 0;
  }
  return count;
}

Box box_of(std::span<const Draw> draws) {
  Box box;
  for (const Draw& draw : draws) {
    for (const glm::vec3& position : draw.primitive->positions) {
      box.add(draw.world * glm::vec4(position, 1));
    }
  }
  return box;
}

}  // namespace ripkit
