#include "xbg/assemble.hpp"

#include <map>

#include "model/attributes.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"
#include "xbg/damage.hpp"
#include "xbg/shading.hpp"
#include "xbg/skeleton.hpp"

namespace ripkit::xbg {
namespace {

void show_colors_without_alpha(Primitive& primitive) {
  show_stored_colors(primitive);
  for (glm::vec4& color : primitive.colors) {
    color.a = 1;
  }
}

/// Only the materials in use are looked for.
void add_materials(Model& model, Scene& scene, const Context& context) {
  Shading shading(context, scene);
  std::vector<std::optional<Index>> converted(model.materials.size());
  for (Piece& piece : model.pieces) {
    std::optional<Index>& material = piece.primitive.material;
    if (!material) {
      continue;
    }
    const MaterialEntry& entry = model.materials[*material];
    if (!converted[*material]) {
      converted[*material] = scene.add(shading.convert(entry));
    }
    material = converted[*material];
    if (entry.name == vertex_color_material) {
      show_colors_without_alpha(piece.primitive);
    }
  }
  shading.report_missing();
}

/// The pieces of one part make one mesh.
void add_parts(std::vector<Piece> pieces, const std::vector<Index>& bone_nodes, Scene& scene) {
  std::map<std::tuple<std::string, std::optional<Index>, bool>, Index> meshes;
  for (Piece& piece : pieces) {
    const bool skinned = !piece.primitive.influence_sets.empty();
    const auto [mesh, is_new] = meshes.try_emplace({piece.part, piece.bone, skinned});
    if (is_new) {
      mesh->second = scene.add(Mesh{piece.part});
      Node node{.name = piece.part, .mesh = mesh->second, .extras = std::move(piece.extras)};
      if (skinned) {
        node.skin = 0;
      } else if (piece.bone) {
        node.parent = bone_nodes[*piece.bone];
      }
      scene.add(std::move(node));
    }
    if (piece.primitive.normals.empty()) {
      piece.primitive.normals = computed_normals(piece.primitive);
    }
    scene.meshes[mesh->second].primitives.push_back(std::move(piece.primitive));
  }
}

}  // namespace

Scene assemble(Model model, Context& context) {
  keep_one_damage_state(model, context);
  Scene scene;
  const std::vector<Index> bone_nodes = add_skeleton(model, scene, context.diagnostics);
  add_materials(model, scene, context);
  add_parts(std::move(model.pieces), bone_nodes, scene);
  turn_around(scene);
  return scene;
}

}  // namespace ripkit::xbg
