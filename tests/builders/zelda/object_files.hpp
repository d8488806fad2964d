// Objects, written from the format's description. A LevelFile holds their data.
#pragma once

#include "builders/zelda/level_files.hpp"

namespace ripkit::build::zelda {

struct LimbPlan {
  glm::ivec3 position{0};
  /// -1 for the root.
  int parent = -1;
  /// After the links: a list; a near and a far list; or a skin limb's type and pointer.
  std::vector<std::uint32_t> words{0};
};

/// Each is one value that holds throughout, or one for each frame.
using AxisKeys = std::array<std::vector<int>, 3>;
inline const AxisKeys no_keys{{{0}, {0}, {0}}};

/// Pads the file so that the next data go to `offset`.
void skip_to(LevelFile& object, std::size_t offset);
/// Gives the address of the header, which is put at `header_offset` if there is one.
Address add_skeleton(LevelFile& object, const std::vector<LimbPlan>& limbs, std::size_t header_offset = 0);
/// The first row is the root's position, and the others the limbs' angles. The same goes for `header_offset`.
Address add_animation(LevelFile& object, int frames, const std::vector<AxisKeys>& rows, std::size_t header_offset = 0);
/// With zeros in the place of a level's header.
Buffer object_bytes(const LevelFile& object);

/// Link's 21 limbs, each 100 units along X from its parent, with `head` as the only list.
std::vector<LimbPlan> player_limbs(Address head);
/// A raw animation with a frame for each height of the root.
Buffer link_frames(const std::vector<int>& heights);

/// A penguin that waddles and waves, and a fish.
Buffer penguin_object();
Files object_seeds();

}  // namespace ripkit::build::zelda
