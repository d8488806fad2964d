#include "render/frame.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>

#include "base/fail.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// Corners snap to a grid this much finer than the pixels. In whole numbers, neighbours meet without gap or overlap.
constexpr int grid = 64;
using Point = glm::vec<2, std::int64_t>;

/// From a pixel's top left, on a turned square, which serves near-level and near-upright edges best.
constexpr std::array<Point, 4> sample_points{{{24, 8}, {56, 24}, {8, 40}, {40, 56}}};
constexpr unsigned all_samples = 15;

std::int64_t cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

/// Twice the area between a side and a point, which is positive on the triangle's side of it.
struct Side {
  Side(Point from, Point to, std::int64_t sign) : step{sign * (from.y - to.y), sign * (to.x - from.x)} {
    at_origin = -(step.x * from.x + step.y * from.y);
    // A sample exactly on a side belongs to one of its two triangles.
    const std::int64_t bias = step.x > 0 || (step.x == 0 && step.y > 0) ? 0 : -1;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      offsets[i] = step.x * sample_points[i].x + step.y * sample_points[i].y + bias;
    }
    lowest = std::ranges::min(offsets);
    highest = std::ranges::max(offsets);
  }

  std::int64_t at(Point pixel) const { return at_origin + (step.x * pixel.x + step.y * pixel.y) * grid; }

  unsigned covered(std::int64_t value) const {
    if (value + lowest >= 0) {
      return all_samples;
    }
    unsigned samples = 0;
    for (unsigned i = 0; i < 4; ++i) {
      samples |= value + offsets[i] >= 0 ? 1U << i : 0;
    }
    return samples;
  }

  /// Narrows the columns of a row to those where this side lets any sample through.
  void narrow(std::int64_t row, std::int64_t& first, std::int64_t& last) const {
    const std::int64_t start = at({0, row}) + highest;
    if (step.x > 0) {
      first = std::max(first, -start / (step.x * grid));
    } else if (step.x < 0) {
      last = std::min(last, start / (-step.x * grid));
    }
  }

  Point step;
  std::int64_t at_origin;
  std::array<std::int64_t, 4> offsets;
  std::int64_t lowest;
  std::int64_t highest;
};

/// Gives depth, colour and UV inside a triangle, from the values of its sides.
class Interpolator {
 public:
  Interpolator(const std::array<const Corner*, 3>& corners, const std::array<Side, 3>& sides, std::int64_t area)
      : corners_(corners) {
    for (int i = 0; i < 3; ++i) {
      scales_[i] = 1 / (corners[i]->position.w * static_cast<float>(area));
      for (int sample = 0; sample < 4; ++sample) {
        sample_weights_[sample][i] = static_cast<float>(sides[i].offsets[sample]) * scales_[i];
        sample_nearness_[sample] += sample_weights_[sample][i];
      }
    }
    const glm::vec2 u = corners[1]->uv - corners[0]->uv;
    const glm::vec2 v = corners[2]->uv - corners[0]->uv;
    // Under perspective, the area of texture in a pixel grows with the cube of the distance.
    footprint_ =
        std::abs(u.x * v.y - u.y * v.x) * grid * grid * scales_.x / corners[1]->position.w / corners[2]->position.w;
  }

  glm::vec3 weights_at(glm::vec3 side_values) const { return side_values * scales_; }
  glm::vec4 nearness(glm::vec3 weights) const { return weights.x + weights.y + weights.z + sample_nearness_; }

  /// In the middle of a whole pixel. At an edge the middle may lie outside, so a covered sample stands in.
  Rgba shade(glm::vec3 weights, unsigned covered, const Surface& surface) const {
    weights += covered == all_samples ? (sample_weights_[0] + sample_weights_[3]) / 2.F
                                      : sample_weights_[std::countr_zero(covered)];
    const float distance = 1 / (weights.x + weights.y + weights.z);
    weights *= distance;
    return surface.shade(
        corners_[0]->color * weights.x + corners_[1]->color * weights.y + corners_[2]->color * weights.z,
        corners_[0]->uv * weights.x + corners_[1]->uv * weights.y + corners_[2]->uv * weights.z,
        footprint_ * distance * distance * distance);
  }

 private:
  std::array<const Corner*, 3> corners_;
  glm::vec3 scales_{};
  std::array<glm::vec3, 4> sample_weights_{};
  glm::vec4 sample_nearness_{0};
  float footprint_;
};

