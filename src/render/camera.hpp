#pragma once

#include "model/geometry.hpp"
#include "ripkit/render.hpp"

namespace ripkit {

struct Eye {
  /// To a space where the picture is -w to w in x and y, with y down. z is the distance past the near plane.
  glm::mat4 to_clip;
  /// Towards the light, which hangs above the viewer's left shoulder.
  glm::vec3 light;
};

Eye place_eye(const Scene& scene, std::span<const Draw> draws, const View& view, Diagnostics& diagnostics);

}  // namespace ripkit
