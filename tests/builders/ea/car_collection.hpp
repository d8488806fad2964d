#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::ea {

Collection car_collection();

}  // namespace ripkit::build::ea
