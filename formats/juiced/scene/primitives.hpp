#pragma once

#include "juiced/files/d8m.hpp"
#include "ripkit/scene.hpp"
#include "ripkit/source.hpp"

namespace ripkit::juiced {

/// Most materials use vertex colours as shader data, so they go into a custom attribute as they are stored.
Primitive primitive_of(const Shape& shape, Diagnostics& diagnostics);

/// If the triangles have area only in TEXCOORD1, spreads them into cards in the XY plane and returns true.
bool spread_sprites(Primitive& primitive);

/// Reads a D8M. The early layout may not say whether a part is a strip or a list, so its normals decide.
ModelMesh load_mesh(const Source& file, Diagnostics& diagnostics, Outline outline = {});

}  // namespace ripkit::juiced
