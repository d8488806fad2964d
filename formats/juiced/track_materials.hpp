#pragma once

#include "juiced/scene_builder.hpp"
#include "juiced/track_files.hpp"

namespace ripkit::juiced {

/// Adds the materials of a route to a scene, as meshes ask for them by id.
class TrackMaterials {
 public:
  TrackMaterials(RouteMaterials route, SceneBuilder& builder, Diagnostics& diagnostics);

  Look look_of(std::uint32_t id);

 private:
  Surface surface_of(std::size_t index);
  std::optional<GameTexture> texture(std::uint32_t index);

  RouteMaterials route_;
  SceneBuilder& builder_;
  Diagnostics& diagnostics_;
  /// By position in the table, or by id where the table has none.
  std::map<std::pair<bool, std::size_t>, Look> looks_;
};

}  // namespace ripkit::juiced
