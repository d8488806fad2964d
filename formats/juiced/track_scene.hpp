// Scenes from a TDF's routes, and from a lone D8G or DLH.
#pragma once

#include "ripkit/format.hpp"

namespace ripkit::juiced {

Asset parse_track(Context& context);
Asset parse_layer(Context& context);
Asset parse_props(Context& context);
/// The pictures of a D8W.
Asset parse_track_textures(Context& context);

/// The files of all routes.
std::vector<Source> parts_of_track(Context& context);

}  // namespace ripkit::juiced
