#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::vdrift {

/// Below a data folder.
Files sample_car();
/// `size` multiplies the trees.
Files sample_track(int size);

Collection collection();

}  // namespace ripkit::build::vdrift
