#include "juiced/scene/model_builder.hpp"

#include <ranges>

#include "base/text.hpp"
#include "juiced/scene/lod_filter.hpp"

namespace ripkit::juiced {
namespace {

class ModelBuilder {
 public:
  ModelBuilder(const BuildContext& context, const ModelFiles& files, const LodFilter& lod)
      : diagnostics_(context.diagnostics), files_(files), lod_(lod), builder_(context) {}

  Scene build(const Assembly& assembly) {
    std::vector<NodeMeshes> meshes(assembly.nodes.size());
    for (const MeshUse& use : assembly.uses) {
      const NodeMeshes added = add_meshes(use);
      for (const Index node : use.nodes) {
        meshes[node] = added;
      }
    }
    for (const auto& [node, own] : std::views::zip(assembly.nodes, meshes)) {
      builder_.add_node(node, own.shown);
    }
    for (Index i = 0; i < meshes.size(); ++i) {
      if (meshes[i].hidden.mesh) {
        builder_.add_node({.name = assembly.nodes[i].name + ".hidden", .parent = i}, meshes[i].hidden);
      }
    }
    return builder_.finish(assembly.is_car);
  }

 private:
  struct NodeMeshes {
    SceneMesh shown;
    SceneMesh hidden;
  };

  SceneMaterial add_material(const MaterialName& name) {
    const auto [known, is_new] = materials_.try_emplace(name.key());
    if (is_new) {
      known->second = builder_.add_material(files_.material(name, diagnostics_));
    }
    return known->second;
  }

  NodeMeshes add_meshes(const MeshUse& use) {
    const std::string name(file_stem(use.file.name()));
    std::array plans{MeshPlan{name}, MeshPlan{name + ".hidden"}};
    for (const MeshPart& part : use.mesh->parts) {
      if (lod_.shows(part) || lod_.reveals(part)) {
        plans.at(lod_.shows(part) ? 0 : 1).primitives.push_back({&part, add_material(use.material_of(part))});
      }
    }
    const std::vector<SceneMesh> meshes = within(use.file.name(), [&] { return builder_.add_meshes(plans); });
    return {meshes[0], meshes[1]};
  }

  Diagnostics& diagnostics_;
  const ModelFiles& files_;
  LodFilter lod_;
  SceneBuilder builder_;
  std::map<std::pair<std::string, bool>, SceneMaterial> materials_;
};

}  // namespace

MaterialName MeshUse::material_of(const MeshPart& part) const {
  if (!fitted_to.empty() && equal_ignoring_case(part.material, fitted_to + "_primer")) {
    return {fitted_to + "_body"};
  }
  return {part.material, is_shared(file)};
}

std::vector<const MeshPart*> parts_in(const std::vector<MeshUse>& uses) {
  std::vector<const MeshPart*> parts;
  for (const MeshUse& use : uses) {
    for (const MeshPart& part : use.mesh->parts) {
      parts.push_back(&part);
    }
  }
  return parts;
}

Scene build_model(const BuildContext& context, const ModelFiles& files, const Assembly& assembly,
                  const std::vector<float>& lods) {
  const LodFilter lod(context, parts_in(assembly.uses), lods, LodFilter::Fallback::nearest);
  return ModelBuilder(context, files, lod).build(assembly);
}

}  // namespace ripkit::juiced
