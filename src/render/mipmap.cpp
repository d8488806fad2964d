#include "render/mipmap.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/packed_color.hpp"

namespace ripkit {
namespace {

/// The two texels around a coordinate, and the weight of the second.
struct Neighbours {
  std::int64_t first;
  std::int64_t second;
  std::uint32_t weight;
};

/// Steps along one axis of a texture, in fixed point.
class TexelStepper {
 public:
  TexelStepper(float from, float to, float share_per_step, std::uint32_t size, Wrap wrap)
      : size_(size),
        wrap_(wrap),
        position_(fixed(bounded(from)) - one / 2),
        step_(fixed((bounded(to) - bounded(from)) * share_per_step)) {}

  Neighbours next() {
    const std::int64_t texel = position_ >> fraction_bits;
    const auto weight = static_cast<std::uint32_t>(position_ >> (fraction_bits - 8) & 255);
    position_ += step_;
    if (texel >= 0 && texel + 1 < size_) {
      return {texel, texel + 1, weight};
    }
    return {wrapped(texel), wrapped(texel + 1), weight};
  }

 private:
  static constexpr int fraction_bits = 20;
  static constexpr std::int64_t one = 1 << fraction_bits;

  /// Past this a float has no fraction left. The comparison also catches NaN.
  static float bounded(float coordinate) { return std::abs(coordinate) < 1e7F ? coordinate : 0; }

  std::int64_t fixed(float coordinate) const {
    return static_cast<std::int64_t>(coordinate * static_cast<float>(size_ * one));
  }

  std::int64_t wrapped(std::int64_t texel) const {
    if (wrap_ == Wrap::clamp) {
      return std::clamp<std::int64_t>(texel, 0, size_ - 1);
    }
    const std::int64_t period = wrap_ == Wrap::mirror ? 2 * size_ : size_;
    // Nearly all textures are a power of two wide, which saves the division.
    texel = (period & (period - 1)) == 0 ? texel & (period - 1) : (texel % period + period) % period;
    return texel < size_ ? texel : period - 1 - texel;
  }

  std::int64_t size_;
  Wrap wrap_;
  std::int64_t position_;
  std::int64_t step_;
};

Pixels halved(const Pixels& pixels) {
  const std::size_t width = pixels.width();
  Pixels half(std::max<std::size_t>(width / 2, 1), std::max(pixels.height() / 2, 1U));
  const std::size_t right = width > 1 ? 1 : 0;
  for (std::size_t y = 0; y < half.height(); ++y) {
    const Rgba* upper = &pixels.colors()[2 * y * width];
    const Rgba* lower = pixels.height() > 1 ? upper + width : upper;
    const std::span row = half.colors().subspan(y * half.width(), half.width());
    for (std::size_t x = 0; x < row.size(); ++x) {
      row[x] = mean_of(upper[2 * x], upper[2 * x + right], lower[2 * x], lower[2 * x + right]);
    }
  }
  return half;
}

}  // namespace

Pixels shrunk(Pixels pixels, std::uint32_t longest_side) {
  while (std::max(pixels.width(), pixels.height()) > longest_side) {
    pixels = halved(pixels);
  }
  return pixels;
}

Mipmap::Mipmap(Pixels rgba, std::uint32_t longest_side) {
  for (levels_.push_back(shrunk(std::move(rgba), longest_side)); levels_.back().count() > 1;) {
    levels_.push_back(halved(levels_.back()));
  }
}

void Mipmap::sample(glm::vec2 from, glm::vec2 to, float footprint, const Sampler& sampler,
                    std::span<Rgba> colors) const {
  const float texels = footprint * static_cast<float>(levels_.front().count());
  // Each level has a quarter of the texels of the one before.
  const std::size_t level = texels > 2 ? std::bit_width(static_cast<std::uint32_t>(std::min(texels, 1e9F))) / 2 : 0;
  const Pixels& pixels = levels_[std::min(level, levels_.size() - 1)];
  const Rgba* first_row = pixels.colors().data();
  const std::int64_t width = pixels.width();
  const bool is_sharp = sampler.nearest && level == 0;
  const float share = colors.size() > 1 ? 1 / static_cast<float>(colors.size() - 1) : 0;
  TexelStepper columns(from.x, to.x, share, pixels.width(), sampler.wrap_u);
  TexelStepper rows(from.y, to.y, share, pixels.height(), sampler.wrap_v);
  for (Rgba& color : colors) {
    const Neighbours x = columns.next();
    const Neighbours y = rows.next();
    const Rgba* upper = first_row + y.first * width;
    const Rgba* lower = first_row + y.second * width;
    if (is_sharp) {
      color = (y.weight < 128 ? upper : lower)[x.weight < 128 ? x.first : x.second];
    } else {
      color = gather(mix(mix(spread(upper[x.first]), spread(upper[x.second]), x.weight),
                         mix(spread(lower[x.first]), spread(lower[x.second]), x.weight), y.weight));
    }
  }
}

}  // namespace ripkit
