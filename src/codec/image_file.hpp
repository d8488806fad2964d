#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/image.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// A PNG, JPEG or DDS file, told by its content, of which only the header has been read.
struct OpenedImage {
  Image image;
  /// Whether its pixel format has room for alpha.
  bool has_alpha = false;
};

/// Throws if `source` is none of the three. Of a DDS file it gives the first picture, and warns if there are more.
OpenedImage open_image(const Source& source, Diagnostics& diagnostics);
/// For a source that is known to be a PNG or a JPEG, neither of which gives a warning.
OpenedImage open_image(const Source& source);

/// Throws if the file is cut short or damaged. A PNG is inflated, but not decoded.
void check_intact(const ImageFile& file);

/// As RGBA.
Pixels decode(Picture picture);

/// An image that `change` makes from the RGBA pixels of `original`. `purpose` is added to the name and identity,
/// so it must tell apart all changes that give different pixels.
Image derive(const Image& original, std::string_view purpose, std::function<Pixels(Pixels)> change);

}  // namespace ripkit
