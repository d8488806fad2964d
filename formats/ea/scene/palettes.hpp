#pragma once

#include <map>

#include "ea/files/shape_archive.hpp"
#include "ripkit/families/ea.hpp"

namespace ripkit::ea {

using SharedColors = std::shared_ptr<const std::vector<Rgba>>;

/// The colours of a palette record, in the order and with the alpha that it has them.
struct StoredPalette {
  explicit StoredPalette(ShapeRecord header);

  std::size_t slot_of(std::size_t index) const { return has_ps2_order ? ps2::palette_slot(index) : index; }
  bool doubles_alpha(const ColorKey& key) const;

  ShapeRecord record;
  /// As its header says. There may be more slots.
  std::size_t count;
  bool has_ps2_order;
  std::vector<Rgba> slots;
};

/// The index that `key` makes transparent, whatever its colour.
std::optional<std::size_t> hidden_index(const ShapeArchive& archive, const ShapeRecord& palette,
                                        const PixelType& image_type, const ColorKey& key);

/// Decodes each palette of an archive once, and applies the colour key to it.
class Palettes {
 public:
  Palettes(const ShapeArchive& archive, const Options& options, Diagnostics& diagnostics)
      : archive_(archive), options_(options), diagnostics_(diagnostics) {}

  /// From the archive, or else from the file that the user named. Null if there is neither.
  SharedColors colors_for(const RecordChain& image, const PixelType& image_type);
  /// Where those come from.
  std::optional<ShapeRecord> record_for(const RecordChain& image);

 private:
  SharedColors decode(const ShapeRecord& record, const PixelType& image_type);

  const ShapeArchive& archive_;
  const Options& options_;
  Diagnostics& diagnostics_;
  std::optional<std::expected<ShapeRecord, Error>> outside_palette_;
  std::map<std::tuple<const RecordFile*, std::uint64_t, bool>, SharedColors> decoded_;
};

}  // namespace ripkit::ea
