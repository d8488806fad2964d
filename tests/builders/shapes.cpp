#include "builders/shapes.hpp"

#include <cmath>

#include "model/geometry.hpp"

namespace ripkit::build {

Primitive surface(int columns, int rows, const std::function<glm::vec3(float, float)>& point) {
  Primitive shape;
  shape.uv_sets.resize(1);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(columns, rows);
      const auto here = static_cast<std::uint32_t>(shape.positions.size());
      const std::uint32_t below = here + columns + 1;
      shape.positions.push_back(point(uv.x, uv.y));
      shape.uv_sets[0].push_back(uv);
      if (row < rows && column < columns) {
        shape.indices.insert(shape.indices.end(), {here, below, here + 1, here + 1, below, below + 1});
      }
    }
  }
  shape.normals = computed_normals(shape);
  return shape;
}

Primitive quad(glm::vec3 top_left, glm::vec3 right, glm::vec3 down) {
  return surface(1, 1, [&](float u, float v) { return top_left + u * right + v * down; });
}

Primitive box(glm::vec3 low, glm::vec3 high) {
  const glm::vec3 x(high.x - low.x, 0, 0);
  const glm::vec3 y(0, high.y - low.y, 0);
  const glm::vec3 z(0, 0, high.z - low.z);
  Primitive shape;
  for (const Primitive& side : {quad(high - x, x, -y), quad(high, -z, -y), quad(high - z, -x, -y), quad(low + y, z, -y),
                                quad(low + y, x, z), quad(low + z, x, -z)}) {
    append(shape, side);
  }
  return shape;
}

Primitive lathe(const std::vector<glm::vec2>& profile, int segments) {
  const int rows = static_cast<int>(profile.size()) - 1;
  return surface(segments, rows, [&](float u, float v) {
    const glm::vec2 point = profile.at(std::lround(v * static_cast<float>(rows)));
    const float angle = 2 * pi * (u - 0.5F);
    return glm::vec3(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
  });
}

void append(Primitive& whole, const Primitive& part) {
  for (const std::uint32_t index : part.indices) {
    whole.indices.push_back(static_cast<std::uint32_t>(whole.positions.size()) + index);
  }
  whole.uv_sets.resize(1);
  whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
  whole.normals.insert(whole.normals.end(), part.normals.begin(), part.normals.end());
  whole.uv_sets[0].insert(whole.uv_sets[0].end(), part.uv_sets[0].begin(), part.uv_sets[0].end());
}

Primitive transformed(Primitive shape, const Trs& trs) {
  transform(shape, matrix_of(trs));
  return shape;
}

Primitive moved(Primitive shape, glm::vec3 offset) { return transformed(std::move(shape), {offset}); }

Primitive tiled(Primitive shape, glm::vec2 times) {
  for (glm::vec2& uv : shape.uv_sets[0]) {
    uv *= times;
  }
  return shape;
}

}  // namespace ripkit::build
