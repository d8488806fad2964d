#pragma once

#include "zelda/scene/figure.hpp"

namespace ripkit::zelda {

/// The numbers of the objects that `model` draws from, each once.
std::vector<unsigned> objects_of(const ActorModel& model);

/// In game units, and in the first frame of its animation. Mods replace objects, so each address is checked. Throws if
/// an object is missing, or has something else there.
Figure figure_of(const ActorModel& model, ObjectShelf& shelf);

}  // namespace ripkit::zelda
