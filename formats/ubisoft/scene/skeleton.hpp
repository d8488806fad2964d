#pragma once

#include "ubisoft/files/model.hpp"
#include "ubisoft/scene/piece.hpp"

namespace ripkit::ubisoft {

/// What is moved if the bind matrices put the mesh and the skeleton in different frames.
enum class BindShift { mesh, skeleton };

/// Throws if a bone is its own ancestor.
std::vector<glm::mat4> world_matrices(const std::vector<Bone>& bones);

/// Adds a node for each bone, and gives them in the order of the bones. If the model is skinned, it also adds the
/// skin, which has every bone as a joint so that the parts of one character import with the same armature.
std::vector<Index> add_skeleton(const std::vector<Bone>& bones, BindShift moved, std::vector<Piece>& pieces,
                                Scene& scene, Diagnostics& diagnostics);

}  // namespace ripkit::ubisoft
