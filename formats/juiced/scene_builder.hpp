// What cars and tracks have in common on their way into a Scene: materials by class, and the parts that use them.
#pragma once

#include "juiced/ddt.hpp"
#include "juiced/material_classes.hpp"
#include "juiced/shape.hpp"
#include "model/scene_images.hpp"
#include "ripkit/format.hpp"

namespace ripkit::juiced {

/// A material as the game has it, from a PMD or a route table.
struct Surface {
  std::string name;
  /// Null if it is unknown.
  const MaterialClass* kind = nullptr;
  Rgb color{};
  std::optional<float> shininess;
  float opacity = 0;
  bool double_sided = false;
  bool single_sided = false;
  bool additive = false;
  /// Of a texture sheet.
  glm::vec2 cells{1};
  std::optional<GameTexture> base_texture;
  std::optional<GameTexture> specular_texture;
};

/// A material that is in the scene.
struct Look {
  Index material = 0;
  const MaterialClass* kind = nullptr;

  bool is(MaterialClass::Trait trait) const { return kind != nullptr && kind->is(trait); }
};

struct Piece {
  const Part* part;
  Look look;
};

struct MeshPlan {
  std::string name;
  std::vector<Piece> pieces;
};

/// A mesh that is in the scene.
struct Placeable {
  std::optional<Index> mesh;
  /// The game turns it to the camera.
  bool billboard = false;
};

class SceneBuilder {
 public:
  explicit SceneBuilder(const Context& context) : context_(context) {}

  Look add_material(const Surface& surface);
  void add_source(const Image& image) { images_.add_source(image); }
  /// One for each plan. They are decoded in parallel.
  std::vector<Placeable> add_meshes(std::span<const MeshPlan> plans);
  Index add_node(Node node, const Placeable& content = {});

  /// Only a car says so if `--paint` has no effect on it.
  Scene finish(bool is_car = false);

 private:
  Texture texture_of(const GameTexture& texture, const Image& shown);
  void apply_paint(const Surface& surface, Material& material);

  const Context& context_;
  Scene scene_;
  SceneImages images_{scene_};
  std::size_t paint_jobs_ = 0;
  /// Whether the colour that `--paint` gave can be seen on any material.
  bool shows_repaint_ = false;
};

}  // namespace ripkit::juiced
