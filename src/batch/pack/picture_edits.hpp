#pragma once

#include "batch/pack/changes.hpp"
#include "batch/pack/edited_folder.hpp"
#include "batch/run/asset_sink.hpp"

namespace ripkit {

/// The pictures of an asset, each with the stem that `--to png` gives it.
struct NamedPictures {
  explicit NamedPictures(const BuiltAsset& built);

  std::vector<Image> images;
  std::vector<std::string> stems;
};

/// What the edits to the pictures of `built` come to. Each fault is an error in `diagnostics`.
Changes edit_pictures(const BuiltAsset& built, EditLookup& edited, Diagnostics& diagnostics);

/// The file as a PNG, JPEG or DDS, whatever its name says. Throws if it is none of them.
ImageFile read_image_file(const Source& file);

}  // namespace ripkit
