#pragma once

#include "ripkit/format.hpp"

// The cars and tracks of VDrift and early Stunt Rally.
namespace ripkit::vdrift {

const Format& joe_format();
const Format& pack_format();
const Format& car_format();
const Format& track_format();
const Format& roads_format();

}  // namespace ripkit::vdrift
