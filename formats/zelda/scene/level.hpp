#pragma once

#include <expected>
#include <map>

#include "base/companion.hpp"
#include "ripkit/document.hpp"
#include "zelda/files/commands.hpp"
#include "zelda/scene/object_shelf.hpp"
#include "zelda/scene/sky_finder.hpp"

namespace ripkit::zelda {

/// What a scene does not say of itself. The tables of a ROM have all of it.
struct SceneEntry {
  /// Without one, the scene's header decides.
  std::optional<Game> game;
  std::optional<unsigned> draw_config;
  /// For extras.
  Object facts;
  /// The game's code.
  Blob code;
  RomSkies skies;
  /// Its row in the scene table.
  std::optional<unsigned> id;
  /// Null for a loose file.
  std::shared_ptr<const Rom> rom;
};

/// The files that can fill segments other than those of the scene and the room.
struct SharedFiles {
  /// By the game's name for the file, or as "segment_08". Only those that were found.
  std::map<std::string, Linked<File>> by_name;
  /// Where they were looked for.
  std::string places;
};

struct LevelRoom {
  std::size_t number;
  /// For messages. Empty for the input itself.
  std::string name;
  /// A run links every scene before it starts, so a room is not read until it is needed.
  Lazy<std::expected<LevelFile, Error>> content;
};

/// A scene and what it is linked to.
struct Level {
  /// That of the root node.
  std::string name;
  /// Missing for a room that was found alone.
  std::optional<LevelFile> scene;
  /// For messages. Empty for the input itself.
  std::string scene_name;
  std::vector<LevelRoom> rooms;
  /// Whether the input is one room, and not the scene.
  bool single_room = false;
  /// Whether every room that the scene names was found.
  bool has_all_rooms = false;
  Game game = Game::ocarina;
  SceneEntry entry;
  SharedFiles shared;
  SkyFinder skies;
  ObjectSupply objects;
};

std::string layer_name(Game game, std::size_t layer);

Asset build_level(const Level& level, std::size_t layer, const BuildContext& context);

}  // namespace ripkit::zelda
