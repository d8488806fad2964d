#pragma once

#include "ea/files/placement.hpp"
#include "ea/scene/polygon_gatherer.hpp"
#include "ea/scene/shape_materials.hpp"

namespace ripkit::ea {

/// The scene of an FRD, TRK or TRI track while it is being built. Positions are given in the game's axes.
class TrackAssembly {
 public:
  explicit TrackAssembly(const BuildContext& context)
      : diagnostics_(context.diagnostics), materials_(scene_, context), polygons_(scene_) {}

  ShapeMaterials& materials() { return materials_; }
  PolygonGatherer& polygons() { return polygons_; }

  /// A node for the polygons that have been gathered since the last mesh, if there are any.
  void add_world_mesh(const std::string& name);
  /// A node below "objects", with an animation of the same name if it moves.
  void add_object(std::optional<Index> mesh, const Placement& placement);
  /// An empty node below "lights".
  void add_light(glm::vec3 position, std::uint32_t type);
  void add_centre_line(std::span<const glm::vec3> points, bool is_loop);

  Asset finish();

 private:
  struct NodeGroup {
    std::string_view noun;
    std::optional<Index> node;
    std::size_t size = 0;
  };

  Index add_to(NodeGroup& group, Node node);

  Diagnostics& diagnostics_;
  Scene scene_;
  ShapeMaterials materials_;
  PolygonGatherer polygons_;
  NodeGroup objects_{"object"};
  NodeGroup lights_{"light"};
};

/// Looks for a file of a track. `dump` shows the result under `role`.
Link link_track_file(const LinkContext& context, std::string_view role, std::string_view name,
                     const SearchPath& folders = {""});

/// A track's archive is an input of its own, so `--to png` on the track writes nothing. This says where to turn.
void note_texture_archive(const std::optional<Source>& archive, Diagnostics& diagnostics);

}  // namespace ripkit::ea
