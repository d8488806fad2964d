#include "model/attributes.hpp"

#include <algorithm>

#include "base/color.hpp"
#include "model/geometry.hpp"

namespace ripkit {

void show_stored_colors(Primitive& primitive) {
  const auto stored = std::ranges::find(primitive.custom, stored_colors, &CustomAttribute::name);
  if (stored == primitive.custom.end()) {
    return;
  }
  primitive.colors = std::move(stored->values);
  primitive.custom.erase(stored);
  for (glm::vec4& color : primitive.colors) {
    color = to_linear(glm::clamp(color, 0.F, 1.F));
  }
}

void Facing::add(const Primitive& primitive) {
  const std::vector<glm::vec3>& points = primitive.positions;
  const std::vector<glm::vec3>& normals = primitive.normals;
  if (primitive.topology != Topology::triangles || normals.empty()) {
    return;
  }
  for (Index i = 0; i + 2 < primitive.indices.size(); i += 3) {
    const std::uint32_t a = primitive.indices[i];
    const std::uint32_t b = primitive.indices[i + 1];
    const std::uint32_t c = primitive.indices[i + 2];
    const float product = glm::dot(face_normal(points[a], points[b], points[c]), normals[a] + normals[b] + normals[c]);
    agreeing += product > 0 ? 1 : 0;
    opposed += product >= 0 ? 0 : 1;
  }
}

}  // namespace ripkit
