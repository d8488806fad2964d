#pragma once

#include "ripkit/format.hpp"

// The levels of Ocarina of Time and Majora's Mask, on the Nintendo 64.
namespace ripkit::zelda {

std::span<const Format> formats();
/// Objects have no header, so they are probed after all other formats.
std::span<const Format> object_formats();

}  // namespace ripkit::zelda
