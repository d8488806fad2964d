// Models of the player, and the tables that the tools for replacing Link add to them.
#pragma once

#include <map>

#include "zelda/files/motion.hpp"
#include "zelda/files/skeleton.hpp"

namespace ripkit::zelda {

struct PlayerTables {
  /// Empty if there is no alias table. Its lists only combine others.
  Extent aliases;
  /// The header that the alias table names.
  std::optional<std::size_t> skeleton;
  bool has_manifest = false;
  bool is_child = false;
  /// What is at each offset. The manifest has the last word.
  std::map<std::size_t, std::string> names;
};

PlayerTables read_player_tables(const File& file);

/// Whether its limbs are linked as Link's are.
bool is_player(const Skeleton& skeleton);
std::string_view player_limb_name(std::size_t limb);
/// One frame, upright with the arms down. The root is at the origin.
Motion standing_motion();

}  // namespace ripkit::zelda
