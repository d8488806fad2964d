#pragma once

#include "juiced/scene/scene_builder.hpp"
#include "juiced/scene/track_files.hpp"

namespace ripkit::juiced {

/// Nothing, and a message at `level`, if that texture is damaged.
std::optional<GameTexture> open_track_texture(const TextureDirectory& directory, Index index, const Source& pixels,
                                              Level level, Diagnostics& diagnostics);

/// Adds the materials of a route to a scene, as meshes ask for them by id.
class TrackMaterials {
 public:
  TrackMaterials(const std::optional<RouteMaterials>& route, SceneBuilder& builder, Diagnostics& diagnostics);

  SceneMaterial material_of(std::uint32_t id);

 private:
  GameMaterial game_material(std::size_t index);

  const RouteTable* table_ = nullptr;
  const TextureDirectory* textures_ = nullptr;
  std::optional<Source> pixels_;
  SceneBuilder& builder_;
  Diagnostics& diagnostics_;
  /// By position in the table, or by id where the table has none.
  std::map<std::pair<bool, std::size_t>, SceneMaterial> materials_;
};

}  // namespace ripkit::juiced
