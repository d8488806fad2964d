#include "juiced/model_scene.hpp"

#include <ranges>

#include "base/companion.hpp"
#include "base/text.hpp"
#include "juiced/car.hpp"
#include "juiced/d8m.hpp"
#include "juiced/detail.hpp"
#include "juiced/model_files.hpp"

namespace ripkit::juiced {
namespace {

/// A mesh file and the nodes that show it.
struct MeshUse {
  Source file;
  std::vector<Index> nodes;
  /// It fills a slot, where the game paints the primer over.
  bool fitted = false;
};

/// A node tree with its slots filled and its mesh files found.
struct Assembly {
  std::vector<TreeNode> nodes;
  std::vector<MeshUse> meshes;
  std::string car;
  std::string title;

  std::vector<Source> files() const {
    return meshes | std::views::transform(&MeshUse::file) | std::ranges::to<std::vector>();
  }
};

std::vector<Fitting> stock_fittings(const Context& context, const ModelFiles& files, Assembly& assembly) {
  if (const std::optional<CarDefinition> definition = files.definition(assembly.car)) {
    assembly.title = definition->title;
    return fit_parts(assembly.nodes, definition->stock);
  }
  std::vector<Fitting> fittings = fit_parts(assembly.nodes, retail_parts(assembly.car));
  std::vector<std::string> empty_slots;
  std::erase_if(fittings, [&](const Fitting& fitting) {
    const bool missing = !context.companions.find(fitting.mesh + ".d8m", files.mesh_folders(fitting.shared));
    if (missing) {
      empty_slots.push_back(assembly.nodes[fitting.node].name);
    }
    return missing;
  });
  context.diagnostics.note(Code::default_used,
                           "the stock parts are guessed from the names that the retail game uses" +
                               (empty_slots.empty() ? "" : "; none was found for " + join(empty_slots)));
  return fittings;
}

bool is_wanted(const Context& context, const TreeNode& node) {
  return (!is_lit_lamp(node) || context.wants(Layer::lights, "the glow of lit lamps")) &&
         (!is_sticker(node) || context.wants(Layer::hidden, "the blank stickers for sponsors"));
}

Assembly assemble(const Context& context, const ModelFiles& files) {
  Assembly assembly{.nodes = read_boh(context.source.read(), context.diagnostics, context.outline),
                    .car = car_of(context.source.name())};
  std::map<std::tuple<std::string, bool, bool>, std::optional<Index>> known;
  const auto use = [&](const Fitting& fitting, bool fitted) {
    const auto [found, is_new] = known.try_emplace({lower_case(fitting.mesh), fitting.shared, fitted});
    if (const auto file =
            is_new ? context.find_or_warn(fitting.mesh + ".d8m", files.mesh_folders(fitting.shared)) : std::nullopt) {
      found->second = assembly.meshes.size();
      assembly.meshes.push_back({*file, {}, fitted});
    }
    if (found->second) {
      assembly.meshes[*found->second].nodes.push_back(fitting.node);
    }
  };
  for (const Fitting& fitting :
       assembly.car.empty() ? std::vector<Fitting>{} : stock_fittings(context, files, assembly)) {
    assembly.nodes[fitting.node].mesh.clear();
    use(fitting, true);
  }
  for (Index i = 0; i < assembly.nodes.size(); ++i) {
    if (const TreeNode& node = assembly.nodes[i]; !node.mesh.empty() && is_wanted(context, node)) {
      use({i, node.mesh}, false);
    }
  }
  return assembly;
}

class ModelBuilder {
 public:
  ModelBuilder(Context& context, const ModelFiles& files, const Assembly& assembly)
      : context_(context), files_(files), assembly_(assembly), builder_(context) {}

  /// `models` has one for each of the assembly's meshes.
  Scene build(const std::vector<Model>& models) {
    std::vector<const Part*> parts;
    for (const Model& model : models) {
      for (const Part& part : model.parts) {
        parts.push_back(&part);
      }
    }
    const Detail detail(context_, parts, Detail::Fallback::nearest);
    std::vector<Content> contents(assembly_.nodes.size());
    for (const auto& [mesh, model] : std::views::zip(assembly_.meshes, models)) {
      const Content content = add_meshes(mesh, model, detail);
      for (const Index node : mesh.nodes) {
        contents[node] = content;
      }
    }
    add_nodes(contents);
    Scene scene = builder_.finish(!assembly_.car.empty());
    if (!assembly_.title.empty()) {
      scene.extras.emplace_back("title", assembly_.title);
    }
    return scene;
  }

