#pragma once

#include <functional>
#include <numbers>

#include "ripkit/scene.hpp"

// Geometry for samples and tests, with normals and one UV set, counter-clockwise.
namespace ripkit::build {

inline constexpr float pi = std::numbers::pi_v<float>;

/// `point(u, v)` for u and v from 0 to 1, which are the UVs too. Seen from the front, u runs right and v down.
Primitive surface(int columns, int rows, const std::function<glm::vec3(float, float)>& point);
/// A flat one that shows its whole texture.
Primitive quad(glm::vec3 top_left, glm::vec3 right, glm::vec3 down);
/// Each side shows the whole texture.
Primitive box(glm::vec3 low, glm::vec3 high);
/// Turns a profile of (radius, y) points, from the top down, about Y.
Primitive lathe(const std::vector<glm::vec2>& profile, int segments);

void append(Primitive& whole, const Primitive& part);

Primitive transformed(Primitive shape, const Trs& trs);
Primitive moved(Primitive shape, glm::vec3 offset);

/// Repeats the texture.
Primitive tiled(Primitive shape, glm::vec2 times);

/// The reverse of from_z_up().
inline glm::vec3 to_z_up(glm::vec3 vector) { return {vector.x, -vector.z, vector.y}; }

}  // namespace ripkit::build
