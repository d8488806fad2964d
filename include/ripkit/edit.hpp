#pragma once

#include <optional>

#include "ripkit/diagnostics.hpp"
#include "ripkit/image.hpp"

// The way back. A format says which bytes an edit replaces. The core puts them into the file, packs the layers around
// it again, and reads the result back.
namespace ripkit {

/// Bytes of a file.
struct Extent {
  /// Its Source::path().
  std::string file;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  bool overlaps(const Extent& other) const {
    return file == other.file && offset < other.offset + other.size && other.offset < offset + size;
  }
  auto operator<=>(const Extent&) const = default;
};

/// New bytes, of any length, in the place of old ones.
struct Splice {
  Extent old;
  Blob bytes;
};

/// A picture as RGBA, and where it differs from the stored one. All other pixels are exactly as they are stored.
struct EditedPixels {
  Pixels pixels;
  /// A byte for each pixel: 1 if it was edited. All are if the size is new.
  Buffer changed;
};

struct ImageEdit : EditedPixels {
  /// Those of the ImageOrigin.
  std::size_t record = 0;
  std::size_t level = 0;
  /// As the user saved it. A store may take one of its own format as it is.
  ImageFile file;
  /// Of that file, for messages.
  std::string name;
};

/// What knows how some pictures are stored. Several threads may call it.
class ImageStore {
 public:
  virtual ~ImageStore() = default;

  /// The pixels of a picture, at its full size or at all sizes.
  virtual Extent extent_of(std::size_t record) const = 0;

  /// A DDS file of the picture and its mip levels, in pieces. Empty if its pixels say all that there is.
  virtual std::vector<Blob> as_dds(std::size_t /*record*/) const { return {}; }

  /// What to change for `edits`, which are sorted by record and level. Each rebuilds the mip levels below its own.
  /// Where the stored type cannot hold an edit exactly, its pixels become those that the picture is going to have.
  /// Throws if one does not fit.
  virtual std::vector<Splice> put(std::span<ImageEdit> edits, Diagnostics& diagnostics) const = 0;
};

}  // namespace ripkit
