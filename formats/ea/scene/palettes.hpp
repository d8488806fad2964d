#pragma once

#include <map>

#include "ea/files/shape_archive.hpp"
#include "ripkit/families/ea.hpp"

namespace ripkit::ea {

using SharedColors = std::shared_ptr<const std::vector<Rgba>>;

/// Decodes each palette of an archive once, and applies the colour key to it.
class Palettes {
 public:
  Palettes(const ShapeArchive& archive, const Options& options, Diagnostics& diagnostics)
      : archive_(archive), options_(options), diagnostics_(diagnostics) {}

  /// From the archive, or else from the file that the user named. Null if there is neither.
  SharedColors colors_for(const RecordChain& image, const PixelType& image_type);

 private:
  SharedColors decode(const ShapeRecord& record, const PixelType& image_type);

  const ShapeArchive& archive_;
  const Options& options_;
  Diagnostics& diagnostics_;
  std::optional<std::expected<ShapeRecord, Error>> outside_palette_;
  std::map<std::tuple<const RecordFile*, std::uint64_t, bool>, SharedColors> decoded_;
};

}  // namespace ripkit::ea
