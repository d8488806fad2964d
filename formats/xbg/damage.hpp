#pragma once

#include "ripkit/format.hpp"
#include "xbg/model.hpp"

namespace ripkit::xbg {

/// A part that can break is stored once for each state, with STATE and a number in its name; its lowest is intact.
/// Offers the states as variants, and removes the pieces that the chosen one does not show.
void keep_one_damage_state(Model& model, Context& context);

}  // namespace ripkit::xbg
