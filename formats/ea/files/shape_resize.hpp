#pragma once

#include "ea/files/shape_archive.hpp"
#include "ripkit/edit.hpp"

// Gives images of an old-style, little-endian shape archive another size.
namespace ripkit::ea {

struct ResizedImage {
  ShapeRecord record;
  /// Of all its levels as they were, in bytes.
  std::uint64_t old_size;
  glm::uvec2 dimensions;
  /// The new levels.
  Buffer payload;
};

/// Throws if something else in the archive depends on the size of `image`, or cannot be moved.
void require_resizable(const ShapeArchive& archive, const RecordChain& image);

/// Replaces the pixels and dimensions of `images`, and mends the size, offsets and links of the archive. All other
/// bytes stay, and so does the alignment of its records. Throws if a link cannot reach any more.
std::vector<Splice> resize_images(const ShapeArchive& archive, std::vector<ResizedImage> images);

}  // namespace ripkit::ea
