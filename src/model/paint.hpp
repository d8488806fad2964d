#pragma once

#include <functional>
#include <glm/vec4.hpp>

#include "ripkit/diagnostics.hpp"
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

/// Whether any paint would show under the RGBA pixels that `decode` gives. Damage is left for the export to report.
bool lets_paint_through(const std::function<Pixels()>& decode);

/// Records that `--paint` coloured a car, or notes why it did not.
void report_paint(bool shows, std::string_view why_not, Diagnostics& diagnostics);

}  // namespace ripkit
