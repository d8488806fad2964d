#include "codec/blocks.hpp"

#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "base/reader.hpp"
#include "codec/bc7.hpp"
#include "codec/packed_pixels.hpp"

namespace ripkit {
namespace {

/// Sixteen pixels, each an Rgba as one word.
using Block = std::array<std::uint32_t, 16>;

constexpr std::uint32_t full_alpha = 0xFF000000;

constexpr std::size_t block_size(BlockFormat format) {
  return format == BlockFormat::bc1 || format == BlockFormat::bc4 ? 8 : 16;
}

/// With `Cutout`, the order of the end points may choose three colours and transparent black; alpha is 0 without it.
template <bool Cutout>
Block decode_color(std::uint64_t word) {
  const auto unpack = [](std::uint32_t color) {
    return glm::uvec3(widen(bits(color, 11, 5), 5), widen(bits(color, 5, 6), 6), widen(bits(color, 0, 5), 5));
  };
  const auto pack = [](glm::uvec3 color) {
    return color.r | color.g << 8U | color.b << 16U | (Cutout ? full_alpha : 0);
  };
  const glm::uvec3 a = unpack(bits(word, 0, 16));
  const glm::uvec3 b = unpack(bits(word, 16, 16));
  const bool four = !Cutout || bits(word, 0, 16) > bits(word, 16, 16);
  const std::array<std::uint32_t, 4> colors{pack(a), pack(b), four ? pack((a + a + b) / 3U) : pack((a + b) / 2U),
                                            four ? pack((a + b + b) / 3U) : 0};
  Block block;
  for (unsigned i = 0; i < 16; ++i) {
    block[i] = colors[bits(word, 32 + 2 * i, 2)];
  }
  return block;
}

/// Adds one interpolated channel to `block`; `spread` has a 1 in each byte that takes it.
void add_channel(Block& block, std::uint64_t word, std::uint32_t spread) {
  const std::uint32_t a = bits(word, 0, 8);
  const std::uint32_t b = bits(word, 8, 8);
  std::array<std::uint32_t, 8> levels{a, b, 0, 0, 0, 0, 0, 255};
  if (a > b) {
    for (unsigned k = 2; k < 8; ++k) {
      levels[k] = ((8 - k) * a + (k - 1) * b) / 7;
    }
  } else {
    for (unsigned k = 2; k < 6; ++k) {
      levels[k] = ((6 - k) * a + (k - 1) * b) / 5;
    }
  }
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

}  // namespace ripkit
