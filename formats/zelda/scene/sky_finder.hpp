#pragma once

#include "zelda/files/skies.hpp"

namespace ripkit::zelda {

/// Empty for a loose scene.
using RomSkies = std::function<std::optional<SkyFiles>(SkySlot)>;

/// Finds the files of a sky in the scene's ROM, or under the names that dumps and mod tools give them.
/// It looks only when asked, since few builds want a sky.
struct SkyFinder {
  RomSkies in_rom;
  const Companions* companions = nullptr;

  /// The faces of that sky, or of another cube in the place of a missing one. If they are missing or damaged, there
  /// are none, and a warning says why.
  std::vector<Image> faces_of(SkySlot slot, Diagnostics& diagnostics) const;
};

}  // namespace ripkit::zelda
