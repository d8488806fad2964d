#pragma once

#include "ripkit/image.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

inline constexpr std::string_view png_magic = "\x89PNG\r\n\x1A\n";

struct PngHeader {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint8_t depth = 0;
  std::uint8_t color_type = 0;
  bool interlaced = false;

  bool is_paletted() const { return color_type == 3; }
  bool has_alpha_channel() const { return (color_type & 4U) != 0; }
  unsigned channels() const { return ((color_type & 3U) == 2 ? 3 : 1) + (has_alpha_channel() ? 1 : 0); }
};

PngHeader read_png_header(Bytes start);

/// Whether there is an alpha channel or a tRNS chunk. Reads no further than the start of the pixels.
bool png_has_alpha(const Source& source, const Blob& start);

/// Throws unless a decoder can read the file. The rows are inflated, but not unfiltered.
void check_png(Bytes file);

/// As RGBA. An index past the end of the palette is opaque black.
Pixels decode_png(Bytes file);

}  // namespace ripkit
