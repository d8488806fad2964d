#include "juiced/track_scene.hpp"

#include <glm/matrix.hpp>
#include <ranges>

#include "base/companion.hpp"
#include "base/text.hpp"
#include "juiced/d8g.hpp"
#include "juiced/detail.hpp"
#include "juiced/dlh.hpp"
#include "juiced/track_materials.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

/// One file of a route. It has either meshes or props.
struct Content {
  std::string name;
  TrackLayer layer;
  Props props;
};

std::vector<const Part*> parts_in(std::span<const Content> contents) {
  std::vector<const Part*> parts;
  for (const Content& content : contents) {
    for (const Part& mesh : content.layer.meshes) {
      parts.push_back(&mesh);
    }
    for (const Props::Item& item : content.props.items) {
      for (const Part& part : item.parts) {
        parts.push_back(&part);
      }
    }
  }
  return parts;
}

class TrackBuilder {
 public:
  TrackBuilder(Context& context, std::span<const Content> contents, RouteMaterials route)
      : context_(context),
        contents_(contents),
        detail_(context, parts_in(contents), Detail::Fallback::everything),
        builder_(context),
        materials_(std::move(route), builder_, context.diagnostics) {}

  Scene build() {
    for (const Content& content : contents_) {
      const Index root = builder_.add_node({content.name});
      within(content.name, [&] {
        add_layer(content, root);
        add_props(content.props, root);
      });
    }
    return builder_.finish();
  }

 private:
  /// The top-level node of a layer that was asked for.
  Index group(const std::string& name) {
    const auto [known, is_new] = groups_.try_emplace(name);
    return is_new ? known->second = builder_.add_node({name}) : known->second;
  }

  void add_layer(const Content& content, Index root) {
    const TrackLayer& layer = content.layer;
    std::vector<MeshPlan> plans(layer.meshes.size());
    for (Index i = 0; i < plans.size(); ++i) {
      if (const Part& part = layer.meshes[i]; detail_.shows(part) || detail_.reveals(part)) {
        const Piece piece{&part, materials_.look_of(part.material_id)};
        if (!piece.look.is(MaterialClass::sky) || context_.wants(Layer::sky, "the sky")) {
          plans[i].name = fmt::format("{}_{}", content.name, i);
          plans[i].pieces = {piece};
        }
      }
    }
    const std::vector<Placeable> meshes = builder_.add_meshes(plans);
    for (Index i = 0; i < plans.size(); ++i) {
      for (const auto& [part, look] : plans[i].pieces) {
        const Index parent = look.is(MaterialClass::sky) ? group("sky")
                             : detail_.reveals(*part)    ? group("hidden")
                                                         : root;
        add_instances(plans[i].name, meshes[i], layer.matrices_of(i), parent);
      }
    }
  }

  void add_instances(const std::string& name, const Placeable& mesh, std::span<const glm::mat4> matrices,
                     Index parent) {
    if (matrices.empty()) {
      builder_.add_node({name, parent}, mesh);
    }
    for (const auto& [i, matrix] : std::views::enumerate(matrices)) {
      builder_.add_node({fmt::format("{}.{}", name, i), parent, matrix}, mesh);
    }
  }

  std::vector<Placeable> add_prop_meshes(const Props& props, bool hidden) {
    std::vector<MeshPlan> plans;
    for (const Props::Item& item : props.items) {
      plans.push_back({item.name + (hidden ? ".hidden" : "")});
      for (const Part& part : item.parts) {
        if (hidden ? detail_.reveals(part) : detail_.shows(part)) {
          plans.back().pieces.push_back({&part, materials_.look_of(part.material_id)});
        }
      }
    }
    return builder_.add_meshes(plans);
  }

