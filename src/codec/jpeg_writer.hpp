#pragma once

#include "ripkit/image.hpp"

namespace ripkit {

/// For pictures that are only looked at. `pixels` are RGBA, and their alpha is dropped.
Blob encode_jpeg(const Pixels& pixels);

}  // namespace ripkit
