#pragma once

#include "ripkit/image.hpp"

namespace ripkit {

/// As RGBA, upright. TGA has no magic, so the caller must know that `file` is meant to be one.
Pixels decode_tga(Bytes file);

}  // namespace ripkit
