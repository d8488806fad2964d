#pragma once

#include "base/reader.hpp"
#include "base/round_up.hpp"
#include "ripkit/image.hpp"

namespace ripkit::ps2 {

/// The alpha that the console takes as opaque.
inline constexpr std::uint8_t opaque_alpha = 0x80;

/// The swizzle of 4-bit and 8-bit indices: their order in video memory, when that is read back as 32-bit cells.
struct Swizzle {
  /// Bits per pixel.
  unsigned depth;
  glm::uvec2 size;

  /// The pixels that are shuffled among themselves. A smaller image cannot be swizzled.
  glm::uvec2 pattern() const { return depth == 4 ? glm::uvec2(32, 16) : glm::uvec2(16, 4); }

  /// Whether the image is made of whole patterns, or at 4 bits of whole pages if it needs more than one.
  bool fits() const {
    const auto step = [&](int axis) { return depth == 4 && size[axis] > page_side ? page_side : pattern()[axis]; };
    return size.x % step(0) == 0 && size.y % step(1) == 0;
  }

  /// How many pixels are stored before this one. The image must fit.
  std::uint32_t operator()(std::uint32_t x, std::uint32_t y) const {
    const std::uint32_t column = (x + 4 * bits(y ^ y >> 1U, 1, 1)) % 8;
    if (depth == 8) {
      const std::uint32_t cell = (y / 4 * 2 + y % 2) * (size.x / 2) + x / 16 * 8 + column;
      return 4 * cell + 2 * bits(x, 3, 1) + bits(y, 1, 1);
    }
    const glm::uvec2 page(std::min(size.x, page_side), std::min(size.y, page_side));
    const std::uint32_t cells_per_row = (size.x + page_side - 1) / page_side * page.y / 2;
    const std::uint32_t u = x / page_side * page.y / 2 + 8 * bits(y, 4, 3) + column;
    const std::uint32_t v = y / page_side * page.x / 4 + 8 * bits(x, 5, 2) + 2 * bits(y, 2, 2) + y % 2;
    return 8 * (v * cells_per_row + u) + 2 * bits(x, 3, 2) + bits(y, 1, 1);
  }

  static constexpr std::uint32_t page_side = 128;
};

/// GST compression: each index is the sum of a base, which a block of pixels two rows high shares, and a small detail.
struct Gst {
  unsigned block_width;
  unsigned detail_bits;

  std::uint64_t bases_per_row(std::uint32_t width) const { return (width + block_width - 1) / block_width; }
  std::uint64_t bases_size(glm::uvec2 size) const { return round_up(bases_per_row(size.x) * ((size.y + 1) / 2), 16); }
  std::uint64_t details_size(glm::uvec2 size) const { return (std::uint64_t{size.x} * size.y * detail_bits + 7) / 8; }

  Pixels decode(Reader data, glm::uvec2 size) const {
    const Bytes bases = data.bytes(bases_size(size));
    const Bytes details = data.bytes(details_size(size));
    const std::size_t stride = bases_per_row(size.x);
    Pixels pixels(size.x, size.y, Pixels::Layout::indexed);
    for (std::size_t y = 0, i = 0; y < size.y; ++y) {
      for (std::size_t x = 0; x < size.x; ++x, ++i) {
        const std::uint32_t detail = bits(details[i * detail_bits / 8], i * detail_bits % 8, detail_bits);
        pixels.bytes()[i] = static_cast<std::uint8_t>(bases[y / 2 * stride + x / block_width] + detail);
      }
    }
    return pixels;
  }
};

/// The console keeps a palette with bits 3 and 4 of each index exchanged.
constexpr std::size_t palette_slot(std::size_t index) {
  return (index & ~std::size_t{24}) | (index & 8U) << 1U | (index & 16U) >> 1U;
}

inline std::vector<Rgba> unswizzle_palette(std::span<const Rgba> slots) {
  std::vector<Rgba> colors(round_up(slots.size(), 32));
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    colors[palette_slot(slot)] = slots[slot];
  }
  return colors;
}

}  // namespace ripkit::ps2
