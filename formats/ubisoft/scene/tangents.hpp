#pragma once

#include "ripkit/scene.hpp"

namespace ripkit::ubisoft {

/// glTF's tangents from stored ones. Handedness comes from `binormals`, which point up in the picture, or without
/// them from the UVs. Empty if the primitive lacks what they need, or if the stored tangents are only filler.
std::vector<glm::vec4> tangents_with_handedness(const Primitive& primitive, const std::vector<glm::vec3>& tangents,
                                                std::vector<glm::vec3> binormals);

}  // namespace ripkit::ubisoft
