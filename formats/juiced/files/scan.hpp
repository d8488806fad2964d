#pragma once

#include "ripkit/bytes.hpp"
#include "ripkit/outline.hpp"

namespace ripkit::juiced {

/// Lists what looks like a vertex block in a file that no layout fits. It helps to work out the layout, and nothing
/// that it finds is ever exported.
void scan_for_vertices(Bytes bytes, Outline outline);

}  // namespace ripkit::juiced
