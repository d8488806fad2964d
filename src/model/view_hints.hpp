// Extras by which a node tells previews, and any other viewer that cares, how to look at its scene.
#pragma once

#include <algorithm>

#include "ripkit/scene.hpp"

namespace ripkit {

/// The node's mesh surrounds the rest of the scene, so it is left out when the scene is framed.
inline constexpr std::string_view skybox_hint = "is_skybox";
/// The scene looks right only through its first camera, which is this node.
inline constexpr std::string_view default_view_hint = "is_default_view";

inline void add_hint(Node& node, std::string_view hint) { node.extras.emplace_back(hint, true); }

inline bool has_hint(const Node& node, std::string_view hint) {
  return std::ranges::contains(node.extras, hint, &Object::value_type::first);
}

}  // namespace ripkit
