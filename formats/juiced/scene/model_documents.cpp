// A lone D8M, and a BOH with its meshes.
#include <ranges>

#include "base/text.hpp"
#include "juiced/scene/axes.hpp"
#include "juiced/scene/car.hpp"
#include "juiced/scene/game_folders.hpp"
#include "juiced/scene/lod_filter.hpp"
#include "juiced/scene/model_builder.hpp"
#include "juiced/scene/primitives.hpp"
#include "juiced/scene/readers.hpp"
#include "model/geometry.hpp"

namespace ripkit::juiced {
namespace {

void link_materials(const std::vector<MeshUse>& uses, ModelFiles& files) {
  for (const MeshUse& use : uses) {
    for (const MeshPart& part : use.mesh->parts) {
      files.link_material(use.material_of(part));
    }
  }
}

class MeshDocument final : public Document {
 public:
  explicit MeshDocument(const ReadContext& context)
      : source_(context.source), mesh_(load_mesh(source_, context.diagnostics, context.outline)) {}

  void link(const LinkContext& context) override {
    link_materials(uses(), files_.emplace(context.companions, source_, ModelFiles::Input::mesh));
    lods_ = lod_distances(parts_in(uses()));
  }

  std::vector<Source> parts() const override { return files_.value().textures(); }
  std::size_t lod_count(std::size_t /*variant*/) const override { return mesh_.is_route_table ? 0 : lods_.size(); }

  Asset build(const BuildContext& context) const override {
    if (mesh_.is_route_table) {
      context.diagnostics.warn(Code::empty, "is a route's material table, not a mesh; convert the track's .tdf");
      return {};
    }
    const Node node{.name = std::string(file_stem(source_.name())), .transform = glm::mat4(1)};
    return {build_model(context, files_.value(), {node}, uses(), lods_)};
  }

 private:
  std::vector<MeshUse> uses() const { return {MeshUse{source_, &mesh_, {0}}}; }

  Source source_;
  ModelMesh mesh_;
  std::optional<ModelFiles> files_;
  std::vector<float> lods_;
};

class TreeDocument final : public Document {
 public:
  explicit TreeDocument(const ReadContext& context)
      : source_(context.source), tree_(read_boh(source_.read(), context.outline)) {
    const auto stored = tree_ | std::views::transform(&TreeNode::matrix) | std::ranges::to<std::vector>();
    for (const auto& [node, matrix] : std::views::zip(tree_, convert_matrices(stored, context.diagnostics))) {
      nodes_.push_back({.name = node.name,
                        .parent = node.parent,
                        .transform = matrix,
                        .extras = node.light ? Object{{"light", *node.light}} : Object{}});
    }
  }

  void link(const LinkContext& context) override {
    ModelFiles& files = files_.emplace(context.companions, source_, ModelFiles::Input::tree);
    if (!files.car().empty()) {
      fill_slots(files, context.diagnostics);
    }
    for (Index i = 0; i < tree_.size(); ++i) {
      if (!tree_[i].mesh.empty()) {
        placements_.push_back({i, &files.link_mesh(tree_[i].mesh, false)});
      }
    }
    read_ahead(placements_ | std::views::transform(&Placement::mesh) | std::ranges::to<std::vector>());
    Diagnostics reported_by_builds;
    link_materials(uses([](const TreeNode&) { return true; }, reported_by_builds), files);
    const auto is_default = [](const TreeNode& node) { return !is_lit_lamp(node) && !is_sticker(node); };
    lods_ = lod_distances(parts_in(uses(is_default, reported_by_builds)));
  }

  std::vector<Source> parts() const override { return files_.value().meshes(); }
  std::size_t lod_count(std::size_t /*variant*/) const override { return lods_.size(); }

  Asset build(const BuildContext& context) const override {
    const auto is_wanted = [&](const TreeNode& node) {
      return (!is_lit_lamp(node) || context.wants(Layer::lights, "the glow of lit lamps")) &&
             (!is_sticker(node) || context.wants(Layer::hidden, "the blank stickers for sponsors"));
    };
    Scene scene = build_model(context, files_.value(), nodes_, uses(is_wanted, context.diagnostics), lods_);
    if (!title_.empty()) {
      scene.extras.emplace_back("title", title_);
    }
    return {std::move(scene)};
  }

 private:
  struct Placement {
    Index node;
    const Linked<ModelMesh>* mesh;
    bool fills_slot = false;
  };

  /// Without a definition of the car the parts are guessed, and a guess that finds no file is dropped.
  void fill_slots(ModelFiles& files, Diagnostics& diagnostics) {
    const std::optional<CarDefinition> definition = files.definition(diagnostics);
    std::vector<std::string> empty_slots;
    for (const Fitting& fitting : fit_parts(tree_, definition ? definition->stock : retail_parts(files.car()))) {
      nodes_[fitting.node].transform = fitting.place(local_matrix(nodes_[fitting.node]));
      const Linked<ModelMesh>& mesh = files.link_mesh(fitting.mesh, fitting.fit == Fit::shared);
      if (definition || mesh.file()) {
        tree_[fitting.node].mesh.clear();
        placements_.push_back({fitting.node, &mesh, true});
      } else {
        empty_slots.push_back(nodes_[fitting.node].name);
      }
    }
    if (definition) {
      title_ = definition->title;
    } else {
      diagnostics.note(Code::default_used,
                       "the stock parts are guessed from the names that the retail game uses" +
                           (empty_slots.empty() ? "" : "; none was found for " + join(empty_slots)));
    }
  }

  /// The readable meshes of the slots and of the nodes that are wanted, each once.
  std::vector<MeshUse> uses(const std::function<bool(const TreeNode&)>& is_wanted, Diagnostics& diagnostics) const {
    std::vector<MeshUse> found;
    std::map<std::pair<const Linked<ModelMesh>*, bool>, std::optional<Index>> positions;
    for (const auto& [node, linked, fills_slot] : placements_) {
      if (!fills_slot && !is_wanted(tree_[node])) {
        continue;
      }
      const auto [position, is_new] = positions.try_emplace({linked, fills_slot});
      if (const ModelMesh* mesh = is_new ? linked->get(diagnostics) : nullptr) {
        position->second = found.size();
        found.push_back({linked->file().value(), mesh, {}, fills_slot ? files_.value().car() : ""});
      }
      if (position->second) {
        found[*position->second].nodes.push_back(node);
      }
    }
    return found;
  }

  Source source_;
  std::string title_;
  std::vector<TreeNode> tree_;
  /// The same nodes, as the scene has them.
  std::vector<Node> nodes_;
  std::optional<ModelFiles> files_;
  std::vector<Placement> placements_;
  std::vector<float> lods_;
};

}  // namespace

std::unique_ptr<Document> read_mesh_document(const ReadContext& context) { return read_as<MeshDocument>(context); }
std::unique_ptr<Document> read_tree_document(const ReadContext& context) { return read_as<TreeDocument>(context); }

}  // namespace ripkit::juiced
