#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::ubisoft {

Collection collection();

}  // namespace ripkit::build::ubisoft
