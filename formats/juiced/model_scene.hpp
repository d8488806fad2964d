// Scenes from a lone D8M, and from a BOH with its meshes.
#pragma once

#include "ripkit/format.hpp"

namespace ripkit::juiced {

Asset parse_mesh(Context& context);
Asset parse_tree(Context& context);

/// Its textures.
std::vector<Source> parts_of_mesh(Context& context);
/// Its meshes.
std::vector<Source> parts_of_tree(Context& context);

}  // namespace ripkit::juiced
