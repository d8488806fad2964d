#include "ubisoft/scene/model_document.hpp"

#include <map>

#include "base/text.hpp"
#include "codec/dds_images.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"
#include "model/unconfirmed.hpp"
#include "ubisoft/scene/damage.hpp"
#include "ubisoft/scene/hsem_geometry.hpp"
#include "ubisoft/scene/moeg_geometry.hpp"
#include "ubisoft/scene/shading.hpp"
#include "ubisoft/scene/skeleton.hpp"

namespace ripkit::ubisoft {
namespace {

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

template <std::derived_from<ModelFile> File>
class ModelDocument final : public Document {
 public:
  explicit ModelDocument(File file) : file_(std::move(file)), damage_(file_.part_names) {}

  void link(const LinkContext& context) override {
    materials_.emplace(file_.materials, context.companions);
    decode_lod_ = link_geometry(file_, context);
  }

  std::vector<Source> parts() const override { return materials_.value().parts(); }
  std::vector<std::string> variants() const override { return damage_.variants(); }
  std::size_t lod_count(std::size_t /*variant*/) const override { return file_.lod_count; }

  Asset build(const BuildContext& context) const override {
    const std::string title = file_.version.title();
    std::vector<Piece> pieces;
    if (file_.lod_count > 0) {
      pieces = within(title, [&] { return decode_lod_(context.selection.lod.value_or(0), context); });
    }
    if (!file_.version.confirmed) {
      warn_unconfirmed(context.diagnostics, title);
    }
    const std::optional<Index> variant = context.selection.variant;
    if (const std::vector<std::string>& names = damage_.variants(); !variant && !names.empty()) {
      context.diagnostics.note(Code::left_out, fmt::format("left out: damaged parts (add --variant {})",
                                                           join({names.begin() + 1, names.end()}, " or ")));
    }
    std::erase_if(pieces, [&](const Piece& piece) { return !damage_.shows(variant.value_or(0), piece.part); });

    Scene scene;
    const std::vector<Index> bone_nodes = add_skeleton(file_.bones, moved, pieces, scene, context.diagnostics);
    add_materials(file_.materials, materials_.value(), pieces, scene, context.diagnostics);
    for (const Image& image : std::vector(scene.source_images)) {
      scene.source_images.append_range(mip_images(image, image.name + ".", context));
    }
    add_parts(std::move(pieces), bone_nodes, scene);
    turn_around(scene);
    return {.scene = std::move(scene)};
  }

 private:
  static constexpr BindShift moved = std::same_as<File, hsem::File> ? BindShift::mesh : BindShift::skeleton;

  File file_;
  DamageStates damage_;
  std::optional<MaterialFiles> materials_;
  DecodeLod decode_lod_;
};

}  // namespace

std::unique_ptr<Document> read_model_document(const ReadContext& context) {
  const Blob file = context.source.read();
  const std::string_view magic = chars_of(Reader(file.bytes()).bytes(4, "magic"));
  if (magic == "HSEM") {
    return std::make_unique<ModelDocument<hsem::File>>(hsem::read(file, context.outline));
  }
  if (magic == "MOEG") {
    return std::make_unique<ModelDocument<moeg::File>>(moeg::read(file, context));
  }
  if (magic == std::string_view("\0\x09\x01\x01", 4)) {
    fail(Code::unsupported, "this is a Far Cry Instincts model, an unrelated format that ripkit does not read");
  }
  fail(Code::malformed, "offset 0x0: expected 'HSEM' or 'MOEG', found '{}'", printable(magic));
}

}  // namespace ripkit::ubisoft
