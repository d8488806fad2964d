#pragma once

#include "ripkit/format.hpp"

namespace ripkit::zip {

std::span<const Format> formats();

}  // namespace ripkit::zip
