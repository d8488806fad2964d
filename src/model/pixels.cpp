#include "model/pixels.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/fail.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {

void check_image_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) {
    fail(Code::malformed, "an image of {} x {} has no pixels", width, height);
  }
  check_limit(std::max(width, height), limits::image_side, "pixels on one side of an image");
  check_limit(width * height, limits::image_pixels, "pixels in one image");
}

Pixels::Pixels(std::uint64_t width, std::uint64_t height, Layout layout)
    : width_(static_cast<std::uint32_t>(width)), height_(static_cast<std::uint32_t>(height)), layout_(layout) {
  check_image_size(width, height);
  bytes_.resize(count() * (layout == Layout::rgba ? 4 : 1));
}

MemoryBudget::Lease lease_for(const Image& image) {
  // Decoded, filtered, and what the codecs hold in between.
  constexpr std::uint64_t bytes_per_pixel = 12;
  static MemoryBudget budget(limits::working_memory / 2);
  return {budget, bytes_per_pixel * image.width * image.height};
}

Pixels to_rgba(Pixels pixels) {
  if (pixels.layout() == Pixels::Layout::rgba) {
    return pixels;
  }
  std::array<Rgba, 256> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const auto level = static_cast<std::uint8_t>(i);
    if (pixels.layout() == Pixels::Layout::grey) {
      table[i] = {level, level, level, 255};
    } else if (i < pixels.palette.size()) {
      table[i] = pixels.palette[i];
    }
  }
  Pixels expanded(pixels.width(), pixels.height());
  std::ranges::transform(pixels.bytes(), expanded.colors().begin(), [&](std::uint8_t i) { return table[i]; });
  return expanded;
}

bool is_opaque(std::span<const Rgba> colors) {
  // A stretch at a time, because a loop that may stop at any pixel is not vectorised.
  std::uint32_t common = ~0U;
  while (!colors.empty() && std::bit_cast<Rgba>(common).a == 255) {
    const std::span stretch = colors.first(std::min<std::size_t>(colors.size(), 1024));
    for (const Rgba color : stretch) {
      common &= std::bit_cast<std::uint32_t>(color);
    }
    colors = colors.subspan(stretch.size());
  }
  return std::bit_cast<Rgba>(common).a == 255;
}

Image image_of(std::string name, Pixels pixels) {
  const auto shared = std::make_shared<const Pixels>(std::move(pixels));
  return {std::move(name), shared->width(), shared->height(), [shared] { return *shared; }};
}

void for_each_image(std::span<const Image> images, const std::function<void(std::size_t)>& work) {
  parallel_largest_first(
      images.size(), [&](std::size_t i) { return std::size_t{images[i].width} * images[i].height; }, work);
}

}  // namespace ripkit
