// No real track has been seen. This follows public notes, and refuses a track that does not bear them out.
// The archive around it gives the warning.
#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "ea/scene/crp_mesh.hpp"
#include "ea/scene/crp_models.hpp"
#include "ea/scene/shape_materials.hpp"
#include "model/geometry.hpp"

namespace ripkit::ea {
namespace {

/// Bytes that are read as floats by mistake soon give a number that no track has.
void check_crp_track_vertices(const Mesh& mesh) {
  constexpr float farthest = 100'000;
  const auto is_plausible = [](auto vector) { return glm::dot(vector, vector) < farthest * farthest; };
  for (const Primitive& primitive : mesh.primitives) {
    if (!std::ranges::all_of(primitive.positions, is_plausible) ||
        !std::ranges::all_of(primitive.uv_sets | std::views::join, is_plausible)) {
      fail(Code::unsupported, "{}: a position or a UV is out of all range", mesh.name);
    }
  }
}

class CrpTrack final : public Document {
 public:
  CrpTrack(const Source& source, CrpTree tree) : name_(file_stem(source.name())), tree_(std::move(tree)) {}

  void link(const LinkContext& context) override {
    const std::string_view stem = tree_.archive_name.empty() ? name_ : file_stem(tree_.archive_name);
    archive_ = TextureArchive::linked(Link(context.companions, fmt::format("{}.fsh", stem), beside_crp()));
  }

  std::size_t lod_count(std::size_t /*variant*/) const override { return tree_.levels.size(); }

  Asset build(const BuildContext& context) const override {
    const TextureArchive* archive = archive_->get(context.diagnostics);
    const bool with_templates = std::ranges::any_of(tree_.articles, &CrpArticle::is_template) &&
                                context.wants(Layer::hidden, "objects that have no place of their own");
    Scene scene;
    ShapeMaterials materials(scene, context);
    // Which side is the front is not confirmed, so both show.
    const auto add_material = [&](const CrpMaterial& material) {
      return materials.named(archive, material.picture, {.double_sided = true, .unlit = true});
    };
    within("the track does not have the layout that ripkit expects", [&] {
      CrpMeshes meshes(tree_, name_, add_material, context, scene);
      for (const CrpArticle& article : tree_.articles) {
        if (with_templates || !article.is_template) {
          meshes.add(article, article.name, false);
        }
      }
      std::ranges::for_each(scene.meshes, check_crp_track_vertices);
    });
    materials.finish();
    return {.scene = std::move(scene)};
  }

 private:
  std::string name_;
  CrpTree tree_;
  std::optional<Linked<TextureArchive>> archive_;
};

}  // namespace

std::unique_ptr<Document> make_crp_track(const Source& source, CrpTree tree) {
  return std::make_unique<CrpTrack>(source, std::move(tree));
}

}  // namespace ripkit::ea
