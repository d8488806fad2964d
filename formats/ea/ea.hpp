#pragma once

#include "ripkit/format.hpp"

// EA's shape archives, and the compression and containers that they come in.
namespace ripkit::ea {

std::span<const Format> formats();

}  // namespace ripkit::ea
