#pragma once

#include "ripkit/format.hpp"

namespace ripkit::zelda {

// The input may be packed in each of these.

Asset parse_scene(Context& context);
/// One room, with the textures and lights of its scene.
Asset parse_room(Context& context);
/// Its rooms. None, unless the input is a scene.
std::vector<Source> parts_of_scene(Context& context);

}  // namespace ripkit::zelda
