#include "render/shading.hpp"

#include "base/color.hpp"
#include "model/paint.hpp"
#include "render/packed_color.hpp"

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

  Rgba encode(glm::vec4 color) const {
    const auto channel = [&](float linear) { return srgb_[static_cast<int>(unit(linear) * steps)]; };
    return {channel(color.r), channel(color.g), channel(color.b), static_cast<std::uint8_t>(unit(color.a) * 255.99F)};
  }

 private:
  static constexpr int steps = 4095;

  /// NaN gives 0.
  static float unit(float value) { return std::max(0.F, std::min(value, 1.F)); }

  std::array<float, 256> linear_{};
  std::array<std::uint8_t, steps + 1> srgb_{};
};

const Gamma& gamma_tables() {
  static const Gamma tables;
  return tables;
}

RunColors gradient(glm::vec4 first, glm::vec4 last, int count) {
  const Gamma& tables = gamma_tables();
  const Rgba from = tables.encode(first);
  const Rgba to = count > 1 ? tables.encode(last) : from;
  RunColors colors;
  colors.fill(from);
  if (from != to) {
    // With 8 bits of fraction. A channel that falls borrows from its neighbour in the step, and pays back in the sum.
    const PackedColor step = (spread(to) - spread(from)) * (256U / (count - 1));
    PackedColor sum = spread(from) << 8U;
    for (Rgba& color : std::span(colors).first(count)) {
      color = gather(sum >> 8U);
      sum += step;
    }
  }
  return colors;
}

/// sRGB is nearly a power of linear light, so a product may be taken in either.
void multiply(RunColors& colors, const RunColors& factors) {
  using Channels = std::array<std::uint8_t, sizeof(RunColors)>;
  auto channels = std::bit_cast<Channels>(colors);
  const auto weights = std::bit_cast<Channels>(factors);
  for (std::size_t i = 0; i < channels.size(); ++i) {
    channels[i] = mix_bytes(channels[i], 0, weights[i]);
  }
  colors = std::bit_cast<RunColors>(channels);
}

}  // namespace

RunColors Surface::shade(const Fragment& first, const Fragment& last, int count) const {
  const auto texels_of = [&](const Mipmap& mipmap, const Texture& texture) {
    RunColors texels{};
    mipmap.sample(first.uv, last.uv, (first.footprint + last.footprint) / 2, texture.sampler,
                  std::span(texels).first(count));
    return texels;
  };
  RunColors colors = gradient(first.color, last.color, count);
  if (base != nullptr) {
    multiply(colors, texels_of(*base, *material.base_texture));
  }
  if (!material.unlit && material.emissive != glm::vec3(0) && (emissive != nullptr || !material.emissive_texture)) {
    const Gamma& tables = gamma_tables();
    const RunColors texels = emissive != nullptr ? texels_of(*emissive, *material.emissive_texture) : RunColors{};
    for (int i = 0; i < count; ++i) {
      const glm::vec4 pattern = emissive != nullptr ? tables.decode(texels[i]) : glm::vec4(1);
      colors[i] = tables.encode(tables.decode(colors[i]) + glm::vec4(material.emissive, 0) * pattern);
    }
  }
  if (material.alpha_mode == AlphaMode::opaque) {
    for (Rgba& color : colors) {
      color.a = 255;
    }
  } else if (material.alpha_mode == AlphaMode::mask) {
    const float cutoff = material.alpha_cutoff * 255;
    for (Rgba& color : colors) {
      color.a = color.a < cutoff ? 0 : 255;
    }
  }
  return colors;
}

}  // namespace ripkit
