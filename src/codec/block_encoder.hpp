#pragma once

#include <array>

#include "codec/blocks.hpp"

namespace ripkit {

/// What one block is to show, and what it shows now.
struct BlockEdit {
  std::array<Rgba, 16> wanted{};
  std::array<Rgba, 16> stored{};
  /// How much an error in each pixel counts, up to 16. It is 0 outside the picture.
  std::array<int, 16> weights{};
};

/// Changes a BC1 to BC5 block. A half of it whose channels are as wanted keeps its bytes.
void encode_block(BlockFormat format, BlockEdit edit, std::span<std::uint8_t> block);

}  // namespace ripkit
