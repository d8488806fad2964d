#pragma once

#include "builders/zelda/level_files.hpp"

namespace ripkit::build::zelda {

struct RomLevel {
  /// From scene_with_rooms.
  Buffer scene;
  std::vector<Buffer> rooms;
  unsigned draw_config = 0;
};

struct RomPlan {
  /// By row of the scene table. Rows in between are empty.
  std::map<unsigned, RomLevel> levels;
  /// In the file table, but not in the scene table.
  std::vector<RomLevel> unlisted;
  bool majora = false;
  bool packed = false;
  /// As z64rom does: the scene table follows the file table's rows, and the code keeps only its first row.
  bool moves_scene_table = false;
  std::string game_code = "CZLE";
  /// The header and boot code. The iQue has 0x1050.
  std::size_t first_file_size = 0x1060;
  /// Moves the file table, as each release does.
  std::size_t boot_size = 0x40;
  /// From object 1 on.
  std::vector<Buffer> objects;
  std::vector<Buffer> texture_files;
  /// The code of actors, as the rows of their table. Each starts with its profile.
  std::vector<Buffer> overlays;
  Buffer more_code;
  /// Files that no table in the code lists, such as the skies.
  std::vector<Buffer> last_files;
};

Buffer rom_of(const RomPlan& plan);
/// Reverses each group of bytes: 2 gives a .v64, and 4 an .n64.
Buffer byte_swapped(Buffer rom, std::size_t group);

}  // namespace ripkit::build::zelda
