#pragma once

#include "ripkit/format.hpp"

// Ubisoft's models, textures and materials, from Far Cry 2 to Watch Dogs: Legion.
namespace ripkit::xbg {

const Format& model_format();
const Format& texture_format();
/// Must be probed before model_format(): an .xbm has a model's signature.
const Format& material_format();

}  // namespace ripkit::xbg