/// Shades only if a sample is in front of what is there.
void paint(Frame::Pixel& pixel, unsigned covered, glm::vec4 nearness, bool blends, const auto& shade) {
  unsigned visible = 0;
  for (int i = 0; i < 4; ++i) {
    visible |= nearness[i] >= pixel.nearness[i] ? covered & 1U << i : 0;
  }
  const Rgba color = visible == 0 ? Rgba{} : shade();
  for (int i = 0; i < 4 && color.a != 0; ++i) {
    if ((visible >> i & 1U) != 0) {
      pixel.colors[i] = blends ? over(color, pixel.colors[i]) : color;
      pixel.nearness[i] = blends ? pixel.nearness[i] : nearness[i];
    }
  }
}

}  // namespace

Frame::Frame(std::uint32_t width, std::uint32_t height)
    : width_(width), height_(height), pixels_(std::size_t{width} * height) {}

void Frame::draw_triangle(const std::array<Corner, 3>& corners, const Surface& surface) {
  const Clipped clipped(corners);
  const std::span fan = clipped.corners();
  for (std::size_t i = 2; i < fan.size(); ++i) {
    fill(fan[0], fan[i - 1], fan[i], surface);
  }
}

void Frame::draw_line(const std::array<Corner, 2>& ends, const Surface& surface) {
  const Clipped clipped(ends);
  if (clipped.corners().size() != 2) {
    return;
  }
  const Corner& from = clipped.corners()[0];
  const Corner& to = clipped.corners()[1];
  const glm::vec2 size(width_, height_);
  const glm::vec2 along =
      glm::normalize((glm::vec2(to.position) / to.position.w - glm::vec2(from.position) / from.position.w) * size);
  const auto beside = [&](Corner corner, float side) {
    corner.position += glm::vec4(side * corner.position.w * glm::vec2(-along.y, along.x) / size, 0, 0);
    return corner;
  };
  fill(beside(from, -1), beside(from, 1), beside(to, 1), surface);
  fill(beside(from, -1), beside(to, 1), beside(to, -1), surface);
}

void Frame::fill(const Corner& a, const Corner& b, const Corner& c, const Surface& surface) {
  std::array<Point, 3> points{};
  for (std::size_t i = 0; const Corner* corner : {&a, &b, &c}) {
    const glm::vec2 place = glm::vec2(corner->position) / corner->position.w;
    if (!(std::abs(place.x) < 4 && std::abs(place.y) < 4 && corner->position.w > 0)) {
      return;  // only rounding at absurd distances gets past the clipping
    }
    points[i++] = Point((place + 1.F) * glm::vec2(width_, height_) * (grid / 2.F));
  }
  const std::int64_t area = cross(points[1] - points[0], points[2] - points[0]);
  if (area == 0) {
    return;
  }
  const Point low = glm::max(glm::min(glm::min(points[0], points[1]), points[2]) / Point(grid), Point(0));
  const Point high =
      glm::min(glm::max(glm::max(points[0], points[1]), points[2]) / Point(grid), Point(width_ - 1, height_ - 1));
  const std::int64_t sign = area > 0 ? 1 : -1;
  const std::array sides{Side(points[1], points[2], sign), Side(points[2], points[0], sign),
                         Side(points[0], points[1], sign)};
  const Interpolator inside({&a, &b, &c}, sides, sign * area);
  const bool blends = surface.material.alpha_mode == AlphaMode::blend;
  for (std::int64_t y = low.y; y <= high.y; ++y) {
    std::int64_t first = low.x;
    std::int64_t last = high.x;
    for (const Side& side : std::span(sides).first(high.x - low.x > 4 ? 3 : 0)) {
      side.narrow(y, first, last);
    }
    visited_ += 1 + std::max<std::int64_t>(last - first, 0);
    for (std::int64_t x = first; x <= last; ++x) {
      const glm::vec<3, std::int64_t> values(sides[0].at({x, y}), sides[1].at({x, y}), sides[2].at({x, y}));
      const unsigned covered = sides[0].covered(values.x) & sides[1].covered(values.y) & sides[2].covered(values.z);
      if (covered != 0) {
        const glm::vec3 weights = inside.weights_at(values);
        paint(pixels_[y * width_ + x], covered, inside.nearness(weights), blends,
              [&] { return inside.shade(weights, covered, surface); });
      }
    }
  }
  check_limit(visited_ / pixels_.size(), limits::preview_overdraw, "layers over the whole picture");
}

Pixels Frame::resolve() const {
  Pixels picture(width_, height_);
  std::ranges::transform(pixels_, picture.colors().begin(), [](const Pixel& pixel) {
    const auto mean = [&](std::uint8_t Rgba::* channel) {
      const std::array<Rgba, 4>& all = pixel.colors;
      return static_cast<std::uint8_t>((all[0].*channel + all[1].*channel + all[2].*channel + all[3].*channel + 2) / 4);
    };
    return Rgba{mean(&Rgba::r), mean(&Rgba::g), mean(&Rgba::b), 255};
  });
  return picture;
}

}  // namespace ripkit
