#pragma once

#include "ripkit/format.hpp"

// Ubisoft's models, textures and materials, from Far Cry 2 to Watch Dogs: Legion.
namespace ripkit::ubisoft {

std::span<const Format> formats();

}  // namespace ripkit::ubisoft
