#include "render/shading.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/color.hpp"

namespace ripkit {
namespace {

class Gamma {
 public:
  Gamma() {
    for (std::size_t i = 0; i < linear_.size(); ++i) {
      linear_[i] = to_linear(static_cast<float>(i) / 255);
    }
    for (std::size_t i = 0; i < srgb_.size(); ++i) {
      srgb_[i] = static_cast<std::uint8_t>(std::lround(255 * to_srgb(unit((static_cast<float>(i) + 0.5F) / steps))));
    }
  }

  glm::vec4 decode(Rgba color) const {
    return {linear_[color.r], linear_[color.g], linear_[color.b], static_cast<float>(color.a) / 255};
  }

  std::uint8_t encode(float linear) const { return srgb_[static_cast<int>(unit(linear) * steps)]; }

  /// NaN gives 0.
  static float unit(float value) { return value > 0 ? std::min(value, 1.F) : 0; }

 private:
  static constexpr int steps = 4095;

  std::array<float, 256> linear_{};
  std::array<std::uint8_t, steps + 1> srgb_{};
};

}  // namespace

Rgba Surface::shade(glm::vec4 color, glm::vec2 uv, float footprint) const {
  static const Gamma gamma;
  if (base != nullptr) {
    color *= gamma.decode(base->sample(uv, footprint, material.base_texture->sampler));
  }
  if (material.alpha_mode == AlphaMode::mask && color.a < material.alpha_cutoff) {
    return {};
  }
  if (!material.unlit) {
    const glm::vec4 glow(material.emissive, 0);
    color += emissive == nullptr
                 ? glow * (material.emissive_texture ? 0.F : 1.F)
                 : glow * gamma.decode(emissive->sample(uv, footprint, material.emissive_texture->sampler));
  }
  const float alpha = material.alpha_mode == AlphaMode::blend ? Gamma::unit(color.a) : 1;
  return {gamma.encode(color.r), gamma.encode(color.g), gamma.encode(color.b), static_cast<std::uint8_t>(alpha * 255)};
}

float brightness(glm::vec3 normal, glm::vec3 light) {
  return 0.32F + 0.1F * normal.y + 0.72F * std::max(glm::dot(normal, light), 0.F);
}

}  // namespace ripkit
