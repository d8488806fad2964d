#pragma once

#include "model/geometry.hpp"

namespace ripkit {

/// A copy of the primitive where its node shows it.
Primitive placed(const Draw& draw);

/// Whether it matters which way round the corners of a triangle run.
enum class CornerOrder { same, either };

/// Whether two finished scenes show the same triangles, in the same places, with the same UVs for the base texture, and
/// the same normals if both have them throughout. Missing UVs count as 0, 0. It allows for what a trip through an
/// editor does: rounding, another order, vertices split or joined, and the loss of triangles that are doubled or have
/// no area.
bool same_surface(const Scene& first, const Scene& second, CornerOrder order = CornerOrder::same);

/// The same for parts of scenes that have no textures.
bool same_surface(std::span<const Draw> first, std::span<const Draw> second);

}  // namespace ripkit
