#pragma once

#include "ripkit/format.hpp"

// The cars, tracks and textures of Juiced (Juice Games, 2005) on the PC.
namespace ripkit::juiced {

std::span<const Format> formats();

}  // namespace ripkit::juiced
