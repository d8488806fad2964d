#include "hardware/n64/texel_encoder.hpp"

#include "codec/palette.hpp"

namespace ripkit::n64 {
namespace {

bool is_grey(Rgba color) { return color.a == 0 || (color.r == color.g && color.r == color.b); }

/// The word for one colour, which becomes what that decodes to.
void encode_color(const PixelFormat& packing, Rgba& color, std::span<std::uint8_t> word) {
  EditedPixels one{Pixels(1, 1), Buffer{1}};
  one.pixels.colors()[0] = color;
  patch_colors(packing, word, one);
  color = one.pixels.colors()[0];
}

/// The texels without padding. Those of 4 bits get a byte each.
Buffer unpacked_values(const TexelLayout& layout, Bytes data) {
  Buffer rows = packed_rows(layout, data);
  if (layout.format.size != 0) {
    return rows;
  }
  const Pixels nibbles = decode_indices(IndexFormat::high_nibble_first, rows, layout.width, layout.height);
  return {nibbles.bytes().begin(), nibbles.bytes().end()};
}

void store_values(const TexelLayout& layout, Bytes values, Bytes changed, std::span<std::uint8_t> data) {
  const std::size_t word_size = layout.format.bytes_for(1);
  for (std::size_t texel = 0; texel < changed.size(); ++texel) {
    const std::size_t x = texel % layout.width;
    const std::size_t offset = layout.offset_of((x << layout.format.size) / 2, texel / layout.width);
    if (changed[texel] == 0 || offset + word_size > data.size()) {
      continue;
    }
    if (layout.format.size == 0) {
      const unsigned shift = x % 2 == 0 ? 4 : 0;
      data[offset] = static_cast<std::uint8_t>((data[offset] & ~(15U << shift)) | unsigned{values[texel]} << shift);
    } else {
      std::ranges::copy(values.subspan(texel * word_size, word_size), &data[offset]);
    }
  }
}

/// False if some colour has no entry.
bool patch_color_indices(TexelLayout& layout, Buffer& values, PaletteAccess access, EditedPixels& level) {
  const PixelFormat& packing = layout.packing();
  const std::span<std::uint8_t> entries = std::span(layout.palette).subspan(2 * access.first, 2 * access.count);
  Pixels indexed(layout.width, layout.height, Pixels::Layout::indexed);
  indexed.palette.resize(access.count);
  decode_colors(packing, entries, indexed.palette);
  const std::vector<Rgba> before = indexed.palette;
  std::ranges::transform(values, indexed.bytes().begin(),
                         [&](std::uint8_t value) { return static_cast<std::uint8_t>(value - access.first); });

  const auto rounded = [&](Rgba color) {
    std::array<std::uint8_t, 2> word{};
    encode_color(packing, color, word);
    return color;
  };
  const bool exact = patch_indices(indexed, {~std::bitset<256>() >> (256 - access.writable), rounded}, level);

  std::ranges::transform(indexed.bytes(), values.begin(),
                         [&](std::uint8_t index) { return static_cast<std::uint8_t>(index + access.first); });
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (indexed.palette[i] != before[i]) {
      encode_color(packing, indexed.palette[i], entries.subspan(2 * i, 2));
    }
  }
  return exact;
}

}  // namespace

TexelLosses patch_texels(TexelLayout& layout, std::span<std::uint8_t> data, PaletteAccess access, EditedPixels& level) {
  const PixelFormat& packing = layout.packing();
  TexelLosses losses;
  for (std::size_t i = 0; i < level.changed.size(); ++i) {
    if (level.changed[i] == 0) {
      continue;
    }
    Rgba& color = level.pixels.colors()[i];
    losses.color |= packing.red == packing.green && !is_grey(color);
    if (layout.format.kind == TexelFormat::intensity) {
      const std::uint8_t intensity = color.a == 0 ? 0 : luma(color);
      losses.alpha |= color.a != 255 && color.a != intensity;
      color = {intensity, intensity, intensity, intensity};
    }
  }
  Buffer values = unpacked_values(layout, data);
  if (layout.format.kind == TexelFormat::color_index) {
    losses.entries = !patch_color_indices(layout, values, access, level);
  } else {
    patch_colors(packing, values, level);
  }
  store_values(layout, values, level.changed, data);
  return losses;
}

}  // namespace ripkit::n64
