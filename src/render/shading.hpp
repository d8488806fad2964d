#pragma once

#include "render/mipmap.hpp"

namespace ripkit {

/// A material with its textures at hand.
struct Surface {
  const Material& material;
  const Mipmap* base = nullptr;
  const Mipmap* emissive = nullptr;

  /// `color` is linear, and holds the light, the vertex colour and the material's own.
  /// Alpha is 255 unless the material blends, and 0 where it is cut out.
  Rgba shade(glm::vec4 color, glm::vec2 uv, float footprint) const;
};

/// How bright a surface is that faces `normal`.
float brightness(glm::vec3 normal, glm::vec3 light);

}  // namespace ripkit
