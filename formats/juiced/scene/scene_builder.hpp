// The steps of building a scene that cars and tracks have in common.
#pragma once

#include "juiced/files/ddt.hpp"
#include "juiced/files/material_classes.hpp"
#include "juiced/files/shape.hpp"
#include "model/scene_images.hpp"
#include "ripkit/document.hpp"

namespace ripkit::juiced {

/// A material as the game has it, from a PMD or a route table.
struct GameMaterial {
  std::string name;
  MaterialClass kind;
  Rgb color{};
  std::optional<float> shininess;
  float opacity = 0;
  bool double_sided = false;
  bool single_sided = false;
  bool additive = false;
  /// The columns and rows of a texture sheet.
  glm::vec2 cells{1};
  std::optional<GameTexture> base_texture;
  std::optional<GameTexture> specular_texture;
};

/// A material that is in the scene.
struct SceneMaterial {
  Index index = 0;
  bool is_sky = false;
  bool shows_vertex_colors = false;
};

struct PrimitivePlan {
  const MeshPart* part;
  SceneMaterial material;
};

struct MeshPlan {
  std::string name;
  std::vector<PrimitivePlan> primitives;
};

/// A mesh that is in the scene.
struct SceneMesh {
  std::optional<Index> mesh;
  /// The game turns it to the camera.
  bool billboard = false;
};

class SceneBuilder {
 public:
  explicit SceneBuilder(const BuildContext& context) : context_(context) {}

  SceneMaterial add_material(const GameMaterial& source);
  void add_source(const Image& image) { images_.add_source(image); }
  /// One for each plan. They are decoded in parallel.
  std::vector<SceneMesh> add_meshes(std::span<const MeshPlan> plans);
  Index add_node(Node node, const SceneMesh& content = {});

  /// A car gets a note if `--paint` has no effect on it.
  Scene finish(bool is_car = false);

 private:
  Texture texture_of(const GameTexture& texture, const Image& shown);
  void apply_paint(const GameMaterial& source, Material& material);

  const BuildContext& context_;
  Scene scene_;
  SceneImages images_{scene_};
  std::size_t paint_jobs_ = 0;
  /// Whether the colour that `--paint` gave can be seen on any material.
  bool shows_repaint_ = false;
};

}  // namespace ripkit::juiced
