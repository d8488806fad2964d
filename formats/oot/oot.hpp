#pragma once

#include "ripkit/format.hpp"

namespace ripkit::oot {

const Format& rom_format();
const Format& yaz0_format();
const Format& scene_format();
const Format& room_format();

}  // namespace ripkit::oot
