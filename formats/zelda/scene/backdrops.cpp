#include "zelda/scene/backdrops.hpp"

#include <glm/gtc/quaternion.hpp>

#include "model/view_hints.hpp"

namespace ripkit::zelda {
namespace {

/// Where a picture lies: its centre, and the steps from there to its right and bottom edges.
struct PicturePlane {
  glm::vec3 centre;
  glm::vec3 right;
  glm::vec3 down;
};

constexpr glm::vec3 half_down{0, -0.5F, 0};

/// The sides cover only the upper half of the cube.
constexpr std::array<PicturePlane, 6> cube_planes{{{{0, 0.5F, -1}, {1, 0, 0}, half_down},
                                                   {{0, 0.5F, 1}, {-1, 0, 0}, half_down},
                                                   {{-1, 0.5F, 0}, {0, 0, -1}, half_down},
                                                   {{1, 0.5F, 0}, {0, 0, 1}, half_down},
                                                   {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                                   {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}}};

constexpr glm::vec3 wall_down{0, -248.F / 252, 0};

constexpr std::array<PicturePlane, 4> panorama_planes{{{{0, 0, -1}, {1, 0, 0}, wall_down},
                                                       {{1, 0, 0}, {0, 0, 1}, wall_down},
                                                       {{0, 0, 1}, {-1, 0, 0}, wall_down},
                                                       {{-1, 0, 0}, {0, 0, -1}, wall_down}}};

PicturePlane mirrored_below(const PicturePlane& plane) {
  const glm::vec3 flip(1, -1, 1);
  return {plane.centre * flip, plane.right * flip, plane.down * flip};
}

/// The quads face the origin. `inset` is the share of the picture that is cut off at each edge.
Primitive picture_quads(Scene& scene, const Image& picture, std::span<const PicturePlane> planes, glm::vec2 inset) {
  const Texture texture{scene.add(picture), {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}};
  Primitive quads{.material = scene.add(Material{.name = picture.name, .base_texture = texture, .unlit = true})};
  std::vector<glm::vec2>& uvs = quads.uv_sets.emplace_back();
  for (const PicturePlane& plane : planes) {
    const auto first = static_cast<std::uint32_t>(quads.positions.size());
    for (const glm::vec2 corner : {glm::vec2(-1, -1), glm::vec2(-1, 1), glm::vec2(1, 1), glm::vec2(1, -1)}) {
      quads.positions.push_back(plane.centre + corner.x * plane.right + corner.y * plane.down);
      uvs.push_back(0.5F + corner * (0.5F - inset));
    }
    const bool is_mirrored = glm::dot(glm::cross(plane.down, plane.right), plane.centre) > 0;
    for (const std::uint32_t corner :
         is_mirrored ? std::array{0U, 2U, 1U, 0U, 3U, 2U} : std::array{0U, 1U, 2U, 0U, 2U, 3U}) {
      quads.indices.push_back(first + corner);
    }
  }
  return quads;
}

std::vector<PicturePlane> planes_of_face(SkySlot slot, std::size_t face, std::size_t face_count) {
  if (slot.is_panorama()) {
    return {panorama_planes.at(face)};
  }
  // Most cubes have no bottom, as the player cannot look down past the ground. A viewer can, so the top is mirrored
  // like the sides.
  const PicturePlane& plane = cube_planes.at(face);
  const bool has_own_bottom = face >= 4 && face_count == cube_planes.size();
  return has_own_bottom ? std::vector{plane} : std::vector{plane, mirrored_below(plane)};
}

/// How far `box` reaches from `point` along a direction.
float depth_along(glm::vec3 direction, glm::vec3 point, const Box& box) {
  const glm::vec3 depths = glm::max((box.min - point) * direction, (box.max - point) * direction);
  return box.empty() ? 0 : depths.x + depths.y + depths.z;
}

/// The distance from `point` to the farthest corner of `box`. At least a metre.
float reach_from(glm::vec3 point, const Box& box) {
  return box.empty() ? 1 : std::max(glm::length(glm::max(box.max - point, point - box.min)), 1.F);
}

}  // namespace

Node background_node(Scene& scene, const Image& picture, const Node& camera, const Box& box) {
  constexpr float clearance = 1.05F;
  const auto& pose = std::get<Trs>(camera.transform);
  const float distance =
      clearance * std::max(depth_along(pose.rotation * glm::vec3(0, 0, -1), pose.translation, box), 1.F);
  const float half_height = distance * std::tan(camera.camera->vertical_fov / 2);
  const std::array planes{
      PicturePlane{{0, 0, -distance}, {half_height * camera.camera->aspect, 0, 0}, {0, -half_height, 0}}};
  return {.name = picture.name,
          .parent = camera.parent,
          .transform = pose,
          .mesh = scene.add(Mesh{picture.name, {picture_quads(scene, picture, planes, glm::vec2(0))}})};
}

Node sky_node(Scene& scene, SkySlot slot, std::span<const Image> faces, glm::vec3 centre, const Box& box) {
  // The game moves a sky with the camera. A fixed one must be far away to shift little as the viewer moves, unless it
  // is a panorama, whose camera stays in its centre.
  const float half_width = reach_from(centre, box) * (slot.is_panorama() ? 1.25F : 2.F);
  Mesh mesh{"sky"};
  for (const Image& face : faces) {
    // Neighbours meet in the centres of their outer texels.
    const glm::vec2 inset = 0.5F / glm::vec2(face.width, face.height);
    Primitive quads = picture_quads(scene, face, planes_of_face(slot, mesh.primitives.size(), faces.size()), inset);
    transform(quads, matrix_of(Trs{.scale = glm::vec3(half_width)}));
    mesh.primitives.push_back(std::move(quads));
  }
  // A shop has two walls, and is turned so that they meet straight ahead.
  const float turn = faces.size() == 2 ? 0.8F : 0;
  Node node{.name = "sky",
            .transform = Trs{centre, glm::angleAxis(turn, glm::vec3(0, 1, 0))},
            .mesh = scene.add(std::move(mesh))};
  add_hint(node, skybox_hint);
  return node;
}

}  // namespace ripkit::zelda
