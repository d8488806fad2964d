#pragma once

#include "base/reader.hpp"

namespace ripkit::gamecube {

/// In pixels of `depth` bits. CMPR counts as 4.
inline glm::uvec2 tile_size(unsigned depth) { return {depth <= 8 ? 8 : 4, depth == 4 ? 8 : 4}; }

/// CMPR is DXT1 in tiles of four blocks, with big-endian colours and the leftmost code of a row in the top bits.
inline Buffer standard_blocks(const Reader& data, glm::uvec2 size) {
  const auto mirrored = [](std::uint8_t row) {
    return static_cast<std::uint8_t>(row >> 6U | (row >> 2U & 0x0CU) | (row << 2U & 0x30U) | row << 6U);
  };
  Buffer blocks;
  blocks.reserve(data.size());
  for (std::size_t y = 0; y * 4 < size.y; ++y) {
    for (std::size_t x = 0; x * 4 < size.x; ++x) {
      const std::size_t tile = y / 2 * ((size.x + 7) / 8) + x / 2;
      const Bytes block = data.at(8 * (4 * tile + y % 2 * 2 + x % 2)).bytes(8);
      blocks.append_range(std::array{block[1], block[0], block[3], block[2], mirrored(block[4]), mirrored(block[5]),
                                     mirrored(block[6]), mirrored(block[7])});
    }
  }
  return blocks;
}

/// 32-bit colours are stored in two planes. Appends them to `words` as A, R, G, B.
inline void join_planes(Reader alpha_red, Reader green_blue, Buffer& words) {
  while (!alpha_red.at_end()) {
    words.append_range(alpha_red.bytes(2));
    words.append_range(green_blue.bytes(2));
  }
}

}  // namespace ripkit::gamecube
