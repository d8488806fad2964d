#pragma once

#include "ubisoft/files/vertex_layout.hpp"
#include "ubisoft/scene/checks.hpp"

namespace ripkit::ubisoft {

/// The positions from the lowest index of a call to its highest.
std::vector<glm::vec3> read_positions(const DrawCall& call, const Scales& scales);
/// The box around the positions of each call, taken in parallel.
std::vector<Box> boxes_of(std::span<const DrawCall> calls, const Scales& scales);

/// The triangles of each call, with just the vertices that they use. They are decoded in parallel.
std::vector<Primitive> decode_draws(std::span<const DrawCall> calls, const Scales& scales, VertexTally& tally);

}  // namespace ripkit::ubisoft
