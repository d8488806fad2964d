#pragma once

#include "vdrift/track_objects.hpp"

namespace ripkit::vdrift {

/// The files of a track, as seen from the one that is the input.
struct TrackFiles {
  enum class Entry { settings, list, sections };

  explicit TrackFiles(const Context& context);

  Entry entry;
  std::string home;
  SearchPath folders;
  std::optional<Source> settings, list, sections, pack, roads;
};

std::vector<TrackObject> read_objects(const TrackFiles& track, const Context& context);

}  // namespace ripkit::vdrift
