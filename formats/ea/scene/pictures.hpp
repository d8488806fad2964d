#pragma once

#include "ea/scene/palettes.hpp"

namespace ripkit::ea {

/// Makes images from the entries of a shape archive. They own all that they use.
class ShapePictures {
 public:
  ShapePictures(const ShapeArchive& archive, const Options& options, Diagnostics& diagnostics)
      : archive_(archive), options_(options), diagnostics_(diagnostics), palettes_(archive, options, diagnostics) {}

  /// "012_tree". The names of entries repeat, so the position comes first.
  std::string name_of(std::size_t position) const;
  /// The full size, then any mip levels that the options ask for. None if the entry is no image; throws if it is
  /// damaged.
  std::vector<Image> images_of(std::size_t position);
  /// One warning for all the images so far that had to be grey.
  void warn_of_missing_palettes() const;

 private:
  void remark_on(const RecordChain& chain, const std::vector<MipLevel>& levels, const std::string& name) const;

  const ShapeArchive& archive_;
  const Options& options_;
  Diagnostics& diagnostics_;
  Palettes palettes_;
  std::shared_ptr<const ImageStore> store_;
  std::size_t without_palette_ = 0;
};

}  // namespace ripkit::ea
