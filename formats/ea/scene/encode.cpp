#include "ea/scene/encode.hpp"

#include "codec/changed_pixels.hpp"
#include "ea/scene/transparency.hpp"

namespace ripkit::ea {
namespace {

Rgba as_stored(const ColorRules& rules, const std::optional<Rgb>& keyed, Rgba color) {
  if (keyed && rules.is_hole(color)) {
    return {(*keyed)[0], (*keyed)[1], (*keyed)[2], 0};
  }
  if (rules.doubles_alpha) {
    color.a = static_cast<std::uint8_t>((color.a + 1) / 2);
  }
  return color;
}

/// Moves those of `visible` that were rounded to the key by one step of blue, as Porsche Unleashed does with black.
void step_off_key(const PixelFormat& format, const Rgb& keyed, Buffer visible, std::span<std::uint8_t> data,
                  Pixels& pixels) {
  const unsigned depth = std::popcount(format.blue);
  for (std::size_t i = 0; i < visible.size(); ++i) {
    Rgba& color = pixels.colors()[i];
    visible[i] = visible[i] != 0 && rgb_of(color) == keyed ? 1 : 0;
    if (visible[i] != 0) {
      color.b = widen(color.b >> (8 - depth) ^ 1U, depth);
    }
  }
  EditedPixels moved{std::move(pixels), std::move(visible)};
  patch_colors(format, data, moved);
  pixels = std::move(moved.pixels);
}

/// The PS1's word 0 is transparent, so opaque black needs its top bit.
void mark_clear_words(Bytes visible, std::span<std::uint8_t> data, EditedPixels& level) {
  for_each_changed(level.changed, [&](std::size_t i) {
    Rgba& color = level.pixels.colors()[i];
    if (visible[i] == 0) {
      color = {};
      data[2 * i] = data[2 * i + 1] = 0;
    } else if (rgb_of(color) == Rgb{}) {
      data[2 * i + 1] = 0x80;
    }
  });
}

/// Turns the changed pixels into stored colours, and marks those of them that are no holes.
Buffer to_stored(const ColorRules& rules, EditedPixels& level) {
  const std::optional<Rgb> keyed = keyed_color(rules.key, *rules.type);
  Buffer visible(level.changed.size());
  for_each_changed(level.changed, [&](std::size_t i) {
    Rgba& color = level.pixels.colors()[i];
    visible[i] = rules.is_hole(color) ? 0 : 1;
    color = as_stored(rules, keyed, color);
  });
  return visible;
}

}  // namespace

bool ColorRules::is_hole(Rgba color) const {
  const auto* words = type->as<ColorWords>();
  const bool has_degrees =
      words != nullptr ? std::popcount(words->format.alpha) > 1 : type->as<DxtBlocks>()->format != BlockFormat::bc1;
  return color.a < (has_degrees ? 1 : 128);
}

void encode_words(const ColorRules& rules, std::span<std::uint8_t> data, EditedPixels& level) {
  const ColorWords& coding = *rules.type->as<ColorWords>();
  const Buffer visible = to_stored(rules, level);
  patch_colors(coding.format, data, level);
  if (const std::optional<Rgb> keyed = keyed_color(rules.key, *rules.type)) {
    step_off_key(coding.format, *keyed, visible, data, level.pixels);
  }
  if (coding.quirk == ColorWords::Quirk::zero_is_clear) {
    mark_clear_words(visible, data, level);
  }
  if (rules.doubles_alpha) {
    for_each_changed(level.changed, [&](std::size_t i) { double_alpha(level.pixels.colors().subspan(i, 1)); });
  }
  clear_keyed_colors(rules.key, *rules.type, level.pixels.colors());
}

void encode_dxt(const ColorRules& rules, std::span<std::uint8_t> data, EditedPixels& level) {
  const BlockFormat format = rules.type->as<DxtBlocks>()->format;
  const std::optional<Rgb> keyed = keyed_color(rules.key, *rules.type);
  if (!keyed) {
    patch_blocks(format, data, level);
    return;
  }
  const Buffer visible = to_stored(rules, level);
  // The other pixels of a block are encoded again too, so those that the key has cleared need their colour back.
  const Pixels stored = decode_blocks(format, data, level.pixels.width(), level.pixels.height());
  const std::span<Rgba> colors = level.pixels.colors();
  for (std::size_t i = 0; i < colors.size(); ++i) {
    colors[i] = level.changed[i] != 0 ? colors[i] : stored.colors()[i];
  }
  patch_blocks(format, data, level);
  for_each_changed(visible, [&](std::size_t i) {
    if (rgb_of(colors[i]) == *keyed) {
      fail(Code::unfit, "the pixel at {}, {} would become the colour key; change its colour, or make it transparent",
           i % stored.width(), i / stored.width());
    }
  });
  clear_keyed_colors(rules.key, *rules.type, colors);
}

void encode_indices(const MipLevel& level, Bytes indices, Bytes changed, std::span<std::uint8_t> data) {
  const IndexFormat format = level.type->as<PaletteIndices>()->format;
  const ps2::Swizzle swizzle{level.type->bits_per_pixel(), level.dimensions()};
  const std::uint64_t stride = level.row_size() * 8 / swizzle.depth;
  for_each_changed(changed, [&](std::size_t i) {
    const auto x = static_cast<std::uint32_t>(i % level.width);
    const auto y = static_cast<std::uint32_t>(i / level.width);
    const std::uint64_t number = level.order == MipLevel::Order::ps2 ? swizzle(x, y) : y * stride + x;
    if (format == IndexFormat::bytes) {
      data[number] = indices[i];
      return;
    }
    const unsigned shift = (number % 2 == 0) == (format == IndexFormat::high_nibble_first) ? 4 : 0;
    std::uint8_t& pair = data[number / 2];
    pair = static_cast<std::uint8_t>((pair & ~(15U << shift)) | unsigned{indices[i]} << shift);
  });
}

}  // namespace ripkit::ea
