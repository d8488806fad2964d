#pragma once

#include <bitset>

#include "ea/scene/encode.hpp"
#include "ea/scene/palettes.hpp"

namespace ripkit::ea {

using PaletteEntries = std::bitset<256>;

/// Brings edits into the levels of one indexed picture, and into its palette if no other picture uses that.
class PaletteEditor {
 public:
  /// `colors` are as they decode, and `in_use` are the entries that the stored picture has. Without a `record` they are
  /// a ramp of greys.
  PaletteEditor(std::vector<Rgba> colors, const std::optional<ShapeRecord>& record, const PixelType& image_type,
                PaletteEntries in_use);

  /// Lets entries get new colours, but for `hidden`, which the key makes transparent whatever its colour.
  void allow_new_colors(const ColorKey& key, std::optional<std::size_t> hidden);

  /// As patch_indices(), for the indices of one level. The entries in `kept` stay as they are.
  bool patch(std::span<std::uint8_t> indices, EditedPixels& level, PaletteEntries kept);

  /// Nothing if no colour is new.
  std::optional<Splice> splice() const;

 private:
  struct Outcome {
    /// Its indices are positions in `usable_`.
    Pixels indexed;
    EditedPixels level;
    std::vector<Rgba> colors;
    bool is_exact = false;
  };

  Outcome try_patch(Bytes indices, const EditedPixels& level, PaletteEntries writable) const;
  Rgba rounded(Rgba color) const;
  /// An entry whose alpha tells a reader that the palette has the whole range, and not the PS2's half.
  std::optional<std::size_t> full_range_entry(std::span<const Rgba> colors) const;

  std::vector<Rgba> original_;
  std::vector<Rgba> colors_;
  std::optional<StoredPalette> stored_;
  /// The entries that a pixel may be given.
  std::vector<std::uint8_t> usable_;
  PaletteEntries writable_;
  std::optional<ColorRules> rules_;
  bool has_hidden_entry_ = false;
};

}  // namespace ripkit::ea
