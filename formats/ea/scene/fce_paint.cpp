#include "ea/scene/fce_paint.hpp"

#include <algorithm>
#include <cmath>

#include "model/paint.hpp"

namespace ripkit::ea {
namespace {

/// The painted colour for each value of a texel's blue.
using PaintRamp = std::array<Rgba, 256>;

bool is_paint_alpha(std::uint8_t alpha) { return alpha != 0 && alpha != 255; }

PaintRamp ramp_of(const FceColor& color) {
  const float sextant = static_cast<float>(color.hue) * 6 / 256;
  const float saturation = static_cast<float>(color.saturation) / 255;
  PaintRamp ramp{};
  for (int blue = 0; blue < 256; ++blue) {
    const auto value = static_cast<float>(std::min(255, color.brightness * blue / std::max(1, 255 - color.gain)));
    const auto channel = [&](float shift) {
      const float place = std::fmod(shift + sextant, 6.F);
      const float fade = std::clamp(std::min(place, 4 - place), 0.F, 1.F);
      return static_cast<std::uint8_t>(std::lround(value * (1 - saturation * fade)));
    };
    ramp[blue] = {channel(5), channel(3), channel(1), 255};
  }
  return ramp;
}

PaintRamp ramp_of(Rgb color) {
  PaintRamp ramp{};
  for (int blue = 0; blue < 256; ++blue) {
    const auto shaded = [&](std::uint8_t channel) { return mix_bytes(channel, 0, static_cast<std::uint8_t>(blue)); };
    ramp[blue] = {shaded(color[0]), shaded(color[1]), shaded(color[2]), 255};
  }
  return ramp;
}

}  // namespace

bool has_fce_paint_mask(const Pixels& texture) {
  return std::ranges::any_of(texture.colors(), is_paint_alpha, &Rgba::a);
}

Pixels FcePaint::baked_into(Pixels texture) const {
  // By alpha. A texture uses only a few, so each is worked out when it first comes up.
  std::vector<std::optional<PaintRamp>> ramps(256);
  for (Rgba& texel : texture.colors()) {
    if (!is_paint_alpha(texel.a)) {
      continue;
    }
    const auto color = color_for(texel.a);
    const bool is_repainted = primary_ && color == &FceColorScheme::primary;
    if (!is_repainted && !scheme_) {
      texel.a = 255;
      continue;
    }
    std::optional<PaintRamp>& ramp = ramps[texel.a];
    if (!ramp) {
      ramp = is_repainted ? ramp_of(*primary_) : ramp_of((*scheme_).*color);
    }
    texel = (*ramp)[texel.b];
  }
  return texture;
}

bool FcePaint::has_primary_texels(const Pixels& texture) const {
  return std::ranges::any_of(texture.colors(), [&](Rgba texel) {
    return is_paint_alpha(texel.a) && color_for(texel.a) == &FceColorScheme::primary;
  });
}

FceColor FceColorScheme::* FcePaint::color_for(std::uint8_t alpha) const {
  if (version_ == FceVersion::fce3) {
    return alpha >= 128 && scheme_ && scheme_->has_secondary ? &FceColorScheme::secondary : &FceColorScheme::primary;
  }
  if (alpha >= 130) {
    return alpha >= 194 ? &FceColorScheme::primary : &FceColorScheme::interior;
  }
  return alpha >= 64 ? &FceColorScheme::secondary : &FceColorScheme::hair;
}

}  // namespace ripkit::ea
