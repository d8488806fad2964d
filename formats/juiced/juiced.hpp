#pragma once

#include "ripkit/format.hpp"

// The cars, tracks and textures of Juiced (Juice Games, 2005) on the PC.
namespace ripkit::juiced {

const Format& track_format();
const Format& layer_format();
const Format& props_format();
const Format& track_textures_format();
const Format& tree_format();
const Format& mesh_format();
const Format& texture_format();
const Format& archive_format();
/// The meshes of other releases, which are refused by name.
const Format& other_releases_format();

}  // namespace ripkit::juiced
