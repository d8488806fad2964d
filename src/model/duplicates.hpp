#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Keeps only the first of images with the same content, and of materials or animations that are equal in name and
/// content.
void drop_duplicates(Scene& scene);

}  // namespace ripkit
