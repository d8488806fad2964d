#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

namespace ripkit::vdrift {

/// Four rows of control points from front to back, each from left to right. A point is the game's (y, z, x).
using Patch = std::array<std::array<glm::vec3, 4>, 4>;
using Road = std::vector<Patch>;

/// roads.trk: the Bezier patches that VDrift's physics, timing and drivers follow.
std::vector<Road> read_roads(std::string_view text);

}  // namespace ripkit::vdrift
