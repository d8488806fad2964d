#include "ea/scene/transparency.hpp"

#include <algorithm>

namespace ripkit::ea {

std::optional<Rgb> keyed_color(const ColorKey& key, const PixelType& type) {
  if (key.kind == ColorKey::Kind::rgb) {
    return key.rgb;
  }
  // In the other 16-bit types the word 0 is transparent as it is.
  const bool is_565 = type.bits_per_pixel() == 16 && std::popcount(type.as<ColorWords>()->format.green) == 6;
  return key.kind == ColorKey::Kind::zero16 && is_565 ? std::optional(Rgb{}) : std::nullopt;
}

bool guesses_alpha_range(const ColorKey& key, const PixelType& type) {
  return key.kind != ColorKey::Kind::none && has_half_alpha(type, {});
}

bool has_half_alpha(const PixelType& type, std::span<const Rgba> colors) {
  const auto* coding = type.as<ColorWords>();
  return coding != nullptr && coding->quirk == ColorWords::Quirk::half_alpha &&
         std::ranges::all_of(colors, [](Rgba color) { return color.a <= ps2::opaque_alpha; });
}

void double_alpha(std::span<Rgba> colors) {
  for (Rgba& color : colors) {
    color.a = static_cast<std::uint8_t>(std::min(2 * color.a, 255));
  }
}

void clear_keyed_colors(const ColorKey& key, const PixelType& type, std::span<Rgba> colors) {
  if (const std::optional<Rgb> keyed = keyed_color(key, type)) {
    std::ranges::replace_if(colors, [&](Rgba color) { return rgb_of(color) == *keyed; }, Rgba{});
  }
}

bool key_may_change(const ColorKey& key, const PixelType& type) {
  return keyed_color(key, type) || (key.kind == ColorKey::Kind::none && has_half_alpha(type, {}));
}

bool key_changes(const ColorKey& key, const PixelType& type, std::span<const Rgba> colors) {
  if (const std::optional<Rgb> keyed = keyed_color(key, type)) {
    return std::ranges::contains(colors, *keyed, rgb_of);
  }
  return key.kind == ColorKey::Kind::none && has_half_alpha(type, colors);
}

}  // namespace ripkit::ea
