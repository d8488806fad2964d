#include "vdrift/scene/baking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/color.hpp"
#include "codec/image_file.hpp"
#include "model/paint.hpp"
#include "model/pixels.hpp"

namespace ripkit::vdrift {
namespace {

std::uint8_t saturated_sum(std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(std::min(a + b, 255)); }

}  // namespace

Image painted(const Image& diffuse, Rgb tint) {
  Image image = diffuse;
  image.origin = {};
  image.identity = fmt::format("painted {}:{}", hex_of(tint), diffuse.identity);
  image.load = [load = diffuse.load, tint]() -> Picture {
    Picture original = load();
    Pixels pixels = decode(original);
    if (is_opaque(pixels.colors())) {
      return original;
    }
    return laid_over(std::move(pixels), tint);
  };
  return image;
}

float roughness_of(std::uint8_t gloss) {
  const float share = static_cast<float>(gloss) / 255;
  return roughness_of_exponent(256 * share * share);
}

Image roughness_map(const Image& specular) {
  // Grey will do: glTF takes roughness from green, and the material's factor cancels the metalness in blue.
  return derive(specular, "roughness", [](const Pixels& pixels) {
    std::array<std::uint8_t, 256> by_gloss{};
    for (unsigned gloss = 0; gloss < by_gloss.size(); ++gloss) {
      by_gloss[gloss] = static_cast<std::uint8_t>(std::lround(255 * roughness_of(static_cast<std::uint8_t>(gloss))));
    }
    Pixels grey(pixels.width(), pixels.height(), Pixels::Layout::grey);
    std::ranges::transform(pixels.colors(), grey.bytes().begin(), [&](Rgba color) { return by_gloss[color.a]; });
    return grey;
  });
}

Image normal_map(const Image& bumps) {
  return derive(bumps, "normal", [](Pixels pixels) {
    // The game takes a colour no longer than a quarter for "no bump".
    constexpr int no_bump_square = 255 * 255 / 16;
    for (Rgba& color : pixels.colors()) {
      const bool flat = color.r * color.r + color.g * color.g + color.b * color.b <= no_bump_square;
      color = flat ? Rgba{128, 128, 255, 255} : Rgba{color.r, static_cast<std::uint8_t>(255 - color.g), color.b, 255};
    }
    return pixels;
  });
}

Image added(const Image& first, const Image& second) {
  const bool first_is_larger = first.width * first.height >= second.width * second.height;
  const Image& smaller = first_is_larger ? second : first;
  Image sum = derive(first_is_larger ? first : second, smaller.name, [load = smaller.load](Pixels pixels) {
    const Pixels other = decode(load());
    for (std::size_t y = 0; y < pixels.height(); ++y) {
      const std::span row = other.colors().subspan(y * other.height() / pixels.height() * other.width());
      for (std::size_t x = 0; x < pixels.width(); ++x) {
        Rgba& color = pixels.colors()[y * pixels.width() + x];
        const Rgba more = row[x * other.width() / pixels.width()];
        color = {saturated_sum(color.r, more.r), saturated_sum(color.g, more.g), saturated_sum(color.b, more.b), 255};
      }
    }
    return pixels;
  });
  sum.identity += ":" + smaller.identity;
  return sum;
}

Image multiplied(const Image& glow, Rgb color) {
  return derive(glow, hex_of(color), [color](Pixels pixels) {
    for (Rgba& texel : pixels.colors()) {
      texel = {mix_bytes(texel.r, 0, color[0]), mix_bytes(texel.g, 0, color[1]), mix_bytes(texel.b, 0, color[2]), 255};
    }
    return pixels;
  });
}

}  // namespace ripkit::vdrift
