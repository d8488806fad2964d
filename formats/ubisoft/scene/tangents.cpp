#include "ubisoft/scene/tangents.hpp"

#include <algorithm>

#include "model/geometry.hpp"

namespace ripkit::ubisoft {
namespace {

bool is_negligible(glm::vec3 vector) { return glm::dot(vector, vector) < 0.01F; }

/// The direction in which v falls, at each vertex.
std::vector<glm::vec3> binormals_from_uvs(const Primitive& primitive) {
  const std::vector<glm::vec3>& points = primitive.positions;
  const std::vector<glm::vec2>& uvs = primitive.uv_sets.front();
  std::vector<glm::vec3> binormals(points.size(), glm::vec3(0));
  for (Index i = 0; i < primitive.indices.size(); i += 3) {
    const std::span<const std::uint32_t> corners(&primitive.indices[i], 3);
    const glm::vec2 first = uvs[corners[1]] - uvs[corners[0]];
    const glm::vec2 second = uvs[corners[2]] - uvs[corners[0]];
    const glm::vec3 along_v =
        (points[corners[2]] - points[corners[0]]) * first.x - (points[corners[1]] - points[corners[0]]) * second.x;
    for (const std::uint32_t corner : corners) {
      binormals[corner] -= along_v * glm::sign(first.x * second.y - second.x * first.y);
    }
  }
  return binormals;
}

glm::vec3 any_perpendicular(glm::vec3 normal) {
  return glm::cross(normal, std::abs(normal.x) < 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0));
}

}  // namespace

std::vector<glm::vec4> tangents_with_handedness(const Primitive& primitive, const std::vector<glm::vec3>& tangents,
                                                std::vector<glm::vec3> binormals) {
  if (primitive.normals.empty() || primitive.uv_sets.empty() || std::ranges::all_of(tangents, is_negligible)) {
    return {};
  }
  if (binormals.empty()) {
    binormals = binormals_from_uvs(primitive);
  }
  std::vector<glm::vec4> result(tangents.size());
  for (Index i = 0; i < tangents.size(); ++i) {
    const glm::vec3 normal = primitive.normals[i];
    glm::vec3 tangent = tangents[i] - normal * glm::dot(normal, tangents[i]);
    // Real files have junk where the UVs have no area.
    if (is_negligible(tangent)) {
      tangent = any_perpendicular(normal);
    }
    result[i] = {unit_or(tangent, {1, 0, 0}), glm::dot(glm::cross(normal, tangent), binormals[i]) >= 0 ? 1 : -1};
  }
  return result;
}

}  // namespace ripkit::ubisoft
