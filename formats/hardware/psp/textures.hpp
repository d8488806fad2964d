#pragma once

#include "base/reader.hpp"
#include "codec/blocks.hpp"

namespace ripkit::psp {

/// In bytes.
inline constexpr unsigned row_alignment = 16;

/// In pixels of `depth` bits. A swizzled image is stored in tiles of 16 bytes by 8 rows.
inline glm::uvec2 tile_size(unsigned depth) { return {8 * row_alignment / depth, 8}; }

/// The PSP stores a DXT block as codes, colours and then alpha, which is the reverse of the usual order.
inline Buffer standard_blocks(BlockFormat format, Reader data) {
  Buffer blocks;
  blocks.reserve(data.size());
  while (!data.at_end()) {
    const Bytes codes = data.bytes(4);
    const Bytes colors = data.bytes(4);
    if (format == BlockFormat::bc2) {
      blocks.append_range(data.bytes(8));
    } else if (format == BlockFormat::bc3) {
      const Bytes alpha_codes = data.bytes(6);
      blocks.append_range(data.bytes(2));
      blocks.append_range(alpha_codes);
    }
    blocks.append_range(colors);
    blocks.append_range(codes);
  }
  return blocks;
}

}  // namespace ripkit::psp
