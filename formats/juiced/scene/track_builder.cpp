#include "juiced/scene/track_builder.hpp"

#include <glm/matrix.hpp>
#include <ranges>

#include "juiced/scene/axes.hpp"
#include "juiced/scene/lod_filter.hpp"
#include "juiced/scene/track_materials.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

class TrackBuilder {
 public:
  TrackBuilder(const BuildContext& context, const std::optional<RouteMaterials>& materials, const LodFilter& lod)
      : context_(context), lod_(lod), builder_(context), materials_(materials, builder_, context.diagnostics) {}

  Scene build(const std::vector<NamedScenery>& files) {
    for (const NamedScenery& file : files) {
      const Index root = builder_.add_node({file.name});
      within(file.name, [&] {
        add_layer(file.name, *file.scenery, root);
        add_props(file.scenery->props, file.scenery->matrices, root);
      });
    }
    return builder_.finish();
  }

 private:
  /// The top-level node for what a `--with` option adds.
  Index group(const std::string& name) {
    const auto [known, is_new] = groups_.try_emplace(name);
    return is_new ? known->second = builder_.add_node({name}) : known->second;
  }

  void add_layer(const std::string& name, const Scenery& scenery, Index root) {
    const TrackLayer& layer = scenery.layer;
    std::vector<MeshPlan> plans(layer.meshes.size());
    for (Index i = 0; i < plans.size(); ++i) {
      if (const MeshPart& part = layer.meshes[i]; lod_.shows(part) || lod_.reveals(part)) {
        const PrimitivePlan planned{&part, materials_.material_of(part.material_id)};
        if (!planned.material.is_sky || context_.wants(Layer::sky, "the sky")) {
          plans[i].name = fmt::format("{}_{}", name, i);
          plans[i].primitives = {planned};
        }
      }
    }
    const std::vector<SceneMesh> meshes = builder_.add_meshes(plans);
    for (Index i = 0; i < plans.size(); ++i) {
      const auto matrices =
          std::span(scenery.matrices).first(layer.matrix_ends[i]).subspan(i == 0 ? 0 : layer.matrix_ends[i - 1]);
      for (const auto& [part, material] : plans[i].primitives) {
        const Index parent = material.is_sky ? group("sky") : lod_.reveals(*part) ? group("hidden") : root;
        add_instances(plans[i].name, meshes[i], matrices, parent);
      }
    }
  }

  void add_instances(const std::string& name, const SceneMesh& mesh, std::span<const glm::mat4> matrices,
                     Index parent) {
    if (matrices.empty()) {
      builder_.add_node({name, parent}, mesh);
    }
    for (const auto& [i, matrix] : std::views::enumerate(matrices)) {
      builder_.add_node({fmt::format("{}.{}", name, i), parent, matrix}, mesh);
    }
  }

  std::vector<SceneMesh> add_prop_meshes(const Props& props, bool hidden) {
    std::vector<MeshPlan> plans;
    for (const Props::Item& item : props.items) {
      plans.push_back({item.name + (hidden ? ".hidden" : "")});
      for (const MeshPart& part : item.parts) {
        if (hidden ? lod_.reveals(part) : lod_.shows(part)) {
          plans.back().primitives.push_back({&part, materials_.material_of(part.material_id)});
        }
      }
    }
    return builder_.add_meshes(plans);
  }

  void add_props(const Props& props, std::span<const glm::mat4> matrices, Index root) {
    const std::vector<SceneMesh> shown = add_prop_meshes(props, false);
    const std::vector<SceneMesh> hidden = add_prop_meshes(props, true);
    std::vector<Index> nodes;
    for (const Props::Placement& placement : props.placements) {
      const Props::Item& item = props.items[placement.item];
      const glm::mat4& world = matrices[nodes.size()];
      Node node{.name = item.name, .parent = root, .transform = world, .extras = {{"type", item.type}}};
      // Under a parent that is scaled to nothing, no local matrix gives the right place.
      if (placement.parent && std::abs(glm::determinant(matrices[*placement.parent])) > 1e-9F) {
        node.parent = nodes[*placement.parent];
        node.transform = glm::inverse(matrices[*placement.parent]) * world;
      }
      if (!item.properties.empty()) {
        check_limit(property_bytes_ += item.properties.size(), limits::text_bytes, "bytes of text in all props");
        node.extras.emplace_back("properties", item.properties);
      }
      nodes.push_back(builder_.add_node(std::move(node), shown[placement.item]));
      if (hidden[placement.item].mesh) {
        builder_.add_node({item.name + ".hidden", nodes.back()}, hidden[placement.item]);
      }
    }
  }

  const BuildContext& context_;
  LodFilter lod_;
  SceneBuilder builder_;
  TrackMaterials materials_;
  std::map<std::string, Index> groups_;
  std::uint64_t property_bytes_ = 0;
};

}  // namespace

Scenery::Scenery(Kind kind, const Source& file, Diagnostics& diagnostics, Outline outline)
    : layer(kind == Kind::layer ? read_d8g(file.read(), diagnostics, outline) : TrackLayer{}),
      props(kind == Kind::props ? read_dlh(file.read(), diagnostics, outline) : Props{}),
      matrices(convert_matrices(kind == Kind::layer ? layer.matrices : props.matrices, diagnostics)) {}

std::vector<const MeshPart*> parts_in(const std::vector<NamedScenery>& files) {
  std::vector<const MeshPart*> parts;
  for (const NamedScenery& file : files) {
    for (const MeshPart& mesh : file.scenery->layer.meshes) {
      parts.push_back(&mesh);
    }
    for (const Props::Item& item : file.scenery->props.items) {
      for (const MeshPart& part : item.parts) {
        parts.push_back(&part);
      }
    }
  }
  return parts;
}

Scene build_track(const BuildContext& context, const std::vector<NamedScenery>& files,
                  const std::optional<RouteMaterials>& materials, const std::vector<float>& lods) {
  const LodFilter lod(context, parts_in(files), lods, LodFilter::Fallback::everything);
  return TrackBuilder(context, materials, lod).build(files);
}

}  // namespace ripkit::juiced
