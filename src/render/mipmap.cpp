#include "render/mipmap.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ripkit {
namespace {

/// A colour with 16 bits of room for each channel, so that one sum or product serves all four.
std::uint64_t spread(Rgba color) {
  const std::uint64_t word = std::bit_cast<std::uint32_t>(color);
  return (word | word << 24U) & 0x00FF00FF00FF00FF;
}

/// Takes the low byte of each channel.
Rgba gather(std::uint64_t channels) {
  channels &= 0x00FF00FF00FF00FF;
  return std::bit_cast<Rgba>(static_cast<std::uint32_t>(channels | channels >> 24U));
}

/// `weight` is from 0 to 256.
std::uint64_t mix(std::uint64_t a, std::uint64_t b, std::uint32_t weight) {
  return (a * (256 - weight) + b * weight) >> 8U & 0x00FF00FF00FF00FF;
}

/// The two texels around a coordinate, and the weight of the second.
struct Neighbours {
  std::size_t first;
  std::size_t second;
  std::uint32_t weight;
};

float fraction_of(float value) {
  const float fraction = value - static_cast<float>(static_cast<int>(value));
  return fraction < 0 ? fraction + 1 : fraction;
}

Neighbours neighbours_of(float coordinate, std::uint32_t size, Wrap wrap) {
  // Past this a float has no fraction left. The comparison also catches NaN.
  coordinate = std::abs(coordinate) < 1e7F ? coordinate : 0;
  const float folded = wrap == Wrap::repeat  ? fraction_of(coordinate)
                       : wrap == Wrap::clamp ? std::clamp(coordinate, 0.F, 1.F)
                                             : 1 - std::abs(2 * fraction_of(coordinate / 2) - 1);
  const auto fixed = static_cast<std::uint32_t>(folded * static_cast<float>(size * 256) + 128);
  const std::uint32_t after = fixed >> 8U;
  const bool repeats = wrap == Wrap::repeat;
  return {after > 0 ? after - 1 : repeats ? size - 1 : 0, after < size ? after : repeats ? 0 : size - 1, fixed & 255U};
}

}  // namespace

Pixels halved(const Pixels& pixels) {
  const std::size_t width = pixels.width();
  Pixels half(std::max<std::size_t>(width / 2, 1), std::max(pixels.height() / 2, 1U));
  const std::size_t right = width > 1 ? 1 : 0;
  for (std::size_t y = 0; y < half.height(); ++y) {
    const Rgba* upper = &pixels.colors()[2 * y * width];
    const Rgba* lower = pixels.height() > 1 ? upper + width : upper;
    const std::span row = half.colors().subspan(y * half.width(), half.width());
    for (std::size_t x = 0; x < row.size(); ++x) {
      row[x] = gather((spread(upper[2 * x]) + spread(upper[2 * x + right]) + spread(lower[2 * x]) +
                       spread(lower[2 * x + right]) + 0x0002000200020002) >>
                      2U);
    }
  }
  return half;
}

Mipmap::Mipmap(Pixels rgba, std::uint32_t longest_side) {
  while (std::max(rgba.width(), rgba.height()) > longest_side) {
    rgba = halved(rgba);
  }
  for (levels_.push_back(std::move(rgba)); levels_.back().count() > 1;) {
    levels_.push_back(halved(levels_.back()));
  }
}

Rgba Mipmap::sample(glm::vec2 uv, float footprint, const Sampler& sampler) const {
  const float texels = footprint * static_cast<float>(levels_.front().count());
  // Each level has a quarter of the texels of the one before.
  const std::size_t level = texels > 2 ? std::bit_width(static_cast<std::uint32_t>(std::min(texels, 1e9F))) / 2 : 0;
  const Pixels& pixels = levels_[std::min(level, levels_.size() - 1)];
  Neighbours x = neighbours_of(uv.x, pixels.width(), sampler.wrap_u);
  Neighbours y = neighbours_of(uv.y, pixels.height(), sampler.wrap_v);
  if (sampler.nearest && level == 0) {
    x.weight = x.weight < 128 ? 0 : 256;
    y.weight = y.weight < 128 ? 0 : 256;
  }
  const auto along_row = [&](std::size_t row) {
    const Rgba* texel = &pixels.colors()[row * pixels.width()];
    return mix(spread(texel[x.first]), spread(texel[x.second]), x.weight);
  };
  return gather(mix(along_row(y.first), along_row(y.second), y.weight));
}

}  // namespace ripkit
