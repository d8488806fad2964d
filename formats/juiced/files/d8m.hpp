// D8M: a model mesh, with all its levels of detail and its shadow hull in the same place.
#pragma once

#include "juiced/files/shape.hpp"

namespace ripkit::juiced {

struct ModelMesh {
  Blob bytes;
  std::vector<MeshPart> parts;
  /// The file is a route's material table, which has the same extension.
  bool is_route_table = false;
};

/// Tells the release, early and Xbox layouts and route tables apart by content.
ModelMesh read_d8m(const Blob& bytes, Outline outline = {});

/// A mesh in the release layout inside a DLH, where materials are numbered.
std::vector<MeshPart> read_prop_mesh(Reader& file, Outline outline);

}  // namespace ripkit::juiced
