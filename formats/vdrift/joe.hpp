#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// The game culls tracks by their winding. It does not cull cars, so nobody kept theirs in order.
enum class Winding { as_stored, by_normals };

/// The first frame, in glTF's axes, with the normals repaired.
Primitive read_joe(Bytes bytes, Winding winding, Diagnostics& diagnostics, Outline outline = {});

/// For meshes that come without a car or a track to name their textures.
Material plain_material();

Match probe_joe(const Probe& file);
Asset parse_joe(Context& context);

}  // namespace ripkit::vdrift
