#pragma once

#include "model/geometry.hpp"
#include "ripkit/render.hpp"

namespace ripkit {

/// Where a picture is taken from. Unlike a Viewpoint, it leaves nothing for the scene to decide.
enum class Angle { corner, front, back, side, top, spawn, camera, rear_corner };

std::string_view name_of(Angle angle);

struct Eye {
  /// To a space where the picture is -w to w in x and y, with y down. z is the distance past the near plane.
  glm::mat4 to_clip;
  /// Towards the light, which hangs above the viewer's left shoulder.
  glm::vec3 light;
};

/// The ways to look at one scene.
class Cameras {
 public:
  Cameras(const Scene& scene, std::span<const Draw> draws);

  /// Notes if the scene lacks the spawn or the camera that is asked for.
  Angle angle_for(Viewpoint viewpoint, Diagnostics& diagnostics) const;
  /// A few angles that together show the scene, starting with the one for `viewpoint`.
  std::vector<Angle> tour(Viewpoint viewpoint, bool with_side) const;
  /// `angle` comes from one of the above, or needs no spawn or camera. The scene must have something to draw.
  Eye eye(Angle angle, float aspect) const;

 private:
  /// All but the sky, unless there is nothing else.
  std::vector<Draw> subjects_;
  Box bulk_;
  /// In the world, of the first of each.
  std::optional<glm::mat4> spawn_;
  std::optional<std::pair<glm::mat4, Camera>> camera_;
  Angle default_angle_ = Angle::corner;
};

}  // namespace ripkit
