// A car's BOH has empty slots for bumpers, bonnet, wheels and more. This fills them as the game does for a stock car.
#pragma once

#include "juiced/files/boh.hpp"
#include "juiced/files/cardefs.hpp"
#include "ripkit/scene.hpp"

namespace ripkit::juiced {

/// The car that a BOH of this name is for, in lower case; empty if it is for none.
std::string car_of(std::string_view boh_name);

/// What the retail game calls most cars' parts.
StockParts retail_parts(const std::string& car);

/// How a part is fitted. A `shared` one comes from `carmesh`, even if the car's own folder has a mesh of that name.
enum class Fit { plain, shared, left_wheel, right_wheel };

/// A mesh for an empty slot.
struct Fitting {
  Index node;
  std::string mesh;
  Fit fit = Fit::plain;

  /// Where the mesh goes, given the matrix of its slot.
  glm::mat4 place(const glm::mat4& slot) const;
};

std::vector<Fitting> fit_parts(const std::vector<TreeNode>& nodes, StockParts parts);

/// Whether a node is a lamp's glow, which a parked car does not show by day.
bool is_lit_lamp(const TreeNode& node);
/// Whether a node holds sponsors' stickers, which are blank on a stock car.
bool is_sticker(const TreeNode& node);

}  // namespace ripkit::juiced
