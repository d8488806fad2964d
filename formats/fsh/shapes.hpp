#pragma once

#include "ripkit/format.hpp"

// Shape archives and fonts: from their entries to images.
namespace ripkit::fsh {

Match probe_shapes(const Probe& file);
Asset parse_shapes(Context& context);

Match probe_font(const Probe& file);
Asset parse_font(Context& context);

}  // namespace ripkit::fsh
