#pragma once

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

#include "render/mipmap.hpp"

namespace ripkit {

/// Pixels are shaded in runs along a row. Perspective is exact at the two ends of a run, and linear in between.
inline constexpr int longest_run = 16;
using RunColors = std::array<Rgba, longest_run>;

/// A triangle at one pixel.
struct Fragment {
  /// Linear. It holds the light, the vertex colour and the material's own.
  glm::vec4 color;
  glm::vec2 uv;
  /// The area of the pixel in UV space.
  float footprint;
};

/// A material with its textures at hand.
struct Surface {
  const Material& material;
  const Mipmap* base = nullptr;
  const Mipmap* emissive = nullptr;

  /// The `count` pixels from `first` to `last`. Alpha is 255 unless the material blends, and 0 where it is cut out.
  RunColors shade(const Fragment& first, const Fragment& last, int count) const;
};

/// How bright a surface is that faces `normal`.
inline float brightness(glm::vec3 normal, glm::vec3 light) {
  return 0.32F + 0.1F * normal.y + 0.68F * std::max(glm::dot(normal, light), 0.F);
}

}  // namespace ripkit
