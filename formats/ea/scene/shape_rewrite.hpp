#pragma once

#include "ea/files/shape_resize.hpp"
#include "ea/scene/palettes.hpp"

namespace ripkit::ea {

/// One stored picture, and how it was shown to the user.
struct EditedShape {
  const ShapeArchive& archive;
  const RecordChain& chain;
  Palettes& palettes;
  const ColorKey& key;
  /// No other picture uses its palette.
  bool owns_palette;
};

struct ShapeChanges {
  /// These keep their length.
  std::vector<Splice> splices;
  std::vector<ResizedImage> resized;
};

/// As ImageStore::put(), for the edits of one picture. It keeps its stored type.
void rewrite_shape(const EditedShape& shape, std::span<ImageEdit> edits, ShapeChanges& changes,
                   Diagnostics& diagnostics);

}  // namespace ripkit::ea
