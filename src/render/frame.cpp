#include "render/frame.hpp"

#include <bit>
#include <cmath>

#include "base/fail.hpp"
#include "render/packed_color.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// A table, because SSE2 cannot shift each lane by its own amount.
constexpr auto pixel_bits = [] {
  std::array<unsigned, longest_run> bits{};
  for (unsigned i = 0; i < bits.size(); ++i) {
    bits[i] = 1U << i;
  }
  return bits;
}();

unsigned pixels_before(std::int64_t end) { return (1U << std::clamp<std::int64_t>(end, 0, longest_run)) - 1; }

void for_each_bit(unsigned bits, const auto& visit) {
  for (; bits != 0; bits &= bits - 1) {
    visit(std::countr_zero(bits));
  }
}

}  // namespace

Frame::Frame(std::uint32_t width, std::uint32_t height)
    : picture_(width, height), nearness_(picture_.count() + longest_run) {
  std::ranges::fill(picture_.colors(), backdrop);
}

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
  const glm::vec2 size(picture_.width(), picture_.height());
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
  using Point = Triangle::Point;
  const Point size(picture_.width(), picture_.height());
  std::array<Point, 3> points{};
  for (std::size_t i = 0; const Corner* corner : {&a, &b, &c}) {
    const glm::vec2 place = glm::vec2(corner->position) / corner->position.w;
    if (!(std::abs(place.x) < 4 && std::abs(place.y) < 4 && corner->position.w > 0)) {
      return;  // only rounding at absurd distances gets past the clipping
    }
    points[i++] = Point((place + 1.F) * glm::vec2(size) * (Triangle::grid / 2.F));
  }
  const Point u = points[1] - points[0];
  const Point v = points[2] - points[0];
  const std::int64_t area = u.x * v.y - u.y * v.x;
  const Point low = glm::max(glm::min(glm::min(points[0], points[1]), points[2]) / Point(Triangle::grid), Point(0));
  const Point high =
      glm::min(glm::max(glm::max(points[0], points[1]), points[2]) / Point(Triangle::grid), size - Point(1));
  if (area == 0 || low.x > high.x) {
    return;
  }
  const Triangle triangle({&a, &b, &c}, points, area);
  // Narrowing takes divisions, which cost more than trying a few pixels.
  const bool is_wide = high.x - low.x > 6;
  for (std::int64_t y = low.y; y <= high.y; ++y) {
    Triangle::Columns touched{low.x, high.x};
    const Triangle::Columns whole = is_wide ? triangle.narrow(y, touched) : Triangle::Columns{0, -1};
    visited_ += 1 + std::max<std::int64_t>(touched.last - touched.first, 0);
    for (std::int64_t x = touched.first; x <= touched.last; x += longest_run) {
      fill_run(triangle, {x, y}, std::min(static_cast<int>(touched.last - x + 1), longest_run), whole, surface);
    }
  }
  check_limit(visited_ / picture_.count(), limits::preview_overdraw, "layers over the whole picture");
}

/// Shades only from the first to the last pixel that is in front of what is there. Sets of pixels are bit masks.
void Frame::fill_run(const Triangle& triangle, Triangle::Point start, int count, Triangle::Columns whole,
                     const Surface& surface) {
  const std::size_t position = start.y * picture_.width() + start.x;
  Nearness* const stored = &nearness_[position];
  const glm::vec3 weights = triangle.weights_at(start);
  std::array<Nearness, longest_run> nearness;
  unsigned in_front = 0;
  unsigned with_samples = 0;
#pragma GCC unroll 1  // unrolled in full, it would not be vectorised
  for (int i = 0; i < longest_run; ++i) {
    nearness[i] = std::bit_cast<Nearness>(triangle.nearness(weights, i));
    in_front |= pixel_bits[i] & -static_cast<unsigned>(nearness[i] >= stored[i]);
    with_samples |= pixel_bits[i] & -static_cast<unsigned>(stored[i] < 0);
  }
  in_front &= pixels_before(count);
  unsigned plain =
      in_front & ~with_samples & pixels_before(whole.last + 1 - start.x) & ~pixels_before(whole.first - start.x);
  unsigned partial = 0;
  std::array<unsigned, longest_run> samples;
  for_each_bit(in_front & ~plain, [&](int i) {
    samples[i] = triangle.samples_at({start.x + i, start.y}) & samples_behind(position + i, nearness[i]);
    (samples[i] == all_samples && stored[i] >= 0 ? plain : partial) |= samples[i] != 0 ? pixel_bits[i] : 0;
  });
  if ((plain | partial) == 0) {
    return;
  }
  const int first = std::countr_zero(plain | partial);
  const int last = std::bit_width(plain | partial) - 1;
  const RunColors colors =
      surface.shade(triangle.fragment(weights, first), triangle.fragment(weights, last), last - first + 1);
  Rgba* const pixels = &picture_.colors()[position];
  if (plain == pixels_before(longest_run) && surface.material.alpha_mode == AlphaMode::opaque) {
    std::ranges::copy(colors, pixels);
    std::ranges::copy(nearness, stored);
    return;
  }
  const bool blends = surface.material.alpha_mode == AlphaMode::blend;
  for_each_bit(plain, [&](int i) {
    if (const Rgba color = colors[i - first]; color.a != 0) {
      pixels[i] = blends ? over(color, pixels[i]) : color;
      stored[i] = blends ? stored[i] : nearness[i];
    }
  });
  for_each_bit(partial, [&](int i) {
    if (const Rgba color = colors[i - first]; color.a != 0) {
      paint_samples(position + i, samples[i], nearness[i], color, blends);
    }
  });
}

unsigned Frame::samples_behind(std::size_t position, Nearness nearness) const {
  const Nearness stored = nearness_[position];
  if (stored >= 0) {
    return nearness >= stored ? all_samples : 0;
  }
  unsigned samples = 0;
  for (unsigned i = 0; i < 4; ++i) {
    samples |= nearness >= edges_[~stored].nearness[i] ? 1U << i : 0;
  }
  return samples;
}

void Frame::paint_samples(std::size_t position, unsigned samples, Nearness nearness, Rgba color, bool blends) {
  Nearness& stored = nearness_[position];
  if (stored >= 0) {
    const Rgba old = picture_.colors()[position];
    edges_.push_back({{stored, stored, stored, stored}, {old, old, old, old}, position});
    stored = ~static_cast<Nearness>(edges_.size() - 1);
  }
  EdgePixel& pixel = edges_[~stored];
  for_each_bit(samples, [&](int i) {
    pixel.colors[i] = blends ? over(color, pixel.colors[i]) : color;
    pixel.nearness[i] = blends ? pixel.nearness[i] : nearness;
  });
}

Pixels Frame::resolve() && {
  for (const auto& [nearness, colors, position] : edges_) {
    picture_.colors()[position] = mean_of(colors[0], colors[1], colors[2], colors[3]);
  }
  return std::move(picture_);
}

}  // namespace ripkit
