#pragma once

#include "codec/png_file.hpp"

// The pixels of a PNG. stb_image's filters work a byte at a time, and take over twice as long.
namespace ripkit {

/// What decoding takes from the chunks.
struct PngChunks {
  PngHeader header;
  Bytes palette;
  Bytes transparency;
  std::vector<Bytes> data;
};

/// Throws unless the rows inflate to their size, and each has a filter that exists.
void check_png_rows(const PngChunks& png);

/// As RGBA. Throws likewise.
Pixels decode_png_rows(const PngChunks& png);

}  // namespace ripkit
