// The meshes for pictures that the game draws behind everything, whatever their distance.
#pragma once

#include "model/geometry.hpp"
#include "zelda/files/skies.hpp"

namespace ripkit::zelda {

/// A quad that fills the view of `camera`, behind all that lies in `box`.
Node background_node(Scene& scene, const Image& picture, const Node& camera, const Box& box);

/// A cube or a panorama around `centre`, well outside `box`. `faces` are those of read_sky_faces().
Node sky_node(Scene& scene, SkySlot slot, std::span<const Image> faces, glm::vec3 centre, const Box& box);

}  // namespace ripkit::zelda
