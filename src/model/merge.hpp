#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/scene.hpp"

namespace ripkit {

/// Finished scenes as one, in order, each under a node that has its name and its extras. Equal images, materials and
/// animations are kept once, material variants of one name become one, and so do skeletons as join_skeletons() says.
/// Throws if the whole is past a limit.
Scene merge_scenes(std::vector<Scene> scenes, std::string name, Diagnostics& diagnostics);

}  // namespace ripkit
