#include "render/camera.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <ranges>

#include "model/view_hints.hpp"

namespace ripkit {
namespace {

constexpr glm::vec3 up{0, 1, 0};
constexpr float eye_height = 1.2F;

struct Pose {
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
glm::vec3 direction_to_viewer(Viewpoint viewpoint, const Box& box) {
  switch (viewpoint) {
    case Viewpoint::front:
      return {0, 0, 1};
    case Viewpoint::back:
      return {0, 0, -1};
    case Viewpoint::side:
      return {1, 0, 0};
    case Viewpoint::top:
      return up;
    default:
      // A landscape shows best from high up, and an object from nearer its own level.
      const glm::vec3 size = box.max - box.min;
      const bool is_landscape = std::min(size.x, size.z) > 2.5F * size.y || std::min(size.x, size.z) > 10;
      return {1, is_landscape ? 1.3F : 0.5F, 1.1F};
  }
}

/// Comes as near as the four sides of the picture allow.
Pose framing(std::span<const Draw> draws, Viewpoint viewpoint, float aspect) {
  constexpr float margin = 0.94F;
  const glm::mat3 axes =
      axes_from(direction_to_viewer(viewpoint, box_of(draws)), viewpoint == Viewpoint::top ? glm::vec3(0, 0, -1) : up);
  // The straight views are nearly without perspective.
  const float slope = viewpoint == Viewpoint::corner ? 0.27F : 0.04F;
  const glm::vec2 slopes = margin * slope * glm::vec2(aspect, 1);
  glm::vec4 reach(-std::numeric_limits<float>::max());
  float nearest = reach.x;
  for (const Draw& draw : draws) {
    const glm::mat4 to_axes = glm::mat4(glm::transpose(axes)) * draw.world;
    for (const glm::vec3& position : draw.primitive->positions) {
      const glm::vec3 point = to_axes * glm::vec4(position, 1);
      const glm::vec2 cone = slopes * point.z;
      reach = glm::max(reach, glm::vec4(cone + glm::vec2(point), cone - glm::vec2(point)));
      nearest = std::max(nearest, point.z);
    }
  }
  const glm::vec2 centre = (glm::vec2(reach.x, reach.y) - glm::vec2(reach.z, reach.w)) / 2.F;
  const glm::vec2 distances = (glm::vec2(reach.x, reach.y) + glm::vec2(reach.z, reach.w)) / (2.F * slopes);
  const float distance = std::max(distances.x, distances.y);
  return {axes, {centre, distance}, slope, std::max((distance - nearest) / 2, 1e-6F)};
}

/// All but the sky, unless there is nothing else.
std::vector<Draw> draws_to_frame(std::span<const Draw> draws) {
  const auto is_subject = [](const Draw& draw) { return !has_hint(*draw.node, skybox_hint); };
  std::vector<Draw> subjects(std::from_range, draws | std::views::filter(is_subject));
  return subjects.empty() ? std::vector<Draw>(std::from_range, draws) : subjects;
}

Viewpoint viewpoint_for(const Scene& scene, Viewpoint asked) {
  const auto is_default = [](const Node& node) { return node.camera && has_hint(node, default_view_hint); };
  return asked == Viewpoint::corner && std::ranges::any_of(scene.nodes, is_default) ? Viewpoint::camera : asked;
}

std::optional<Pose> own_pose(const Scene& scene, Viewpoint viewpoint) {
  const auto node = std::ranges::find_if(scene.nodes, [&](const Node& candidate) {
    return viewpoint == Viewpoint::spawn ? candidate.spawn : candidate.camera.has_value();
  });
  if (node == scene.nodes.end()) {
    return std::nullopt;
  }
  const glm::mat4 world = world_matrices(scene)[node - scene.nodes.begin()];
  if (viewpoint == Viewpoint::spawn) {
    const glm::mat3 axes = axes_from(-glm::vec3(world[2]), up);
    return Pose{axes, (glm::vec3(world[3]) + eye_height * up) * axes, 0.58F, 0.05F};
  }
  const glm::mat3 axes = axes_from(world[2], world[1]);
  return Pose{axes, glm::vec3(world[3]) * axes, std::tan(node->camera->vertical_fov / 2), node->camera->near_plane};
}

}  // namespace

Eye place_eye(const Scene& scene, std::span<const Draw> draws, const View& view, Diagnostics& diagnostics) {
  const float aspect = static_cast<float>(view.width) / static_cast<float>(view.height);
  const Viewpoint viewpoint = viewpoint_for(scene, view.viewpoint);
  const bool wants_own = viewpoint == Viewpoint::spawn || viewpoint == Viewpoint::camera;
  const std::optional<Pose> own = wants_own ? own_pose(scene, viewpoint) : std::nullopt;
  if (wants_own && !own) {
    diagnostics.note(Code::default_used, viewpoint == Viewpoint::spawn ? "has no spawn, so it is shown whole"
                                                                       : "has no camera, so it is shown whole");
  }
  const Pose pose = own ? *own : framing(draws_to_frame(draws), wants_own ? Viewpoint::corner : viewpoint, aspect);
  glm::mat4 to_eye(glm::transpose(pose.axes));
  to_eye[3] = {-pose.position, 1};
  const glm::mat4 lens{
      {1 / (pose.slope * aspect), 0, 0, 0}, {0, -1 / pose.slope, 0, 0}, {0, 0, -1, -1}, {0, 0, -pose.near_plane, 0}};
  return {lens * to_eye, pose.axes * glm::normalize(glm::vec3(-0.35F, 0.65F, 0.7F))};
}

}  // namespace ripkit
