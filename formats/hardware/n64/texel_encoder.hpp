// The inverse of decode_texels, for the edited pixels only.
#pragma once

#include "hardware/n64/texels.hpp"
#include "ripkit/edit.hpp"

namespace ripkit::n64 {

/// Which entries of a palette colour indices may name, and how many of them, from the first, may get a new colour.
struct PaletteAccess {
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t writable = 0;
};

/// What an edit has lost, beyond the rounding of each channel.
struct TexelLosses {
  /// The format has greys only.
  bool color = false;
  /// The format's alpha is its grey.
  bool alpha = false;
  /// The palette has no room for some colour.
  bool entries = false;
};

/// Writes the changed pixels of `level` into `data` and the palette of `layout`, and sets them to what they decode to.
/// Texels past the end of `data` are not written.
TexelLosses patch_texels(TexelLayout& layout, std::span<std::uint8_t> data, PaletteAccess access, EditedPixels& level);

}  // namespace ripkit::n64
