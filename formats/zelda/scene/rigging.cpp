#include "zelda/scene/rigging.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <ranges>

#include "model/geometry.hpp"
#include "zelda/files/player.hpp"
#include "zelda/files/records.hpp"

namespace ripkit::zelda {
namespace {

/// A limb turns about X first, then Y, then Z, as GLM's Euler angles do.
glm::quat limb_turn(glm::i16vec3 angles) { return {glm::radians(to_degrees(angles))}; }

}  // namespace

LimbPoses rest_pose(const Skeleton& skeleton) {
  return {std::from_range, skeleton.limbs | std::views::transform([](const Limb& limb) { return Trs{limb.position}; })};
}

LimbPoses first_pose(const Skeleton& skeleton, const Motion& motion) {
  LimbPoses pose = rest_pose(skeleton);
  pose.front().translation = motion.root.front();
  for (auto&& [limb, track] : std::views::zip(pose, motion.rotations)) {
    limb.rotation = limb_turn(track.front());
  }
  return pose;
}

std::vector<glm::mat4> limb_matrices(const Skeleton& skeleton, const LimbPoses& pose) {
  std::vector<glm::mat4> matrices(pose.size());
  for (const std::uint8_t limb : skeleton.order) {
    const std::optional<std::uint8_t> parent = skeleton.limbs[limb].parent;
    matrices[limb] = parent ? matrices[*parent] * matrix_of(pose[limb]) : matrix_of(pose[limb]);
  }
  return matrices;
}

Skin add_joints(Scene& scene, Index parent, const Skeleton& skeleton, const LimbPoses& pose) {
  LimbPoses in_metres = pose;
  for (Trs& limb : in_metres) {
    limb.translation *= metres_per_object_unit;
  }
  const bool has_names = is_player(skeleton);
  Skin skin{.joints = std::vector<Index>(pose.size())};
  for (const std::uint8_t limb : skeleton.order) {
    const std::optional<std::uint8_t> above = skeleton.limbs[limb].parent;
    skin.joints[limb] =
        scene.add(Node{.name = has_names ? std::string(player_limb_name(limb)) : fmt::format("limb_{}", limb),
                       .parent = above ? skin.joints[*above] : parent,
                       .transform = in_metres[limb]});
  }
  for (const glm::mat4& matrix : limb_matrices(skeleton, in_metres)) {
    skin.inverse_binds.push_back(glm::inverse(matrix));
  }
  return skin;
}

Animation animation_of(std::string name, const Motion& motion, const Skin& skin, float root_scale) {
  constexpr float frames_per_second = 20;
  Animation animation{std::move(name), frames_per_second};
  for (const auto& [joint, track] : std::views::zip(skin.joints, motion.rotations)) {
    animation.channels.push_back({.node = joint});
    animation.channels.back().rotations.assign_range(track | std::views::transform(limb_turn));
  }
  // The root gets a key for each frame, so that an animation in which nothing moves still has its length.
  for (std::size_t frame = 0; frame < motion.frames; ++frame) {
    const glm::vec3 position = motion.root[std::min(frame, motion.root.size() - 1)];
    animation.channels.front().translations.push_back(position * root_scale * metres_per_object_unit);
  }
  return animation;
}

}  // namespace ripkit::zelda
