#pragma once

#include "ripkit/image.hpp"
#include "ripkit/options.hpp"

// What the game's shaders do with a texture and glTF cannot.
namespace ripkit::vdrift {

/// On an opaque car part, alpha is a mask: where it is 0, `tint` shows.
Image painted(const Image& diffuse, Rgb tint);

/// `gloss` is the alpha of a specular map.
float roughness_of(std::uint8_t gloss);
Image roughness_map(const Image& specular);

/// The game's green points down the image, and glTF's up.
Image normal_map(const Image& bumps);

/// Two glowing overlays as one.
Image added(const Image& first, const Image& second);
Image multiplied(const Image& glow, Rgb color);

}  // namespace ripkit::vdrift
