#pragma once

#include "ubisoft/files/moeg_records.hpp"

namespace ripkit::ubisoft::moeg {

/// Steps over the collision data, cloth and procedural bones between a model's skeleton and its mesh records.
void skip_physics(Stream& file, Game game);

}  // namespace ripkit::ubisoft::moeg
