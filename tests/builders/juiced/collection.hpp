#pragma once

#include "builders/collections.hpp"

// All paths are from the game's folder.
namespace ripkit::build::juiced {

/// A coupé called "comet", with its shared parts and cardefs.txt.
Files sample_car();
/// A circuit called "harbour", with two routes.
Files sample_track();

Collection collection();

}  // namespace ripkit::build::juiced
