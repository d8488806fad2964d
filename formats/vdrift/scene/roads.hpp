#pragma once

#include "ripkit/document.hpp"
#include "vdrift/files/roads.hpp"

namespace ripkit::vdrift {

/// Roads and start positions store the game's (y, z, x).
inline glm::vec3 from_road_axes(glm::vec3 stored) { return {stored.z, stored.y, -stored.x}; }

/// Adds a node for each road.
void add_roads(const std::vector<Road>& roads, std::optional<Index> parent, Scene& scene, Outline outline);

}  // namespace ripkit::vdrift
