#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

const Format& joe_format();
const Format& pack_format();
const Format& car_format();
const Format& track_format();
const Format& roads_format();

}  // namespace ripkit::vdrift
