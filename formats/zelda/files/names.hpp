// What the retail games call things. Mods reuse and extend the numbers, so a name never stands in for one.
#pragma once

#include "zelda/files/file.hpp"

namespace ripkit::zelda {

/// Empty for a number that the game does not use.
std::string_view actor_name(Game game, std::size_t id);
std::string_view object_name(Game game, std::size_t id);

struct RetailScene {
  Game game;
  unsigned id;
  std::string_view file;
  std::string_view title;
  /// 0 throughout Majora's Mask, whose scenes describe their own animation.
  unsigned draw_config;
};

std::span<const RetailScene> retail_scenes();

}  // namespace ripkit::zelda
