#pragma once

#include "zelda/files/file.hpp"
#include "ripkit/format.hpp"

namespace ripkit::zelda {

struct RoomFile {
  std::size_t number;
  /// For messages. Empty for the input itself.
  std::string name;
  /// May be packed.
  Source source;
};

/// A scene and its rooms, wherever they were found.
struct Level {
  /// Missing for a room that was found alone.
  std::optional<Blob> scene;
  /// For messages. Empty for the input itself.
  std::string scene_name;
  std::vector<RoomFile> rooms;
  /// Whether the input is one room, and not the scene.
  bool single_room = false;
  /// Where the surroundings tell. Otherwise the scene's header does.
  std::optional<Game> game;
  unsigned draw_config = 0;
  /// For extras.
  Object facts;

  /// Finds what fills a segment that is neither the scene's nor the room's. `name` is the game's for it, or empty.
  std::move_only_function<std::optional<Source>(unsigned segment, std::string_view name) const> find_shared;
  /// Where that looks, for a message.
  std::string places;
  /// The game's code, if there is a ROM.
  Blob code;
};

Asset build_level(const Level& level, Context& context);

}  // namespace ripkit::zelda
