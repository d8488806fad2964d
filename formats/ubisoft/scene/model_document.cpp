#include "ubisoft/scene/model_document.hpp"

#include <map>

#include "base/text.hpp"
#include "model/attributes.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"
#include "model/unconfirmed.hpp"
#include "ubisoft/scene/shading.hpp"

namespace ripkit::ubisoft {
namespace {

void show_colors_without_alpha(Primitive& primitive) {
  show_stored_colors(primitive);
  for (glm::vec4& color : primitive.colors) {
    color.a = 1;
  }
}

/// Only the materials in use are converted.
void add_materials(const ModelFile& model, std::vector<Piece>& pieces, Shading shading, Scene& scene) {
  std::vector<std::optional<Index>> converted(model.materials.size());
  for (Piece& piece : pieces) {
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
  std::map<std::tuple<std::string_view, std::optional<Index>, bool>, Index> meshes;
  for (Piece& piece : pieces) {
    const bool skinned = piece.is_skinned();
    const auto [mesh, is_new] = meshes.try_emplace({piece.part, piece.bone, skinned});
    if (is_new) {
      const std::string name(piece.part);
      mesh->second = scene.add(Mesh{name});
      Node node{.name = name, .mesh = mesh->second, .extras = std::move(piece.extras)};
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

Asset ModelDocument::build(const BuildContext& context) const {
  const std::string title = file_->version.title();
  std::vector<Piece> pieces;
  if (file_->lod_count > 0) {
    pieces = within(title, [&] { return decode(context.selection.lod.value_or(0), context); });
  }
  if (!file_->version.confirmed) {
    warn_unconfirmed(context.diagnostics, title);
  }
  const std::optional<Index> variant = context.selection.variant;
  if (const std::vector<std::string>& names = damage_.variants(); !variant && !names.empty()) {
    context.diagnostics.note(Code::left_out, fmt::format("left out: damaged parts (add --variant {})",
                                                         join({names.begin() + 1, names.end()}, " or ")));
  }
  std::erase_if(pieces, [&](const Piece& piece) { return !damage_.shows(variant.value_or(0), piece.part); });

  Scene scene;
  const std::vector<Index> bone_nodes = add_skeleton(file_->bones, moved_, pieces, scene, context.diagnostics);
  add_materials(*file_, pieces, Shading(materials_.value(), scene, context.diagnostics), scene);
  add_parts(std::move(pieces), bone_nodes, scene);
  turn_around(scene);
  return {.scene = std::move(scene)};
}

std::unique_ptr<Document> read_model_document(const ReadContext& context) {
  const Blob file = context.source.read();
  const std::string_view magic = chars_of(file.bytes()).substr(0, 4);
  if (magic == "HSEM") {
    return read_hsem_document(file, context);
  }
  if (magic == "MOEG") {
    return read_moeg_document(file, context);
  }
  if (magic == std::string_view("\0\x09\x01\x01", 4)) {
    fail(Code::unsupported, "this is a Far Cry Instincts model, an unrelated format that ripkit does not read");
  }
  fail(Code::malformed, "offset 0x0: expected 'HSEM' or 'MOEG', found '{}'", printable(magic));
}

}  // namespace ripkit::ubisoft
