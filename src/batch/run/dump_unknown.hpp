#pragma once

#include "ripkit/outline.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// Describes a file that is in no known format by its first bytes, in hex and as text.
void describe_unknown(const Source& file, Outline outline);

}  // namespace ripkit
