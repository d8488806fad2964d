#include "codec/mip_level.hpp"

#include <algorithm>
#include <glm/vec4.hpp>

#include "codec/changed_pixels.hpp"

namespace ripkit {
namespace {

/// The pixels of another level that a pixel overlaps along one axis. An odd size has pixels that overlap in part.
class Footprint {
 public:
  Footprint(std::uint64_t position, std::uint64_t size, std::uint64_t other_size)
      : start_(position * other_size), stop_(start_ + other_size), unit_(size) {}

  std::size_t first() const { return start_ / unit_; }
  bool reaches(std::size_t other) const { return other * unit_ < stop_; }
  std::uint64_t share_of(std::size_t other) const {
    return std::min<std::uint64_t>(stop_, (other + 1) * unit_) - std::max<std::uint64_t>(start_, other * unit_);
  }

 private:
  std::uint64_t start_;
  std::uint64_t stop_;
  std::uint64_t unit_;
};

/// Calls `visit` with each pixel of `to` that the pixel `at` of `from` overlaps, and the area that they share.
template <typename Visit>
void for_each_overlapped(const Pixels& from, std::size_t at, const Pixels& to, Visit visit) {
  const Footprint columns(at % from.width(), from.width(), to.width());
  const Footprint rows(at / from.width(), from.height(), to.height());
  for (std::size_t y = rows.first(); rows.reaches(y); ++y) {
    for (std::size_t x = columns.first(); columns.reaches(x); ++x) {
      visit(y * to.width() + x, rows.share_of(y) * columns.share_of(x));
    }
  }
}

/// Colours count by their alpha, so that what cannot be seen does not tint an edge.
Rgba mean_above(const Pixels& level, std::size_t at, const Pixels& above) {
  using Sum = glm::vec<4, std::uint64_t>;
  Sum plain(0);
  Sum weighted(0);
  const std::span<const Rgba> colors = above.colors();
  for_each_overlapped(level, at, above, [&](std::size_t i, std::uint64_t share) {
    const Sum part = Sum(colors[i].r, colors[i].g, colors[i].b, 1) * share;
    plain += part;
    weighted += part * std::uint64_t{colors[i].a};
  });
  const auto mean = [](std::uint64_t total, std::uint64_t count) {
    return static_cast<std::uint8_t>((total + count / 2) / count);
  };
  const Sum sum = weighted.a != 0 ? weighted : plain;
  return {mean(sum.r, sum.a), mean(sum.g, sum.a), mean(sum.b, sum.a), mean(weighted.a, plain.a)};
}

}  // namespace

EditedPixels next_level(const EditedPixels& above, Pixels stored) {
  Buffer changed(stored.count());
  for_each_changed(above.changed, [&](std::size_t at) {
    for_each_overlapped(above.pixels, at, stored, [&](std::size_t i, std::uint64_t /*share*/) { changed[i] = 1; });
  });
  for_each_changed(changed, [&](std::size_t at) { stored.colors()[at] = mean_above(stored, at, above.pixels); });
  return {std::move(stored), std::move(changed)};
}

}  // namespace ripkit
