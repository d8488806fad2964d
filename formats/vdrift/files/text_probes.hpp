#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// The files through which a track can be entered: track.txt, objects/list.txt and objects/objects.txt.
enum class TrackEntry { settings, list, sections };

TrackEntry track_entry_of(const Source& source);

Match probe_car(const Probe& file);
Match probe_track(const Probe& file);
Match probe_roads(const Probe& file);

}  // namespace ripkit::vdrift
