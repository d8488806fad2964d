#pragma once

#include <bit>

#include "ripkit/edit.hpp"

namespace ripkit {

/// A pixel that is one word of 1 to 4 bytes, and the bits that each channel has in it. Without alpha bits it is opaque.
struct PixelFormat {
  unsigned bytes;
  std::uint32_t red, green, blue, alpha;
  std::endian order = std::endian::little;
  bool operator==(const PixelFormat&) const = default;
};

/// Named from the word's top bit down.
namespace pixel_formats {
inline constexpr PixelFormat argb8888{4, 0xFF0000, 0xFF00, 0xFF, 0xFF000000};
inline constexpr PixelFormat xrgb8888{4, 0xFF0000, 0xFF00, 0xFF, 0};
inline constexpr PixelFormat abgr8888{4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000};
inline constexpr PixelFormat rgb888{3, 0xFF0000, 0xFF00, 0xFF, 0};
inline constexpr PixelFormat bgr888{3, 0xFF, 0xFF00, 0xFF0000, 0};
inline constexpr PixelFormat rgb565{2, 0xF800, 0x07E0, 0x001F, 0};
inline constexpr PixelFormat argb1555{2, 0x7C00, 0x03E0, 0x001F, 0x8000};
inline constexpr PixelFormat argb4444{2, 0x0F00, 0x00F0, 0x000F, 0xF000};
}  // namespace pixel_formats

/// A value of 1 to 8 bits as 8, by repeating its bits, so that white stays white.
constexpr std::uint8_t widen(unsigned value, unsigned bit_count) {
  unsigned wide = value << (8 - bit_count);
  for (unsigned filled = bit_count; filled < 8; filled *= 2) {
    wide |= wide >> filled;
  }
  return static_cast<std::uint8_t>(wide);
}

/// The grey that stands for a colour, by the weights of BT.601. A grey stands for itself.
constexpr std::uint8_t luma(Rgba color) {
  return static_cast<std::uint8_t>((77 * color.r + 150 * color.g + 29 * color.b + 128) / 256);
}

/// Fills `colors` from the start of `data`. Throws if that is too short.
void decode_colors(const PixelFormat& format, Bytes data, std::span<Rgba> colors);

/// The inverse, for the changed pixels of `level` only, which are set to what they then decode to. Bits that belong to
/// no channel stay.
void patch_colors(const PixelFormat& format, std::span<std::uint8_t> data, EditedPixels& level);

/// Rows without padding.
Pixels decode_pixels(const PixelFormat& format, Bytes data, std::uint32_t width, std::uint32_t height);

enum class IndexFormat { bytes, high_nibble_first, low_nibble_first };

/// Palette indices, in rows of whole bytes. The caller adds the palette.
Pixels decode_indices(IndexFormat format, Bytes data, std::uint32_t width, std::uint32_t height);

}  // namespace ripkit
