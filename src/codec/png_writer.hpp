#pragma once

#include "codec/deflate.hpp"
#include "ripkit/image.hpp"

namespace ripkit {

/// Indexed pixels stay indexed. Effort::thorough also looks for the best filter.
Blob encode_png(Pixels pixels, Effort effort);

}  // namespace ripkit
