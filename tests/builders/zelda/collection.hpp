#pragma once

#include "builders/collections.hpp"

namespace ripkit::build::zelda {

/// A shrine on an island, in two rooms, and a penguin.
Files samples();
/// One scene with many rooms of lit, textured hills.
Files workload(int size);
Files seeds();

inline Collection collection() { return {"oot", samples, workload, seeds}; }

}  // namespace ripkit::build::zelda
