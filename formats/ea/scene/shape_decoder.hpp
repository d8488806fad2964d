#pragma once

#include "ea/scene/palettes.hpp"

namespace ripkit::ea {

/// All that decoding an entry takes. It outlives the archive.
struct ShapeDecoder {
  /// Throws if the image is damaged, or its type is not known.
  ShapeDecoder(const ShapeArchive& archive, const RecordChain& image, Palettes& palettes, const ColorKey& color_key);

  const PixelType& type() const { return *levels.front().type; }
  Pixels decode(std::size_t number) const;
  /// Whether the key changes this image. What it changed while the palette was read is not counted here.
  bool is_keyed() const;
  /// For a level of true colour, whose stored `colors` come from `payload`.
  bool doubles_alpha(std::size_t number, std::span<const Rgba> colors, Bytes payload) const;

  ShapeRecord record;
  std::vector<MipLevel> levels;
  /// Null unless the type needs one.
  SharedColors palette;
  /// No palette was found, so that one is a ramp of greys.
  bool lacks_palette = false;
  ColorKey key;
};

}  // namespace ripkit::ea
