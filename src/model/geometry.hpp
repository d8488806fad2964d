#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <memory>

#include "ripkit/scene.hpp"

namespace ripkit {

template <int Length>
bool is_finite(const glm::vec<Length, float>& vector) {
  bool finite = true;
  for (int i = 0; i < Length; ++i) {
    finite &= std::abs(vector[i]) <= std::numeric_limits<float>::max();
  }
  return finite;
}

/// `vector` at length 1, or `fallback` if it has no direction.
inline glm::vec3 unit_or(glm::vec3 vector, glm::vec3 fallback) {
  const float square = glm::dot(vector, vector);
  return square > 1e-30F && square < 1e30F ? vector / std::sqrt(square) : fallback;
}

/// As long as twice the triangle's area.
inline glm::vec3 face_normal(glm::vec3 a, glm::vec3 b, glm::vec3 c) { return glm::cross(b - a, c - a); }

// From right-handed axes with +Z up to glTF's. It is a rotation, so winding stays.

inline glm::vec3 from_z_up(glm::vec3 vector) { return {vector.x, vector.z, -vector.y}; }
inline glm::quat from_z_up(glm::quat turn) { return {turn.w, turn.x, turn.z, -turn.y}; }
inline Trs from_z_up(const Trs& trs) {
  return {from_z_up(trs.translation), from_z_up(trs.rotation), {trs.scale.x, trs.scale.z, trs.scale.y}};
}

struct Box {
  glm::vec3 min{std::numeric_limits<float>::infinity()};
  glm::vec3 max{-std::numeric_limits<float>::infinity()};

  bool empty() const { return min.x > max.x; }
  void add(glm::vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
};

Box box_of(std::span<const glm::vec3> points);

glm::mat4 matrix_of(const Trs& trs);
glm::mat4 local_matrix(const Node& node);
std::vector<glm::mat4> world_matrices(const Scene& scene);
/// Turns normals as `matrix` turns their surface, even if it is singular. The results need normalising.
glm::mat3 normal_matrix(const glm::mat4& matrix);
bool mirrors(const glm::mat4& matrix);

/// Smooth, weighted by area.
std::vector<glm::vec3> computed_normals(const Primitive& primitive);
void reverse_winding(Primitive& primitive);
/// Moves the vertices, and keeps the front faces in front.
void transform(Primitive& primitive, const glm::mat4& matrix);

/// One primitive where a node shows it.
struct Draw {
  const Node* node;
  const Primitive* primitive;
  glm::mat4 world;
  /// Owns `primitive`, if that had to be moved by its joints.
  std::shared_ptr<const Primitive> posed;
};

/// Every instance in the scene. A skinned mesh is in the pose that its joints have.
std::vector<Draw> draws_of(const Scene& scene);
std::size_t count_triangles(std::span<const Draw> draws);
Box box_of(std::span<const Draw> draws);

/// Every texture slot of a material, const or not.
template <typename MaybeConstMaterial>
auto texture_slots(MaybeConstMaterial& material) {
  return std::array{&material.base_texture, &material.roughness_texture, &material.specular_texture,
                    &material.normal_texture, &material.emissive_texture};
}

}  // namespace ripkit
