#pragma once

#include "ea/files/layout.hpp"
#include "ripkit/families/ea.hpp"

// The inverse of decoding, for the pixels that an edit has changed. Those become what they then decode to.
namespace ripkit::ea {

/// What stands between the colours that are stored and those that are shown.
struct ColorRules {
  const PixelType* type;
  ColorKey key;
  bool doubles_alpha = false;

  /// Whether `color` is stored as the colour key, if there is one.
  bool is_hole(Rgba color) const;
};

/// For pixels, or the slots of a palette. What is not a hole is kept off the colour key.
void encode_words(const ColorRules& rules, std::span<std::uint8_t> data, EditedPixels& level);

/// Throws if a pixel that should show comes out as the colour key.
void encode_dxt(const ColorRules& rules, std::span<std::uint8_t> data, EditedPixels& level);

/// Stores those of `indices` that are marked in `changed`. `data` is that of `level` alone.
void encode_indices(const MipLevel& level, Bytes indices, Bytes changed, std::span<std::uint8_t> data);

}  // namespace ripkit::ea
