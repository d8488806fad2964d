#pragma once

#include "vdrift/materials.hpp"

namespace ripkit::vdrift {

struct TrackObject {
  std::string mesh;
  Look look{.alpha = Look::Alpha::cut_out};
  Trs placement;
  bool sky = false;
  bool shadow = false;
  bool collidable = false;
  /// In kilograms; 0 for what cannot be moved.
  float mass = 0;
  std::int64_t surface = 0;
};

/// Whether `text` starts as a list.txt of any age does.
Match match_object_list(std::string_view text);

// `folders` starts with the track's objects/.

/// list.txt: a fixed number of words for each object.
std::vector<TrackObject> read_object_list(const Source& source, const Context& context, const SearchPath& folders);
/// objects.txt: a section for each object.
std::vector<TrackObject> read_object_sections(const Source& source, const Context& context, const SearchPath& folders);

}  // namespace ripkit::vdrift
