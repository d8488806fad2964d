// D8M: a model mesh, with all its levels of detail and its shadow hull on top of each other.
#pragma once

#include "juiced/shape.hpp"

namespace ripkit::juiced {

struct Model {
  Blob bytes;
  std::vector<Part> parts;
  /// The file is a route's material table, which has the same extension.
  bool is_route_table = false;
};

/// Tells the release, early and Xbox layouts and route tables apart by content.
Model read_d8m(const Blob& bytes, Diagnostics& diagnostics, Outline outline = {});

/// A mesh in the release layout inside a DLH, where materials are numbered.
std::vector<Part> read_prop_mesh(Reader& file, Outline outline);

}  // namespace ripkit::juiced
