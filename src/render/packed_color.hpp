#pragma once

#include <bit>

#include "ripkit/image.hpp"

namespace ripkit {

/// A colour with 16 bits of room for each channel, so that one sum or product serves all four.
using PackedColor = std::uint64_t;

inline PackedColor spread(Rgba color) {
  const std::uint64_t word = std::bit_cast<std::uint32_t>(color);
  return (word | word << 24U) & 0x00FF00FF00FF00FF;
}

/// Takes the low byte of each channel.
inline Rgba gather(PackedColor channels) {
  channels &= 0x00FF00FF00FF00FF;
  return std::bit_cast<Rgba>(static_cast<std::uint32_t>(channels | channels >> 24U));
}

/// `weight` is that of `b`, from 0 to 256.
inline PackedColor mix(PackedColor a, PackedColor b, std::uint32_t weight) {
  return (a * (256 - weight) + b * weight) >> 8U & 0x00FF00FF00FF00FF;
}

/// Covers `bottom` as far as `top` is opaque.
inline Rgba over(Rgba top, Rgba bottom) {
  Rgba color = gather(mix(spread(bottom), spread(top), top.a + top.a / 128U));
  color.a = 255;
  return color;
}

inline Rgba mean_of(Rgba a, Rgba b, Rgba c, Rgba d) {
  return gather((spread(a) + spread(b) + spread(c) + spread(d) + 0x0002000200020002) >> 2U);
}

}  // namespace ripkit
