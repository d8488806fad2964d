#pragma once

#include "ripkit/format.hpp"
#include "xbg/model.hpp"

namespace ripkit::xbg {

/// The scene of one damage state, with its skeleton, materials and textures.
Scene assemble(Model model, Context& context);

}  // namespace ripkit::xbg
