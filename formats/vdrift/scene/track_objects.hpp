#pragma once

#include "vdrift/files/object_list.hpp"
#include "vdrift/scene/config.hpp"
#include "vdrift/scene/draw_style.hpp"

namespace ripkit::vdrift {

struct TrackObject {
  std::string mesh;
  DrawStyle style;
  Trs placement;
  bool sky = false;
  bool shadow = false;
  bool collidable = false;
  /// In kilograms; 0 for what cannot be moved.
  float mass = 0;
  std::int64_t surface = 0;
};

// From list.txt and from objects.txt. `folders` starts with the track's objects/.

std::vector<TrackObject> link_objects(const ObjectList& list, const LinkContext& context, const SearchPath& folders);
std::vector<TrackObject> link_objects(const ConfigFile& sections, const LinkContext& context,
                                      const SearchPath& folders);

}  // namespace ripkit::vdrift
