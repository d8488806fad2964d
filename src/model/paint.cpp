#include "model/paint.hpp"

#include <fmt/core.h>

#include "base/color.hpp"

namespace ripkit {

std::string hex_of(Rgb color) { return fmt::format("{:02x}{:02x}{:02x}", color[0], color[1], color[2]); }

glm::vec4 linear_of(Rgb color, float alpha) {
  return {to_linear(glm::vec3(color[0], color[1], color[2]) / 255.F), alpha};
}

Pixels laid_over(Pixels overlay, Rgb paint) {
  for (Rgba& color : overlay.colors()) {
    color = {mix_bytes(color.r, paint[0], color.a), mix_bytes(color.g, paint[1], color.a),
             mix_bytes(color.b, paint[2], color.a), 255};
  }
  return overlay;
}

}  // namespace ripkit
