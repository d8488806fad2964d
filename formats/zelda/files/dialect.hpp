// Header commands from 1A on mean different things in Majora's Mask and in mods of Ocarina of Time. HackerOoT even
// numbers them by the features that a build has, so what they point to identifies them.
#pragma once

#include "zelda/files/commands.hpp"

namespace ripkit::zelda {

/// Where the fields lie in each record of a list of animated materials.
struct AnimationLayout {
  /// The offset of the 16-bit type. The pointer to the parameters follows it.
  unsigned type_at = 2;
  unsigned size = 8;

  bool operator==(const AnimationLayout&) const = default;
};

struct AnimationList {
  /// The code that plays them. They share types 0 to 6.
  enum class Runtime { majora, z64rom, hacker_oot };

  Command command;
  Runtime runtime;
  AnimationLayout layout;
};

/// Only the header of a scene shows the game; that of a room does not.
Game game_of_scene(const File& scene, const Commands& commands);
std::optional<AnimationList> find_animations(const File& scene, const Commands& commands, Game game);

}  // namespace ripkit::zelda
