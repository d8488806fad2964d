#include "model/paint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/color.hpp"
#include "model/pixels.hpp"

namespace ripkit {

std::string hex_of(Rgb color) { return fmt::format("{:02x}{:02x}{:02x}", color[0], color[1], color[2]); }

glm::vec4 linear_of(Rgb color, float alpha) {
  return {to_linear(glm::vec3(color[0], color[1], color[2]) / 255.F), alpha};
}

Pixels laid_over(Pixels overlay, Rgb paint) {
  // With a weight and a paint for each byte, the loop that mixes has no channels to shuffle. Alpha is all paint.
  constexpr std::size_t strip_length = 256;
  std::array<Rgba, strip_length> paints{};
  paints.fill({paint[0], paint[1], paint[2], 255});
  std::array<std::uint32_t, strip_length> alphas{};
  const Bytes under = bytes_of(paints);
  const Bytes weights = bytes_of(alphas);
  for (std::size_t start = 0; start < overlay.count(); start += strip_length) {
    const std::span colors = overlay.colors().subspan(start, std::min(strip_length, overlay.count() - start));
    std::ranges::transform(colors, alphas.begin(),
                           [](Rgba color) { return (std::bit_cast<std::uint32_t>(color) >> 24U) * 0x010101; });
    const std::span bytes = overlay.bytes().subspan(start * sizeof(Rgba), colors.size_bytes());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = mix_bytes(bytes[i], under[i], weights[i]);
    }
  }
  return overlay;
}

bool lets_paint_through(const std::function<Pixels()>& decode) try {
  return !is_opaque(decode().colors());
} catch (const Error&) {
  return false;
}

void report_paint(bool shows, std::string_view why_not, Diagnostics& diagnostics) {
  if (shows) {
    diagnostics.mark_applied("--paint");
  } else {
    diagnostics.note(Code::no_effect, fmt::format("--paint has no effect: {}", why_not));
  }
}

}  // namespace ripkit
