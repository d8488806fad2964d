#pragma once

#include "ripkit/format.hpp"

// The cars and tracks of VDrift and early Stunt Rally.
namespace ripkit::vdrift {

std::span<const Format> formats();

}  // namespace ripkit::vdrift
