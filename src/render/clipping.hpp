#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>

namespace ripkit {

struct Corner {
  /// As Eye::to_clip gives it.
  glm::vec4 position;
  glm::vec4 color;
  glm::vec2 uv;
};

/// A line or a convex polygon, cut to what lies past the near plane and not far outside the picture.
class Clipped {
 public:
  explicit Clipped(std::span<const Corner> corners);

  std::span<const Corner> corners() const { return corners_; }

 private:
  /// Each of five planes adds a corner. The rest is for rounding, which can dent a polygon.
  std::array<std::array<Corner, 32>, 2> room_;
  std::span<const Corner> corners_;
};

}  // namespace ripkit
