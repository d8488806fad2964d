#include "juiced/scene/model_builder.hpp"

#include <ranges>

#include "base/text.hpp"
#include "juiced/scene/lod_filter.hpp"

namespace ripkit::juiced {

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

Scene build_model(const BuildContext& context, const ModelFiles& files, const std::vector<Node>& nodes,
                  const std::vector<MeshUse>& uses, const std::vector<float>& lods) {
  const LodFilter lod(context, parts_in(uses), lods, LodFilter::Fallback::nearest);
  SceneBuilder builder(context);
  std::map<std::pair<std::string, bool>, SceneMaterial> materials;
  const auto add_material = [&](const MaterialName& name) {
    const auto [known, is_new] = materials.try_emplace(name.key());
    return is_new ? known->second = builder.add_material(files.material(name, context.diagnostics)) : known->second;
  };
  std::vector<SceneMesh> shown(nodes.size());
  std::vector<SceneMesh> hidden(nodes.size());
  for (const MeshUse& use : uses) {
    const std::string name(file_stem(use.file.name()));
    std::array plans{MeshPlan{name}, MeshPlan{name + ".hidden"}};
    for (const MeshPart& part : use.mesh->parts) {
      if (lod.shows(part) || lod.reveals(part)) {
        plans.at(lod.shows(part) ? 0 : 1).primitives.push_back({&part, add_material(use.material_of(part))});
      }
    }
    const std::vector<SceneMesh> meshes = within(use.file.name(), [&] { return builder.add_meshes(plans); });
    for (const Index node : use.nodes) {
      shown[node] = meshes[0];
      hidden[node] = meshes[1];
    }
  }
  for (const auto& [node, mesh] : std::views::zip(nodes, shown)) {
    builder.add_node(node, mesh);
  }
  for (Index i = 0; i < nodes.size(); ++i) {
    if (hidden[i].mesh) {
      builder.add_node({.name = nodes[i].name + ".hidden", .parent = i}, hidden[i]);
    }
  }
  return builder.finish(!files.car().empty());
}

}  // namespace ripkit::juiced
