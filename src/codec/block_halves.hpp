#pragma once

#include <array>

#include "base/reader.hpp"
#include "codec/packed_pixels.hpp"

// The 64-bit words that BC1 to BC5 blocks are made of. Each starts with two end points, which give a small palette,
// and goes on with an index into it for each of the sixteen pixels.
namespace ripkit {

inline constexpr std::uint32_t full_alpha = 0xFF000000;

/// Each colour is an Rgba as one word. With `cutout`, as in BC1, the order of the end points may choose three colours
/// and transparent black; alpha is 0 without it.
inline std::array<std::uint32_t, 4> color_palette(std::uint64_t word, bool cutout) {
  const auto unpack = [](std::uint32_t color) {
    return glm::uvec3(widen(bits(color, 11, 5), 5), widen(bits(color, 5, 6), 6), widen(bits(color, 0, 5), 5));
  };
  const auto pack = [&](glm::uvec3 color) {
    return color.r | color.g << 8U | color.b << 16U | (cutout ? full_alpha : 0);
  };
  const glm::uvec3 a = unpack(bits(word, 0, 16));
  const glm::uvec3 b = unpack(bits(word, 16, 16));
  const bool four = !cutout || bits(word, 0, 16) > bits(word, 16, 16);
  return {pack(a), pack(b), four ? pack((a + a + b) / 3U) : pack((a + b) / 2U), four ? pack((a + b + b) / 3U) : 0};
}

/// Of a single channel: the alpha of BC3, or either half of BC5.
inline std::array<std::uint32_t, 8> channel_palette(std::uint64_t word) {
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
  return levels;
}

}  // namespace ripkit
