#include "render/camera.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "model/view_hints.hpp"
#include "render/survey.hpp"

namespace ripkit {
namespace {

constexpr glm::vec3 up{0, 1, 0};
constexpr float eye_height = 1.2F;

struct EyePose {
  /// Right, up and back.
  glm::mat3 axes;
  /// Along those axes.
  glm::vec3 position;
  /// The tangent of half the vertical field of view.
  float slope;
  float near_plane;
};

glm::mat3 axes_from(glm::vec3 back, glm::vec3 upward) {
  back = unit_or(back, {0, 0, 1});
  const glm::vec3 right = unit_or(glm::cross(upward, back), {1, 0, 0});
  return {right, glm::cross(back, right), back};
}

/// For a model that faces +Z.
glm::vec3 direction_to_viewer(Angle angle, const Box& box) {
  // A landscape shows best from high up, and an object from nearer its own level.
  const glm::vec3 size = box.max - box.min;
  const float height = std::min(size.x, size.z) > 2.5F * size.y || std::min(size.x, size.z) > 10 ? 1.3F : 0.5F;
  switch (angle) {
    case Angle::front:
      return {0, 0, 1};
    case Angle::back:
      return {0, 0, -1};
    case Angle::side:
      return {1, 0, 0};
    case Angle::top:
      return up;
    case Angle::rear_corner:
      return {-1, height, -1.1F};
    default:
      return {1, height, 1.1F};
  }
}

/// Comes as near to the vertices in `bulk` as the four sides of the picture allow.
EyePose framing(std::span<const Draw> draws, const Box& bulk, Angle angle, float aspect) {
  constexpr float margin = 0.94F;
  const glm::mat3 axes = axes_from(direction_to_viewer(angle, bulk), angle == Angle::top ? glm::vec3(0, 0, -1) : up);
  // The straight views are nearly without perspective.
  const float slope = angle == Angle::corner || angle == Angle::rear_corner ? 0.27F : 0.04F;
  const glm::vec2 slopes = margin * slope * glm::vec2(aspect, 1);
  glm::vec4 reach(-std::numeric_limits<float>::max());
  float nearest = reach.x;
  for (const Draw& draw : draws) {
    for (const glm::vec3& position : draw.primitive->positions) {
      if (const glm::vec3 in_world = draw.world * glm::vec4(position, 1); contains(bulk, in_world)) {
        const glm::vec3 point = in_world * axes;
        const glm::vec2 cone = slopes * point.z;
        reach = glm::max(reach, glm::vec4(cone + glm::vec2(point), cone - glm::vec2(point)));
        nearest = std::max(nearest, point.z);
      }
    }
  }
  const glm::vec2 centre = (glm::vec2(reach.x, reach.y) - glm::vec2(reach.z, reach.w)) / 2.F;
  const glm::vec2 distances = (glm::vec2(reach.x, reach.y) + glm::vec2(reach.z, reach.w)) / (2.F * slopes);
  const float distance = std::max(distances.x, distances.y);
  return {axes, {centre, distance}, slope, std::max((distance - nearest) / 2, 1e-6F)};
}

glm::vec3 eye_above(const glm::mat4& spawn) { return glm::vec3(spawn[3]) + eye_height * up; }

EyePose pose_at_spawn(const glm::mat4& spawn) {
  const glm::mat3 axes = axes_from(-glm::vec3(spawn[2]), up);
  return {axes, eye_above(spawn) * axes, 0.58F, 0.05F};
}

EyePose pose_of_camera(const glm::mat4& world, const Camera& camera) {
  const glm::mat3 axes = axes_from(world[2], world[1]);
  return {axes, glm::vec3(world[3]) * axes, std::tan(camera.vertical_fov / 2), camera.near_plane};
}

}  // namespace

std::string_view name_of(Angle angle) {
  constexpr std::array<std::string_view, 8> names{"corner", "front", "back", "side", "top", "spawn", "camera", "rear"};
  return names.at(std::to_underlying(angle));
}

Cameras::Cameras(const Scene& scene, std::span<const Draw> draws) : subjects_(std::from_range, draws) {
  std::erase_if(subjects_, [](const Draw& draw) { return has_hint(*draw.node, skybox_hint); });
  if (subjects_.empty()) {
    subjects_.assign_range(draws);
  }
  const std::vector<glm::mat4> worlds = world_matrices(scene);
  for (Index i = 0; i < worlds.size(); ++i) {
    const Node& node = scene.nodes[i];
    if (node.spawn && !spawn_) {
      spawn_ = worlds[i];
    }
    if (node.camera && !camera_) {
      camera_.emplace(worlds[i], *node.camera);
    }
    if (node.camera && has_hint(node, default_view_hint)) {
      default_angle_ = Angle::camera;
    }
  }
  if (default_angle_ == Angle::corner && spawn_ && is_indoors(subjects_, eye_above(*spawn_))) {
    default_angle_ = Angle::spawn;
  }
  bulk_ = bulk_of(subjects_, spawn_.has_value());
}

Angle Cameras::angle_for(Viewpoint viewpoint, Diagnostics& diagnostics) const {
  static_assert(std::to_underlying(Angle::camera) == std::to_underlying(Viewpoint::camera));
  const auto angle = static_cast<Angle>(viewpoint);
  if ((angle == Angle::spawn && !spawn_) || (angle == Angle::camera && !camera_)) {
    diagnostics.note(Code::default_used, "has no " + std::string(name_of(angle)) + ", so it is shown whole");
    return Angle::corner;
  }
  return angle == Angle::corner ? default_angle_ : angle;
}

std::vector<Angle> Cameras::tour(Viewpoint viewpoint, bool with_side) const {
  Diagnostics unheard;
  const Angle first = angle_for(viewpoint, unheard);
  std::vector angles{Angle::corner, Angle::rear_corner, Angle::top};
  if (spawn_ || with_side) {
    angles.insert(angles.end() - 1, spawn_ ? Angle::spawn : Angle::side);
  }
  std::erase(angles, first);
  angles.insert(angles.begin(), first);
  return angles;
}

Eye Cameras::eye(Angle angle, float aspect) const {
  const EyePose pose = angle == Angle::spawn    ? pose_at_spawn(*spawn_)
                       : angle == Angle::camera ? pose_of_camera(camera_->first, camera_->second)
                                                : framing(subjects_, bulk_, angle, aspect);
  glm::mat4 to_eye(glm::transpose(pose.axes));
  to_eye[3] = {-pose.position, 1};
  const glm::mat4 lens{
      {1 / (pose.slope * aspect), 0, 0, 0}, {0, -1 / pose.slope, 0, 0}, {0, 0, -1, -1}, {0, 0, -pose.near_plane, 0}};
  return {lens * to_eye, pose.axes * glm::normalize(glm::vec3(-0.35F, 0.65F, 0.7F))};
}

}  // namespace ripkit
