#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

Match probe_track(const Probe& file);
Asset parse_track(Context& context);
std::vector<Source> parts_of_track(Context& context);

}  // namespace ripkit::vdrift
