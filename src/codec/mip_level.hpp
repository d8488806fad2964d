#pragma once

#include "ripkit/edit.hpp"

namespace ripkit {

/// The level below `above`. Where the edit reaches, a pixel is the mean of those above it, and counts as changed. The
/// others come from `stored`, the RGBA pixels that the level has now, which also give its size.
EditedPixels next_level(const EditedPixels& above, Pixels stored);

}  // namespace ripkit