 private:
  struct Content {
    Placeable shown;
    Placeable hidden;
  };

  Look look_of(const Part& part, const MeshUse& use, bool shared) {
    const bool is_primer = use.fitted && equal_ignoring_case(part.material, assembly_.car + "_primer");
    const std::string name = is_primer ? assembly_.car + "_body" : part.material;
    const auto [known, is_new] = looks_.try_emplace({lower_case(name), shared && !is_primer});
    if (is_new) {
      known->second = builder_.add_material(files_.surface(name, shared && !is_primer));
    }
    return known->second;
  }

  Content add_meshes(const MeshUse& use, const Model& model, const Detail& detail) {
    const bool shared = is_shared(use.file);
    std::vector<Piece> shown;
    std::vector<Piece> hidden;
    for (const Part& part : model.parts) {
      if (detail.shows(part) || detail.reveals(part)) {
        (detail.shows(part) ? shown : hidden).push_back({&part, look_of(part, use, shared)});
      }
    }
    const std::string name(file_stem(use.file.name()));
    const std::array<MeshPlan, 2> plans{MeshPlan{name, std::move(shown)},
                                        MeshPlan{name + ".hidden", std::move(hidden)}};
    const std::vector<Placeable> meshes = within(use.file.name(), [&] { return builder_.add_meshes(plans); });
    return {meshes[0], meshes[1]};
  }

  void add_nodes(const std::vector<Content>& contents) {
    for (const auto& [node, content] : std::views::zip(assembly_.nodes, contents)) {
      builder_.add_node({.name = node.name,
                         .parent = node.parent,
                         .transform = node.matrix,
                         .extras = node.light ? Object{{"light", *node.light}} : Object{}},
                        content.shown);
    }
    for (Index i = 0; i < contents.size(); ++i) {
      if (contents[i].hidden.mesh) {
        builder_.add_node({.name = assembly_.nodes[i].name + ".hidden", .parent = i}, contents[i].hidden);
      }
    }
  }

  Context& context_;
  const ModelFiles& files_;
  const Assembly& assembly_;
  SceneBuilder builder_;
  /// By name, and whether a shared mesh asks.
  std::map<std::pair<std::string, bool>, Look> looks_;
};

}  // namespace

Asset parse_mesh(Context& context) {
  const std::vector<Model> models{read_d8m(context.source.read(), context.diagnostics, context.outline)};
  if (models.front().is_route_table) {
    context.diagnostics.warn(Code::empty, "is a route's material table, not a mesh; convert the track's .tdf");
    return {};
  }
  const ModelFiles files(context, ModelFiles::Input::mesh);
  const Assembly assembly{{{std::string(file_stem(context.source.name()))}}, {{context.source, {0}}}};
  return {ModelBuilder(context, files, assembly).build(models)};
}

Asset parse_tree(Context& context) {
  const ModelFiles files(context, ModelFiles::Input::tree);
  const Assembly assembly = assemble(context, files);
  const std::vector<Source> sources = assembly.files();
  const auto read = [&](Index i, Diagnostics& own) { return read_d8m(sources[i].read(), own); };
  std::vector<Model> models;
  for (std::optional<Model>& model : read_companions(sources, context.diagnostics, read, Level::error)) {
    models.push_back(std::move(model).value_or(Model{}));
  }
  return {ModelBuilder(context, files, assembly).build(models)};
}

std::vector<Source> parts_of_mesh(Context& context) {
  const ModelFiles files(context, ModelFiles::Input::mesh);
  const Model model = read_d8m(context.source.read(), context.diagnostics);
  std::set<std::string> seen;
  std::vector<Source> textures;
  for (const Part& part : model.parts) {
    if (auto texture =
            seen.insert(lower_case(part.material)).second ? files.texture_file(part.material, false) : std::nullopt) {
      textures.push_back(std::move(*texture));
    }
  }
  return textures;
}

std::vector<Source> parts_of_tree(Context& context) {
  // A lamp that is left out is still the car's, and no model of its own.
  const Options all_layers{.layers = {Layer::lights, Layer::hidden}};
  const Context whole{context.source, all_layers, context.companions, context.diagnostics};
  return assemble(whole, ModelFiles(whole, ModelFiles::Input::tree)).files();
}

}  // namespace ripkit::juiced
