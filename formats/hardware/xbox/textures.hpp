#pragma once

#include "base/reader.hpp"

namespace ripkit::xbox {

/// Morton order interleaves the bits of x and y. The bits that only the longer side has come on top.
/// Gives a function of x and y that tells how many pixels are stored before that one. Both sides are powers of two.
inline auto morton_order(glm::uvec2 size) {
  const unsigned shared_bits = std::countr_zero(std::min(size.x, size.y));
  const auto spread = [&](std::uint32_t side, unsigned first_bit) {
    std::vector<std::uint32_t> numbers(side);
    for (std::uint32_t i = 0; i < side; ++i) {
      numbers[i] = i >> shared_bits << 2 * shared_bits;
      for (unsigned bit = 0; bit < shared_bits; ++bit) {
        numbers[i] |= bits(i, bit, 1) << (2 * bit + first_bit);
      }
    }
    return numbers;
  };
  return [xs = spread(size.x, 0), ys = spread(size.y, 1)](std::uint32_t x, std::uint32_t y) { return xs[x] | ys[y]; };
}

}  // namespace ripkit::xbox
