#pragma once

#include "ripkit/image.hpp"

namespace ripkit {

/// Has each image hold what its first load gave for the second, as far as memory allows, so that drawing and then
/// exporting a scene bakes each texture once.
void hold_for_second_load(std::span<Image> images);

}  // namespace ripkit
