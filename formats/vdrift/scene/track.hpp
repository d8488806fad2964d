#pragma once

#include "vdrift/files/object_list.hpp"
#include "vdrift/files/roads.hpp"
#include "vdrift/scene/config.hpp"

namespace ripkit::vdrift {

struct TrackObject : ObjectBody {
  Trs placement;
};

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

// From list.txt and from objects.txt. `folders` starts with the track's objects/.

std::vector<TrackObject> link_objects(ObjectList list, const LinkContext& context, const SearchPath& folders);
std::vector<TrackObject> link_objects(const ConfigFile& sections, const LinkContext& context,
                                      const SearchPath& folders);

/// Roads and start positions store the game's (y, z, x).
inline glm::vec3 from_road_axes(glm::vec3 stored) { return {stored.z, stored.y, -stored.x}; }

/// Adds a node for each road.
void add_roads(const std::vector<Road>& roads, std::optional<Index> parent, Scene& scene, Outline outline);

}  // namespace ripkit::vdrift
