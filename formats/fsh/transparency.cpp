#include "fsh/transparency.hpp"

#include <algorithm>

namespace ripkit::fsh {

bool has_half_alpha(const PixelType& type, std::span<const Rgba> colors) {
  const auto* coding = type.as<Colors>();
  return coding != nullptr && coding->quirk == Colors::Quirk::half_alpha &&
         std::ranges::all_of(colors, [](Rgba color) { return color.a <= 0x80; });
}

void double_alpha(std::span<Rgba> colors) {
  for (Rgba& color : colors) {
    color.a = static_cast<std::uint8_t>(std::min(2 * color.a, 255));
  }
}

void clear_keyed_colors(const ColorKey& key, const PixelType& type, std::span<Rgba> colors) {
  // In the other 16-bit types the word 0 is transparent as it is.
  const auto* coding = type.as<Colors>();
  const bool is_565 = type.bits_per_pixel() == 16 && std::popcount(coding->format.green) == 6;
  if (key.kind == ColorKey::Kind::rgb || (key.kind == ColorKey::Kind::zero16 && is_565)) {
    const Rgb keyed = key.kind == ColorKey::Kind::rgb ? key.rgb : Rgb{};
    std::ranges::replace_if(colors, [&](Rgba color) { return Rgb{color.r, color.g, color.b} == keyed; }, Rgba{});
  }
}

}  // namespace ripkit::fsh
