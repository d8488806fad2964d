// D8G: one layer of a track's geometry.
#pragma once

#include "juiced/files/fields.hpp"
#include "juiced/files/shape.hpp"

namespace ripkit::juiced {

struct TrackLayer {
  Blob bytes;
  std::vector<MeshPart> meshes;
  /// Where each mesh's matrices end in `matrices`. It has one for each instance, or none if it is in world space.
  std::vector<std::size_t> matrix_ends;
  std::vector<StoredMatrix> matrices;
  bool lacks_second_group = false;
  /// No one form of ranges and declaration fits all meshes.
  bool form_by_mesh = false;
};

TrackLayer read_d8g(const Blob& bytes, Diagnostics& diagnostics, Outline outline = {});

}  // namespace ripkit::juiced
