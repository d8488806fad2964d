#pragma once

#include <algorithm>

#include "render/clipping.hpp"
#include "render/shading.hpp"

namespace ripkit {

/// One bit for each of the four samples of a pixel.
inline constexpr unsigned all_samples = 15;

/// A triangle on the grid of pixels: which samples it covers, and its depth, colour and UV there.
class Triangle {
 public:
  /// Corners snap to a grid this much finer than the pixels. In whole numbers, neighbours meet without gap or overlap.
  static constexpr int grid = 64;
  using Point = glm::vec<2, std::int64_t>;

  /// Both ends are included.
  struct Columns {
    std::int64_t first;
    std::int64_t last;
  };

  /// `area` is twice the signed area of `points`, and not 0.
  Triangle(const std::array<const Corner*, 3>& corners, const std::array<Point, 3>& points, std::int64_t area)
      : corners_(corners),
        sides_{Side(points[1], points[2], area), Side(points[2], points[0], area), Side(points[0], points[1], area)} {
    const glm::vec3 nearness = 1.F / glm::vec3(corners[0]->position.w, corners[1]->position.w, corners[2]->position.w);
    scales_ = nearness / static_cast<float>(std::abs(area));
    farthest_ = std::min({nearness.x, nearness.y, nearness.z});
    nearest_ = std::max({nearness.x, nearness.y, nearness.z});
    weights_step_ = glm::vec3(sides_[0].step.x, sides_[1].step.x, sides_[2].step.x) * scales_ * float{grid};
    const glm::vec2 u = corners[1]->uv - corners[0]->uv;
    const glm::vec2 v = corners[2]->uv - corners[0]->uv;
    // Under perspective, the area of texture in a pixel grows with the cube of the distance.
    footprint_ = std::abs(u.x * v.y - u.y * v.x) * grid * grid * scales_.x * nearness.y * nearness.z;
  }

  /// Narrows `touched` to the columns of a row where a sample may be covered, and gives some where all are.
  Columns narrow(std::int64_t row, Columns& touched) const {
    Columns whole = touched;
    for (const Side& side : sides_) {
      const std::int64_t start = side.at({0, row});
      const std::int64_t step = side.step.x * grid;
      if (step > 0) {
        touched.first = std::max(touched.first, -(start + side.reach) / step);
        whole.first = std::max(whole.first, -(start - side.reach) / step + 1);
      } else if (step < 0) {
        touched.last = std::min(touched.last, (start + side.reach) / -step);
        whole.last = std::min(whole.last, (start - side.reach) / -step - 1);
      } else if (start < side.reach) {
        whole.last = -1;
      }
    }
    return whole;
  }

  unsigned samples_at(Point pixel) const {
    return sides_[0].samples_at(pixel) & sides_[1].samples_at(pixel) & sides_[2].samples_at(pixel);
  }

  /// The share of each corner in the middle of a pixel, over its distance.
  glm::vec3 weights_at(Point pixel) const {
    return glm::vec3(sides_[0].at(pixel), sides_[1].at(pixel), sides_[2].at(pixel)) * scales_;
  }

  /// 1 / w, that many `columns` to the right of where `weights` hold. It is never negative or NaN.
  float nearness(glm::vec3 weights, int columns) const {
    const float step = weights_step_.x + weights_step_.y + weights_step_.z;
    return std::max(farthest_,
                    std::min(weights.x + weights.y + weights.z + step * static_cast<float>(columns), nearest_));
  }

  /// At an edge the middle of the pixel may lie outside, so a point on the edge stands in.
  Fragment fragment(glm::vec3 weights, int columns) const {
    weights = glm::max(weights + weights_step_ * static_cast<float>(columns), 0.F);
    const float distance = 1 / (weights.x + weights.y + weights.z);
    weights *= distance;
    return {corners_[0]->color * weights.x + corners_[1]->color * weights.y + corners_[2]->color * weights.z,
            corners_[0]->uv * weights.x + corners_[1]->uv * weights.y + corners_[2]->uv * weights.z,
            footprint_ * distance * distance * distance};
  }

 private:
  /// Twice the area between a side and a point, which is positive on the triangle's side of it.
  struct Side {
    Side(Point from, Point to, std::int64_t area)
        : step(Point(from.y - to.y, to.x - from.x) * Point(area > 0 ? 1 : -1)) {
      at_origin = step.x * (grid / 2 - from.x) + step.y * (grid / 2 - from.y);
      // The samples lie around the middle on a turned square, which serves near-level and near-upright edges best.
      offsets = {8 * step.x + 24 * step.y, 24 * step.x - 8 * step.y};
      reach = std::max(std::abs(offsets.x), std::abs(offsets.y)) + 1;
    }

    /// In the middle of the pixel.
    std::int64_t at(Point pixel) const { return at_origin + (step.x * pixel.x + step.y * pixel.y) * grid; }

    unsigned samples_at(Point pixel) const {
      // A sample exactly on a side belongs to one of its two triangles.
      const std::int64_t value = at(pixel) - (step.x > 0 || (step.x == 0 && step.y > 0) ? 0 : 1);
      return (value >= offsets.x ? 1U : 0) | (value >= offsets.y ? 2U : 0) | (value >= -offsets.x ? 4U : 0) |
             (value >= -offsets.y ? 8U : 0);
    }

    Point step;
    std::int64_t at_origin;
    /// From the middle to two of the samples. The other two lie opposite.
    Point offsets;
    /// More than any offset.
    std::int64_t reach;
  };

  std::array<const Corner*, 3> corners_;
  std::array<Side, 3> sides_;
  glm::vec3 scales_;
  glm::vec3 weights_step_;
  float farthest_;
  float nearest_;
  float footprint_;
};

}  // namespace ripkit
