// A car's BOH has empty slots for bumpers, bonnet, wheels and more. This fills them as the game does for a stock car.
#pragma once

#include "juiced/boh.hpp"
#include "juiced/cardefs.hpp"

namespace ripkit::juiced {

/// The car that a BOH of this name is for, in lower case; empty if it is for none.
std::string car_of(std::string_view boh_name);

struct Fitting {
  Index node;
  std::string mesh;
  /// The mesh comes from `carmesh`, even if the car's own folder has one of that name.
  bool shared = false;
};

/// Gives the mesh for each slot, and turns the wheels' nodes into place.
std::vector<Fitting> fit_parts(std::vector<TreeNode>& nodes, const StockParts& parts);

/// Whether a node is a lamp's glow, which a parked car does not show by day.
bool is_lit_lamp(const TreeNode& node);
/// Whether a node holds sponsors' stickers, which are blank on a stock car.
bool is_sticker(const TreeNode& node);

}  // namespace ripkit::juiced
