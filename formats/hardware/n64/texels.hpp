#pragma once

#include <compare>

#include "base/reader.hpp"
#include "codec/packed_pixels.hpp"

namespace ripkit::n64 {

inline constexpr std::size_t texture_memory_bytes = 4096;

struct TexelFormat {
  enum Kind : std::uint8_t { rgba = 0, color_index = 2, intensity_alpha = 3, intensity = 4 };

  std::uint32_t kind = rgba;
  /// 0 to 3, for 4 to 32 bits.
  std::uint32_t size = 0;

  /// Whether it is one of the nine that the hardware can sample.
  bool exists() const;
  /// "RGBA16", "CI4".
  std::string name() const;
  std::size_t bytes_for(std::size_t texels) const { return ((texels << size) + 1) / 2; }
  auto operator<=>(const TexelFormat&) const = default;
};

/// G_SETTIMG and G_SETTILE keep it in the same bits.
constexpr TexelFormat texel_format_in(std::uint32_t w0) { return {bits(w0, 21, 3), bits(w0, 19, 2)}; }

/// How an image is laid out in memory.
struct TexelLayout {
  TexelFormat format;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// Bytes from one row to the next.
  std::size_t stride = 0;
  /// Odd rows have the halves of their words exchanged, as in texture memory.
  bool interleaved = false;
  /// For colour indices: 16-bit entries, which are RGBA16 unless `grey_palette` makes them IA16.
  Buffer palette;
  bool grey_palette = false;

  /// That of the texels or, for colour indices, of the palette. Texels of 4 bits are the low half of a byte.
  const PixelFormat& packing() const;
  /// Where byte `x` of row `y` lies.
  std::size_t offset_of(std::size_t x, std::size_t y) const;
  /// No texel lies past this many bytes.
  std::size_t size_in_bytes() const;
  auto operator<=>(const TexelLayout&) const = default;
};

/// The rows without padding or interleaving. What lies past the end of `data` reads as zeros.
Buffer packed_rows(const TexelLayout& layout, Bytes data);

/// Formats of 4 and 8 bits come out indexed. What lies past the end of `data` reads as zeros.
Pixels decode_texels(const TexelLayout& layout, Bytes data);

}  // namespace ripkit::n64
