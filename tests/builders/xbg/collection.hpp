#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::xbg {

Collection collection();

}  // namespace ripkit::build::xbg
