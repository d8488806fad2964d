#pragma once

#include <map>

#include "fsh/archive.hpp"
#include "fsh/pixel_types.hpp"

namespace ripkit::fsh {

struct Palette {
  /// Ready for use, with the colour key applied.
  std::shared_ptr<const std::vector<Rgba>> colors;
  /// Its type and where it was found, for `dump`. Empty for the grey ramp that stands in for a missing one.
  std::string origin;
};

/// Finds the palettes of one archive's images, and decodes each once.
class Palettes {
 public:
  Palettes(const Archive& archive, const Context& context)
      : archive_(archive), options_(context.options), diagnostics_(context.diagnostics) {}

  /// The entry's own, else the archive's, else the one that the user named, else grey.
  Palette choose(const Chain& chain, const PixelType& image_type);

 private:
  const std::optional<SharedPalette>& fallback();
  Palette decode(const Record& record, std::string_view origin, const PixelType& image_type);
  bool hides_last_index(const Record& palette, const PixelType& image_type) const;

  const Archive& archive_;
  const Options& options_;
  Diagnostics& diagnostics_;
  bool searched_ = false;
  std::optional<SharedPalette> fallback_;
  std::optional<Error> fallback_fault_;
  std::map<std::tuple<const RecordFile*, std::uint64_t, bool>, std::shared_ptr<const std::vector<Rgba>>> decoded_;
};

}  // namespace ripkit::fsh
