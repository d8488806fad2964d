#pragma once

#include <glm/vec4.hpp>

#include "ripkit/image.hpp"
#include "ripkit/options.hpp"

namespace ripkit {

/// "ff8000", for the names of images.
std::string hex_of(Rgb color);

glm::vec4 linear_of(Rgb color, float alpha = 1);

/// `weight` parts of `a` to 255 - `weight` of `b`, rounded. In 16 bits, so that loops of it vectorise well.
constexpr std::uint8_t mix_bytes(std::uint8_t a, std::uint8_t b, std::uint8_t weight) {
  const auto sum = static_cast<std::uint16_t>(a * weight + b * (255 - weight) + 128);
  return static_cast<std::uint8_t>(static_cast<std::uint16_t>(sum + (sum >> 8U)) >> 8U);
}

/// Makes RGBA pixels opaque, with `paint` showing wherever they were not.
Pixels laid_over(Pixels overlay, Rgb paint);

}  // namespace ripkit
