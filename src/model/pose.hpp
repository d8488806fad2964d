#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Writes one frame of an animation into the nodes that it moves, whose transforms must be Trs.
void set_pose(Scene& scene, const Animation& animation, std::size_t frame);

/// The animation of that name in any letter case, or else the only one that has it as a word: "BA5C" finds
/// "animation_BA5C". Null if there is none.
const Animation* find_animation(const Scene& scene, std::string_view name);

/// What moves the vertices that are bound to each joint of `skin`, given the `worlds` of all nodes.
/// Empty if the joints are in their bind pose.
std::vector<glm::mat4> joint_matrices(const Skin& skin, std::span<const glm::mat4> worlds);

/// A copy whose positions and normals have been moved by their joints, as a viewer would.
Primitive skinned(const Primitive& primitive, std::span<const glm::mat4> joints);

}  // namespace ripkit
