#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::ea {

Collection collection();

}  // namespace ripkit::build::ea
