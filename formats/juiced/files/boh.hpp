// BOH: a tree of nodes that place D8M meshes.
#pragma once

#include <optional>

#include "juiced/files/fields.hpp"

namespace ripkit::juiced {

struct TreeNode {
  std::string name;
  std::optional<std::size_t> parent;
  /// Relative to the parent.
  StoredMatrix matrix{};
  /// A D8M, without folder or extension. Empty for none.
  std::string mesh;
  /// The settings of a lens flare.
  std::optional<std::string> light;
};

/// Depth first.
std::vector<TreeNode> read_boh(const Blob& bytes, Outline outline = {});

}  // namespace ripkit::juiced
