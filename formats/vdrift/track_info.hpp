#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// What track.txt and surfaces.txt say. A track needs neither.
struct TrackInfo {
  bool cull_faces = true;
  std::vector<Trs> starts;
  /// By surface index.
  std::vector<std::string> surface_types;
  Object extras;
};

/// `home` leads to the track's folder.
TrackInfo read_track_info(const std::optional<Source>& track_file, const Context& context, const std::string& home);

}  // namespace ripkit::vdrift
