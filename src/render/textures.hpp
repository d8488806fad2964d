#pragma once

#include "model/geometry.hpp"
#include "render/mipmap.hpp"
#include "ripkit/diagnostics.hpp"

namespace ripkit {

/// By position in Scene::images.
using Mipmaps = std::vector<std::optional<Mipmap>>;

/// Decodes, in parallel, the images that give `draws` their colour or glow.
Mipmaps load_textures(const Scene& scene, std::span<const Draw> draws, std::uint32_t longest_side,
                      Diagnostics& diagnostics);

}  // namespace ripkit
