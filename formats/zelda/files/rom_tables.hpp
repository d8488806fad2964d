// The tables in a game's code. Each release and mod moves them, so they are found by the files that they list.
#pragma once

#include "zelda/files/rom_files.hpp"

namespace ripkit::zelda {

struct RomScene {
  RomFile file;
  /// Its row in the scene table, if it has one.
  std::optional<unsigned> id;
  unsigned draw_config = 0;
};

struct RomTables {
  Game game = Game::ocarina;
  /// Those of the scene table, then all others.
  std::vector<RomScene> scenes;
  /// What rooms may take textures and lists from, by the game's names for them.
  std::map<std::string, RomFile, std::less<>> shared_files;
  /// By their row in the object table.
  std::map<unsigned, RomFile> objects;
  /// The file that has the scene table.
  Blob code;
  std::uint32_t code_start = 0;
};

struct Rom {
  RomFiles files;
  RomTables tables;
};

/// `likely_game` settles it where the tables do not.
RomTables find_tables(const RomFiles& files, Game likely_game, Diagnostics& diagnostics);
/// The code of the actors that have a file of their own, by their number. Empty if their table is not found.
std::map<unsigned, RomFile> find_actor_overlays(const Rom& rom);

}  // namespace ripkit::zelda