  void add_props(const Props& props, Index root) {
    const std::vector<Placeable> shown = add_prop_meshes(props, false);
    const std::vector<Placeable> hidden = add_prop_meshes(props, true);
    std::vector<Index> nodes;
    for (const Props::Placement& placement : props.placements) {
      const Props::Item& item = props.items[placement.item];
      const glm::mat4& world = props.matrices[nodes.size()];
      Node node{.name = item.name, .parent = root, .transform = world, .extras = {{"type", item.type}}};
      // Under a parent that is scaled to nothing, no local matrix gives the right place.
      if (placement.parent && std::abs(glm::determinant(props.matrices[*placement.parent])) > 1e-9F) {
        node.parent = nodes[*placement.parent];
        node.transform = glm::inverse(props.matrices[*placement.parent]) * world;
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

  Context& context_;
  std::span<const Content> contents_;
  Detail detail_;
  SceneBuilder builder_;
  TrackMaterials materials_;
  std::map<std::string, Index> groups_;
  std::uint64_t property_bytes_ = 0;
};

Content read_content(const std::string& name, const Source& file, Diagnostics& diagnostics) {
  Content content{std::string(file_stem(name))};
  if (equal_ignoring_case(file_extension(name), ".dlh")) {
    content.props = read_dlh(file.read(), diagnostics);
  } else {
    content.layer = read_d8g(file.read(), diagnostics);
  }
  return content;
}

std::vector<Content> read_route(const Context& context, const TrackFiles& files, const Route& route) {
  std::vector<std::string> names;
  std::vector<Source> sources;
  std::set<std::string> seen;
  for (const Route::Entry& entry : route.entries) {
    const bool wanted = entry.on_dry_day || context.wants(Layer::hidden, "the layers for night and rain");
    const std::optional<Source> file = wanted ? files.find_or_warn(entry.file) : std::nullopt;
    if (file && seen.insert(file->path()).second) {
      names.push_back(entry.file);
      sources.push_back(*file);
    }
  }
  const auto read = [&](Index i, Diagnostics& own) { return read_content(names[i], sources[i], own); };
  std::vector<Content> contents;
  for (std::optional<Content>& content : read_companions(sources, context.diagnostics, read, Level::error)) {
    if (content) {
      contents.push_back(std::move(*content));
    }
  }
  return contents;
}

Asset scene_of_input(Context& context, Content content) {
  content.name = file_stem(context.source.name());
  std::set<std::uint32_t> ids;
  for (const Part* part : parts_in({&content, 1})) {
    ids.insert(part->material_id);
  }
  return {TrackBuilder(context, {&content, 1}, materials_for_input(context, ids)).build()};
}

}  // namespace

Asset parse_track(Context& context) {
  const Track track = read_tdf(context.source.read(), context.outline);
  if (track.routes.empty()) {
    return {};
  }
  auto names = track.routes | std::views::transform(&Route::name) | std::ranges::to<std::vector>();
  const Route& route = track.routes[context.choose_variant(names)];
  if (names.size() > 1 && context.options.variant.empty()) {
    names.erase(names.begin());
    context.diagnostics.note(Code::left_out,
                             fmt::format("left out: other routes (add --variant {})", join(names, " or ")));
  }
  const TrackFiles files(context, track, context.source);
  const std::vector<Content> contents = read_route(context, files, route);
  Scene scene = TrackBuilder(context, contents, files.materials_of(route)).build();
  scene.extras = {{"track", track.name}, {"route", route.name}};
  return {std::move(scene)};
}

Asset parse_layer(Context& context) {
  return scene_of_input(context, {.layer = read_d8g(context.source.read(), context.diagnostics, context.outline)});
}

Asset parse_props(Context& context) {
  return scene_of_input(context, {.props = read_dlh(context.source.read(), context.diagnostics, context.outline)});
}

Asset parse_track_textures(Context& context) {
  const TextureDirectory directory = read_d8w(context.source.read(), context.outline);
  const std::optional<Source> pixels = find_pixels(context, context.source.name());
  Asset asset;
  for (Index i = 0; pixels && i < directory.entries.size(); ++i) {
    if (const auto texture = directory.open(i, *pixels, Level::error, context.diagnostics)) {
      asset.images.push_back(texture->image);
    }
  }
  return asset;
}

std::vector<Source> parts_of_track(Context& context) {
  const Track track = read_tdf(context.source.read());
  const TrackFiles files(context, track, context.source);
  std::set<std::string> names;
  for (const Route& route : track.routes) {
    names.insert({route.name + ".d8m", route.name + ".d8w"});
    for (const Route::Entry& entry : route.entries) {
      names.insert(entry.file);
    }
  }
  std::vector<Source> parts;
  for (const std::string& name : names) {
    if (std::optional<Source> file = files.find(name)) {
      parts.push_back(std::move(*file));
    }
  }
  return parts;
}

}  // namespace ripkit::juiced
