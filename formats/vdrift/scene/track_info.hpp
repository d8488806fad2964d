#pragma once

#include "vdrift/scene/config.hpp"

namespace ripkit::vdrift {

/// What track.txt and surfaces.txt say. A track needs neither.
struct TrackInfo {
  bool cull_faces = true;
  std::vector<Trs> starts;
  /// By surface index.
  std::vector<std::string> surface_types;
  Object extras;
};

/// `settings` is track.txt if that is the input, and otherwise null. `home` leads to the track's folder.
TrackInfo link_track_info(const ConfigFile* settings, const LinkContext& context, const std::string& home);

}  // namespace ripkit::vdrift
