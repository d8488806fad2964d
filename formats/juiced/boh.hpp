// BOH: a tree of nodes that place D8M meshes.
#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/outline.hpp"
#include "ripkit/scene.hpp"

namespace ripkit::juiced {

struct TreeNode {
  std::string name;
  std::optional<Index> parent;
  glm::mat4 matrix{1};
  /// A D8M, without folder or extension. Empty for none.
  std::string mesh;
  /// The settings of a lens flare.
  std::optional<std::string> light;
};

/// Depth first.
std::vector<TreeNode> read_boh(const Blob& bytes, Diagnostics& diagnostics, Outline outline = {});

}  // namespace ripkit::juiced
