// The game is left-handed and counts in centimetres. Mirroring X keeps a car's nose at +Z, which is glTF's front.
#pragma once

#include <glm/mat4x4.hpp>

#include "juiced/files/fields.hpp"

namespace ripkit::juiced {

inline glm::vec3 to_direction(glm::vec3 stored) { return {0 - stored.x, stored.y, stored.z}; }
inline glm::vec3 to_position(glm::vec3 stored) { return to_direction(stored) / 100.F; }

/// Takes all the matrices of one file, because only together do they show whether a rotation is transposed.
std::vector<glm::mat4> convert_matrices(const std::vector<StoredMatrix>& stored, Diagnostics& diagnostics);

}  // namespace ripkit::juiced
