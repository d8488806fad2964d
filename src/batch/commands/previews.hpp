#pragma once

#include "batch/commands/asset_writer.hpp"
#include "render/page.hpp"

// The pictures of the gallery.
namespace ripkit {

/// One PNG for the whole asset.
Blob picture_of(BuiltAsset& built, const Batch& batch);

/// Converts an asset, and may consume its scene.
struct Conversion {
  Target target;
  std::function<Written()> run;
};

/// Writes the pictures for an asset's model and images into the folder of previews, and runs its `conversion` at the
/// point where the two can share their work. A fault becomes one of the asset's messages.
std::vector<Tile> write_previews(BuiltAsset& built, Job& job, ImageEncoder& encoder,
                                 const std::optional<Conversion>& conversion);

/// What to call the file at `path`: its name, or its folder's if the name could be that of any file.
std::string title_of(std::string_view path);

}  // namespace ripkit
