#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// Roads and start positions store the game's (y, z, x).
inline glm::vec3 from_road_axes(glm::vec3 stored) { return {stored.z, stored.y, -stored.x}; }

/// Adds a node for each road of a roads.trk. Adds nothing if it throws.
void add_roads(std::string_view text, std::optional<Index> parent, Scene& scene, Outline outline);

Match probe_roads(const Probe& file);
Asset parse_roads(Context& context);

}  // namespace ripkit::vdrift
