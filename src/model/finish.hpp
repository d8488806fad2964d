#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Validates a parser's scene, and brings it into the strict form that glTF wants and exporters rely on:
/// unit normals, tangents and rotations; colours in range; weights that sum to 1, heaviest first; UVs for every
/// texture; Trs transforms only, with shear baked into meshes; nothing empty or unused; names in UTF-8.
void finish(Scene& scene, float scale = 1);

// Each place where a scene points into one of its lists.

std::vector<Index*> references_to_materials(Scene& scene);
std::vector<Index*> references_to_images(Scene& scene);

/// Removes the meshes, materials and images that no node leads to.
void drop_unused(Scene& scene);

}  // namespace ripkit
