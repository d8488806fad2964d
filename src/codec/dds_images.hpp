#pragma once

#include "codec/dds_levels.hpp"
#include "ripkit/document.hpp"

// The pictures of DDS data, each with an origin that `--to dds` and `pack` can use.
namespace ripkit {

struct DdsTexture {
  std::string name;
  /// The largest first. The others hold smaller levels of the same pictures.
  std::vector<DdsFile> files;
  /// What to warn of when an edit is put back.
  Diagnostics caveats;
};

/// The first picture at its full size.
Image first_image(DdsTexture texture);
/// The same for a file that stands alone.
Image first_image(const Dds& dds, const Source& source);

/// The smaller levels of a picture that came from here, if they are asked for, as `prefix` and then `mip1` and so on.
std::vector<Image> mip_images(const Image& top, std::string_view prefix, const BuildContext& context);

/// The one picture of a plain texture, or each of several, named for its place. Those that are cut off are an error,
/// which spares the others.
Asset build_pictures(DdsTexture texture, const BuildContext& context);

}  // namespace ripkit
