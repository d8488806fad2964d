#pragma once

#include "hardware/n64/interpreter.hpp"
#include "hardware/n64/materials.hpp"

namespace ripkit::n64 {

/// Colours are gamma-encoded, from 0 to 255.
struct Lighting {
  struct Light {
    /// Towards the light, of length 1 or 0.
    glm::vec3 direction;
    glm::vec3 color;
  };

  glm::vec3 ambient;
  std::array<Light, 2> lights;
};

struct Placement {
  float metres_per_unit = 1;
  /// How far decals move off the surface beneath, in units.
  float decal_lift = 0;
};

/// Without `lighting`, the shade of lit vertices is white.
Primitive primitive_of(Batch batch, const SurfaceShading& shading, const std::optional<Lighting>& lighting,
                       Placement placement);

}  // namespace ripkit::n64
