#pragma once

#include "ripkit/export.hpp"

namespace ripkit {

/// Indexed pixels stay indexed.
Blob encode_png(Pixels pixels, Compression compression);

}  // namespace ripkit
