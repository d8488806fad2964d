// Header commands from 1A on mean different things in Majora's Mask and in mods of Ocarina of Time. HackerOoT even
// numbers them by the features that a build has, so they are told by what they point to.
#pragma once

#include "zelda/files/commands.hpp"

namespace ripkit::zelda {

/// Where the fields lie in each record of a list of animated materials.
struct AnimationLayout {
  /// Of a 16-bit type, which the pointer to the parameters follows.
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

/// A room alone does not tell.
Game game_of_scene(const File& scene, const Commands& commands);
std::optional<AnimationList> find_animations(const File& scene, const Commands& commands, Game game);

}  // namespace ripkit::zelda
