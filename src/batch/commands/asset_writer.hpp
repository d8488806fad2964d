#pragma once

#include "batch/run/run.hpp"

namespace ripkit {

struct Written {
  /// The main file, or the folder of pictures. Empty if nothing was written.
  std::string name;
  /// Whether any of it is an earlier run's.
  bool kept = false;
  /// The file of each picture that is not inside a model, in the asset's order. Empty for one that has failed.
  std::vector<std::string> pictures;
};

/// Exports an asset, and writes its files.
class AssetWriter {
 public:
  AssetWriter(Job& job, Target target, ImageEncoder& encoder) : job_(job), target_(target), encoder_(encoder) {}

  Written write(BuiltAsset& built);
  /// The asset's files under a name that the user gave. Throws if it makes several files of that kind, or none.
  std::vector<Output> export_as(BuiltAsset& built, const std::string& name);

 private:
  Written write_model(BuiltAsset& built);
  /// The main file last. None if there is nothing to show.
  std::vector<Output> export_model(BuiltAsset& built, const std::string& name);
  Written write_images(std::span<const Image> images, BuiltAsset& built);
  Written write_image(const Image& image, const std::string& stem, const Resume& resume);

  Job& job_;
  Target target_;
  ImageEncoder& encoder_;
};

}  // namespace ripkit
