#include "codec/blocks.hpp"

#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "base/reader.hpp"
#include "codec/bc7.hpp"
#include "codec/block_encoder.hpp"
#include "codec/block_halves.hpp"
#include "codec/changed_pixels.hpp"

namespace ripkit {
namespace {

/// Sixteen pixels, each an Rgba as one word.
using Block = std::array<std::uint32_t, 16>;

constexpr std::size_t block_size(BlockFormat format) {
  return format == BlockFormat::bc1 || format == BlockFormat::bc4 ? 8 : 16;
}

template <bool Cutout>
Block decode_color(std::uint64_t word) {
  const std::array<std::uint32_t, 4> colors = color_palette(word, Cutout);
  Block block;
  for (unsigned i = 0; i < 16; ++i) {
    block[i] = colors[bits(word, 32 + 2 * i, 2)];
  }
  return block;
}

/// Adds one interpolated channel to `block`; `spread` has a 1 in each byte that takes it.
void add_channel(Block& block, std::uint64_t word, std::uint32_t spread) {
  const std::array<std::uint32_t, 8> levels = channel_palette(word);
  for (unsigned i = 0; i < 16; ++i) {
    block[i] |= levels[bits(word, 16 + 3 * i, 3)] * spread;
  }
}

template <BlockFormat Format>
Block decode_block(Reader& data) {
  const std::uint64_t first = data.u64();
  Block block;
  if constexpr (Format == BlockFormat::bc1) {
    block = decode_color<true>(first);
  } else if constexpr (Format == BlockFormat::bc2) {
    block = decode_color<false>(data.u64());
    for (unsigned i = 0; i < 16; ++i) {
      block[i] |= bits(first, 4 * i, 4) * 0x11000000;
    }
  } else if constexpr (Format == BlockFormat::bc3) {
    block = decode_color<false>(data.u64());
    add_channel(block, first, 0x01000000);
  } else if constexpr (Format == BlockFormat::bc4) {
    block.fill(full_alpha);
    add_channel(block, first, 0x010101);
  } else if constexpr (Format == BlockFormat::bc7) {
    block = decode_bc7_block(first, data.u64());
  } else {
    block.fill(full_alpha);
    add_channel(block, first, 0x01);
    add_channel(block, data.u64(), 0x0100);
  }
  return block;
}

template <BlockFormat Format>
void decode_rows(Reader data, Pixels& pixels, std::size_t first, std::size_t height) {
  const std::size_t width = pixels.width();
  Rgba* const colors = &pixels.colors()[first * width];
  for (std::size_t top = 0; top < height; top += 4) {
    for (std::size_t left = 0; left < width; left += 4) {
      const Block block = decode_block<Format>(data);
      const auto copy_rows = [&](std::size_t rows, std::size_t columns) {
        for (std::size_t y = 0; y < rows; ++y) {
          std::memcpy(colors + (top + y) * width + left, &block[4 * y], columns * sizeof(Rgba));
        }
      };
      // Constant sizes turn the usual case into four moves.
      if (top + 4 <= height && left + 4 <= width) {
        copy_rows(4, 4);
      } else {
        copy_rows(std::min<std::size_t>(4, height - top), std::min<std::size_t>(4, width - left));
      }
    }
  }
}

std::array<Rgba, 16> colors_of_block(BlockFormat format, Bytes block) {
  using enum BlockFormat;
  constexpr std::array decoders{decode_block<bc1>, decode_block<bc2>, decode_block<bc3>, decode_block<bc4>,
                                decode_block<bc5>};
  Reader data(block);
  return std::bit_cast<std::array<Rgba, 16>>(decoders.at(std::to_underlying(format))(data));
}

void patch_block(BlockFormat format, std::span<std::uint8_t> block, EditedPixels& level, std::size_t left,
                 std::size_t top) {
  // A pixel that was left alone should be the last to change.
  constexpr int edited_weight = 8;
  constexpr int unedited_weight = 16;
  const std::span<Rgba> colors = level.pixels.colors();
  const std::size_t width = level.pixels.width();
  const auto for_each_pixel = [&](auto visit) {
    for (std::size_t y = 0; y < 4 && top + y < level.pixels.height(); ++y) {
      for (std::size_t x = 0; x < 4 && left + x < width; ++x) {
        visit(4 * y + x, (top + y) * width + left + x);
      }
    }
  };
  const std::array<Rgba, 16> before = colors_of_block(format, block);
  BlockEdit edit{before, before};
  for_each_pixel([&](std::size_t i, std::size_t at) {
    edit.wanted[i] = colors[at];
    edit.weights[i] = level.changed[at] != 0 ? edited_weight : unedited_weight;
  });
  if (edit.wanted != before) {
    encode_block(format, edit, block);
    const std::array<Rgba, 16> after = colors_of_block(format, block);
    for_each_pixel([&](std::size_t i, std::size_t at) { colors[at] = after[i]; });
  }
}

}  // namespace

std::uint64_t block_data_size(BlockFormat format, std::uint32_t width, std::uint32_t height) {
  return (std::uint64_t{width} + 3) / 4 * ((std::uint64_t{height} + 3) / 4) * block_size(format);
}

Pixels decode_blocks(BlockFormat format, Bytes data, std::uint32_t width, std::uint32_t height) {
  constexpr std::array decoders{decode_rows<BlockFormat::bc1>, decode_rows<BlockFormat::bc2>,
                                decode_rows<BlockFormat::bc3>, decode_rows<BlockFormat::bc4>,
                                decode_rows<BlockFormat::bc5>, decode_rows<BlockFormat::bc7>};
  const Reader blocks = Reader(data).take(block_data_size(format, width, height), "compressed pixels");
  Pixels pixels(width, height);
  constexpr std::uint32_t band = 256;
  parallel_for((height + band - 1) / band, [&](std::size_t i) {
    const auto first = static_cast<std::uint32_t>(i) * band;
    decoders.at(std::to_underlying(format))(blocks.at(block_data_size(format, width, first)), pixels, first,
                                            std::min(band, height - first));
  });
  return pixels;
}

void patch_blocks(BlockFormat format, std::span<std::uint8_t> data, EditedPixels& level) {
  if (format == BlockFormat::bc7) {
    fail(Code::unsupported, "ripkit does not encode BC7");
  }
  const std::size_t width = level.pixels.width();
  const std::size_t height = level.pixels.height();
  Reader(data).skip(block_data_size(format, level.pixels.width(), level.pixels.height()), "compressed pixels");
  const std::size_t columns = (width + 3) / 4;
  std::vector<std::size_t> touched;
  for (std::size_t top = 0; top < height; top += 4) {
    std::vector<bool> seen(columns);
    for (std::size_t y = top; y < std::min(top + 4, height); ++y) {
      for_each_changed(Bytes(level.changed).subspan(y * width, width), [&](std::size_t x) {
        if (!seen[x / 4]) {
          seen[x / 4] = true;
          touched.push_back(top / 4 * columns + x / 4);
        }
      });
    }
  }
  constexpr std::size_t blocks_worth_a_thread = 256;
  parallel_in_batches(
      touched.size(), blocks_worth_a_thread, [](std::size_t /*i*/) { return 1UZ; },
      [&](std::size_t i) {
        const std::size_t block = touched[i];
        patch_block(format, data.subspan(block * block_size(format), block_size(format)), level, block % columns * 4,
                    block / columns * 4);
      });
}

}  // namespace ripkit
