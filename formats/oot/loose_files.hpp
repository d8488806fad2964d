#pragma once

#include "ripkit/format.hpp"

namespace ripkit::oot {

// The input may be packed in each of these.

Asset parse_scene(Context& context);
/// One room, with the textures and lights of its scene.
Asset parse_room(Context& context);
/// None, unless the input is a scene.
std::vector<Source> rooms_of(Context& context);

}  // namespace ripkit::oot
