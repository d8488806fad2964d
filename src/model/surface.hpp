#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Whether two finished scenes show the same triangles, in the same places, with the same UVs and normals where both
/// have them. It allows for what a trip through an editor does: rounding, another order, vertices split or joined.
bool same_surface(const Scene& first, const Scene& second);

}  // namespace ripkit
