#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Throws unless every index is in range, every number is finite and the scene is within the limits.
/// Every parser's result passes through here, so nothing after it checks again.
void validate(const Scene& scene);

}  // namespace ripkit
