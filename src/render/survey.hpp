#pragma once

#include "model/geometry.hpp"

// What the shape of a scene says about how to look at it.
namespace ripkit {

/// A box around all but the strays: the small share of the geometry that lies beyond a wide gap. For a level it also
/// cuts what reaches far out, such as the sea around an island.
Box bulk_of(std::span<const Draw> draws, bool is_level);

/// Whether `point` is under a ceiling, and most of the floor is too.
bool is_indoors(std::span<const Draw> draws, glm::vec3 point);

inline bool contains(const Box& box, glm::vec3 point) {
  return glm::min(box.min, point) == box.min && glm::max(box.max, point) == box.max;
}

}  // namespace ripkit
