#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::fsh {

Collection collection();

}  // namespace ripkit::build::fsh
