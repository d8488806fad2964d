#pragma once

#include "xbg/moeg_records.hpp"

namespace ripkit::xbg::moeg {

/// Steps over the collision data, cloth and procedural bones between a model's skeleton and its mesh records.
void skip_physics(Stream& file, Game game);

}  // namespace ripkit::xbg::moeg
