// Puts edited pictures back into the texels and palettes that they were decoded from.
#pragma once

#include "hardware/n64/palette_users.hpp"
#include "hardware/n64/texture_place.hpp"

namespace ripkit::n64 {

/// Gives each of `images` its origin. `copies` has the places of each, all of which an edit goes to.
/// Only a palette in one of `scopes` can get new colours.
void set_origins(std::span<Image> images, std::vector<TextureCopies> copies, std::vector<PaletteScope> scopes);

}  // namespace ripkit::n64
