#pragma once

#include "ripkit/format.hpp"

// The levels of Ocarina of Time and Majora's Mask, on the Nintendo 64.
namespace ripkit::zelda {

const Format& rom_format();
const Format& yaz0_format();
const Format& scene_format();
const Format& room_format();

}  // namespace ripkit::zelda
