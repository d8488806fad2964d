// A skeleton and its motions as glTF's joints and animations.
#pragma once

#include "ripkit/scene.hpp"
#include "zelda/files/motion.hpp"
#include "zelda/files/skeleton.hpp"

namespace ripkit::zelda {

/// An actor has a scale of 0.01, unless its code sets another.
inline constexpr float metres_per_object_unit = 0.01F * metres_per_unit;

/// For each limb, where it is in its parent's frame, in file units.
using LimbPoses = std::vector<Trs>;

/// With no rotations, which leaves most skeletons folded up.
LimbPoses rest_pose(const Skeleton& skeleton);
/// `motion` must have as many limbs.
LimbPoses first_pose(const Skeleton& skeleton, const Motion& motion);
/// For each limb, from its frame to the model's.
std::vector<glm::mat4> limb_matrices(const Skeleton& skeleton, const LimbPoses& pose);

/// Adds a node for each limb below `parent`. The skin has them in the order of the limbs, and is bound in `pose`.
Skin add_joints(Scene& scene, Index parent, const Skeleton& skeleton, const LimbPoses& pose);

/// `root_scale` multiplies the root's positions.
Animation animation_of(std::string name, const Motion& motion, const Skin& skin, float root_scale);

}  // namespace ripkit::zelda
