#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::ea {

Collection track_collection();

}  // namespace ripkit::build::ea
