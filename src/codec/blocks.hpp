#pragma once

#include "ripkit/edit.hpp"

namespace ripkit {

/// BC1 to BC3 are also known as DXT1, DXT3 and DXT5. BC4 decodes as grey, and BC5 as red and green.
enum class BlockFormat { bc1, bc2, bc3, bc4, bc5, bc7 };

/// The bytes that an image of this size takes, in whole 4 x 4 blocks.
std::uint64_t block_data_size(BlockFormat format, std::uint32_t width, std::uint32_t height);

/// Throws if `data` is too short.
Pixels decode_blocks(BlockFormat format, Bytes data, std::uint32_t width, std::uint32_t height);

/// Encodes again each block of `data` that has a changed pixel, and sets its pixels to what they then decode to.
/// Throws for BC7.
void patch_blocks(BlockFormat format, std::span<std::uint8_t> data, EditedPixels& level);

}  // namespace ripkit
