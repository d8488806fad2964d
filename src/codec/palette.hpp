#pragma once

#include <bitset>

#include "ripkit/edit.hpp"

namespace ripkit {

/// A palette as it decodes, and what an edit may do to it.
struct PaletteRules {
  /// Entries that may get a new colour. None if other pictures use the palette too.
  std::bitset<256> writable;
  /// What the stored palette makes of a colour. If this is empty, it holds any colour exactly.
  std::function<Rgba(Rgba)> rounded;
};

/// Brings an edit into an indexed picture of the same size. Entries keep their order, and pixels that were not edited
/// keep their index and colour. New colours go to writable entries that are free, and else take the nearest entry.
/// `level` becomes what `indexed` then shows. False if any colour is further off than rounding makes it.
bool patch_indices(Pixels& indexed, const PaletteRules& rules, EditedPixels& level);

}  // namespace ripkit
