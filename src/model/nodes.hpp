#pragma once

#include "ripkit/scene.hpp"

// Ways to keep a part of a finished scene. What is left is finished too.
namespace ripkit {

/// Removes the other nodes, and all that only they use. The parent and the joints of a node that is `kept` must be.
void keep_nodes(Scene& scene, const std::vector<bool>& kept);

/// Keeps the nodes that `is_named` takes, with all below them. Their ancestors and their joints stay as bare
/// transforms, so that everything keeps its place. False, with nothing changed, if it takes none.
bool select_nodes(Scene& scene, const std::function<bool(const std::string& name)>& is_named);

}  // namespace ripkit
