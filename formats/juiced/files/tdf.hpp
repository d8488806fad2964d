// TDF: the routes of a track, and the files that make up each.
#pragma once

#include "ripkit/bytes.hpp"
#include "ripkit/outline.hpp"

namespace ripkit::juiced {

struct Route {
  struct Entry {
    /// With the extension that it has on disk, and without the track's name.
    std::string file;
    bool on_dry_day = true;
  };

  std::string name;
  std::vector<Entry> entries;
};

struct Track {
  std::string name;
  std::vector<Route> routes;
};

Track read_tdf(const Blob& bytes, Outline outline = {});

}  // namespace ripkit::juiced
