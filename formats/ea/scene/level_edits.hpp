#pragma once

#include "ea/scene/shape_decoder.hpp"

namespace ripkit::ea {

/// What one level of an edited picture is to become.
struct LevelEdit : EditedPixels {
  /// If the edit came as blocks of the stored format, they go in as they are.
  Blob blocks;
  /// The user made it, so it is not merely rebuilt from the level above.
  bool is_given = false;

  bool is_changed() const { return std::ranges::contains(changed, 1); }
};

/// One for each of `levels`, which are those of `shape` unless it gets a new size. `edits` are sorted by level. Each
/// reaches into the levels below its own, and brings its own mip levels if it is a DDS file.
std::vector<LevelEdit> level_edits(const ShapeDecoder& shape, std::span<const MipLevel> levels,
                                   std::span<const ImageEdit> edits);

}  // namespace ripkit::ea
