#pragma once

#include "ripkit/diagnostics.hpp"
#include "xbg/model.hpp"

namespace ripkit::xbg {

/// Throws if a bone is its own ancestor.
std::vector<glm::mat4> world_matrices(const std::vector<Bone>& bones);

/// Adds a node for each bone, and gives them in the order of the bones. If the model is skinned, it also adds the
/// skin, which has every bone as a joint so that the parts of one character import with the same armature.
std::vector<Index> add_skeleton(Model& model, Scene& scene, Diagnostics& diagnostics);

}  // namespace ripkit::xbg
