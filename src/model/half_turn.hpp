#pragma once

#include "ripkit/scene.hpp"

// Half a turn about Y, for games whose models face -Z. glTF's front is +Z.
namespace ripkit {

/// Subtracts, because negating would give -0.
inline glm::vec3 half_turned(glm::vec3 vector) { return {0 - vector.x, vector.y, 0 - vector.z}; }

/// Turns the vertices and every node's frame alike, so that a pivot without a rotation gets none.
/// Extras are the caller's to turn. Not for scenes with cameras or spawns, whose axes have a meaning.
void turn_around(Scene& scene);

}  // namespace ripkit
