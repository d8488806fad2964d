#include "hardware/n64/bake.hpp"

#include "base/parallel.hpp"
#include "model/pixels.hpp"

namespace ripkit::n64 {
namespace {

constexpr float longest_side = 1024;
constexpr std::size_t pixels_per_task = 65536;

glm::vec4 to_unit(Rgba color) { return glm::vec4(color.r, color.g, color.b, color.a) * (1.F / 255); }

/// Fills as much of `colors` as a strip can.
void store(const Strip& strip, std::span<Rgba> colors) {
  const auto level = [&](std::size_t channel, std::size_t lane) {
    const float halves = strip.channels[channel][lane] * 510;
    return static_cast<std::uint32_t>(static_cast<int>(halves) + 1) / 2;
  };
  std::array<std::uint32_t, Strip::length> words;
  for (std::size_t i = 0; i < Strip::length; ++i) {
    words[i] = level(0, i) | level(1, i) << 8U | level(2, i) << 16U | level(3, i) << 24U;
  }
  // A copy of a constant size is far quicker.
  if (colors.size() >= Strip::length) {
    std::memcpy(colors.data(), words.data(), sizeof words);
  } else {
    std::memcpy(colors.data(), words.data(), colors.size_bytes());
  }
}

/// The two texels that the filter mixes for one pixel of the baked image.
struct Taps {
  std::uint32_t first;
  std::uint32_t second;
  float weight;
};

Taps taps_for(std::size_t pixel, const Axis& baked, const Axis& tile) {
  const float position = static_cast<float>(pixel) * tile.scale() / baked.scale() - tile.origin();
  const float before = std::floor(position);
  const auto texel = static_cast<std::int64_t>(before);
  return {tile.wrapped(texel), tile.wrapped(texel + 1), position - before};
}

/// One tile at the resolution of the baked image. Its few rows are stretched once, and mixed for each row made.
class Resampler {
 public:
  Resampler(const TiledImage& tile, const std::array<Axis, 2>& axes)
      : strips_per_row_((axes[0].size + Strip::length - 1) / Strip::length),
        strips_(strips_per_row_ * tile.pixels->height()) {
    const Pixels source = to_rgba(*tile.pixels);
    std::vector<Taps> columns(axes[0].size);
    for (std::size_t x = 0; x < columns.size(); ++x) {
      columns[x] = taps_for(x, axes[0], tile.axes[0]);
    }
    std::vector<glm::vec4> row(source.width());
    for (std::size_t y = 0; y < source.height(); ++y) {
      std::ranges::transform(source.colors().subspan(y * row.size(), row.size()), row.begin(), to_unit);
      for (std::size_t x = 0; x < columns.size(); ++x) {
        const Taps taps = columns[x];
        strips_[y * strips_per_row_ + x / Strip::length].set(
            x % Strip::length, row[taps.first] + (row[taps.second] - row[taps.first]) * taps.weight);
      }
    }
  }

  void sample(std::size_t x, Taps rows, Strip& out) const {
    const Strip& above = strips_[rows.first * strips_per_row_ + x / Strip::length];
    const Strip& below = strips_[rows.second * strips_per_row_ + x / Strip::length];
    for (std::size_t channel = 0; channel < 4; ++channel) {
      for (std::size_t i = 0; i < Strip::length; ++i) {
        const float first = above.channels[channel][i];
        out.channels[channel][i] = first + (below.channels[channel][i] - first) * rows.weight;
      }
    }
  }

 private:
  std::size_t strips_per_row_;
  std::vector<Strip> strips_;
};

}  // namespace

glm::vec4 mean_color(std::span<const Rgba> colors) {
  glm::vec4 sum(0);
  for (const Rgba color : colors) {
    sum += to_unit(color);
  }
  return sum / static_cast<float>(colors.size());
}

Pixels bake_one(const Formula& formula, Pixels image, std::size_t number, glm::vec4 other) {
  Combiner combiner(formula);
  combiner.texel(1 - number) = Strip::filled(other);
  const std::span<Rgba> colors = image.layout() == Pixels::Layout::indexed ? image.palette : image.colors();
  for (std::size_t start = 0; start < colors.size(); start += Strip::length) {
    for (std::size_t i = 0; i < std::min(Strip::length, colors.size() - start); ++i) {
      combiner.texel(number).set(i, to_unit(colors[start + i]));
    }
    store(combiner.run(), colors.subspan(start));
  }
  return image;
}

std::optional<Axis> common_axis(const Axis& a, const Axis& b) {
  const bool clamps = a.wrap == Wrap::clamp;
  if (clamps != (b.wrap == Wrap::clamp)) {
    return std::nullopt;
  }
  Axis common{.wrap = clamps ? Wrap::clamp : Wrap::repeat, .zoom = std::max(a.zoom, b.zoom)};
  const auto pixels_for = [&](const Axis& axis) {
    const auto period = static_cast<float>(axis.wrap == Wrap::mirror ? 2 * axis.size : axis.size);
    return std::ceil((clamps ? period + axis.origin() : period) * common.scale() / axis.scale());
  };
  const float size = std::max(pixels_for(a), pixels_for(b));
  if (size > longest_side) {
    return std::nullopt;
  }
  common.size = static_cast<std::uint32_t>(size);
  return common;
}

Pixels bake_two(Formula formula, const std::array<TiledImage, 2>& tiles, const std::array<Axis, 2>& axes) {
  formula.whiten(Input::shade);
  const std::array resamplers{Resampler(tiles[0], axes), Resampler(tiles[1], axes)};
  Pixels baked(axes[0].size, axes[1].size);
  const std::size_t band_height = pixels_per_task / baked.width();
  parallel_for((baked.height() + band_height - 1) / band_height, [&](std::size_t band) {
    Combiner combiner(formula);
    for (std::size_t y = band * band_height; y < std::min<std::size_t>((band + 1) * band_height, baked.height()); ++y) {
      const std::array rows{taps_for(y, axes[1], tiles[0].axes[1]), taps_for(y, axes[1], tiles[1].axes[1])};
      const std::span<Rgba> row = baked.colors().subspan(y * baked.width(), baked.width());
      for (std::size_t x = 0; x < row.size(); x += Strip::length) {
        resamplers[0].sample(x, rows[0], combiner.texel(0));
        resamplers[1].sample(x, rows[1], combiner.texel(1));
        store(combiner.run(), row.subspan(x));
      }
    }
  });
  return baked;
}

}  // namespace ripkit::n64
