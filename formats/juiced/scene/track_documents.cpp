// A TDF with its routes, and a lone D8G or DLH.
#include <ranges>

#include "base/text.hpp"
#include "juiced/scene/game_folders.hpp"
#include "juiced/scene/lod_filter.hpp"
#include "juiced/scene/readers.hpp"
#include "juiced/scene/track_builder.hpp"

namespace ripkit::juiced {
namespace {

Linked<Scenery> link_scenery(const TrackFiles& files, const std::string& name) {
  const auto kind = equal_ignoring_case(file_extension(name), ".dlh") ? Scenery::Kind::props : Scenery::Kind::layer;
  return {files.link(name), [kind](const Source& file, Diagnostics& own) { return Scenery(kind, file, own); },
          Level::error};
}

/// Each route is a variant. Link finds the files of all routes, but a file is read only when its route is asked for.
class TrackDocument final : public Document {
 public:
  explicit TrackDocument(const ReadContext& context)
      : source_(context.source), track_(read_tdf(source_.read(), context.outline)) {}

  void link(const LinkContext& context) override {
    const TrackFiles files(context.companions, track_, source_);
    for (const Route& route : track_.routes) {
      materials_.push_back(files.materials_of(route));
      add_if_found(materials_.back().table.file(), parts_);
      add_if_found(materials_.back().textures.file(), parts_);
      for (const Route::Entry& entry : route.entries) {
        if (const std::string key = lower_case(entry.file); !scenery_.contains(key)) {
          scenery_.emplace(key, link_scenery(files, entry.file));
          add_if_found(scenery_.at(key).file(), parts_);
        }
      }
    }
  }

  std::vector<Source> parts() const override { return parts_; }

  std::vector<std::string> variants() const override {
    return track_.routes | std::views::transform(&Route::name) | std::ranges::to<std::vector>();
  }

  std::size_t lod_count(std::size_t variant) const override {
    return track_.routes.empty() ? 0 : lods_of(track_.routes.at(variant)).size();
  }

  Asset build(const BuildContext& context) const override {
    if (track_.routes.empty()) {
      return {};
    }
    if (std::vector<std::string> names = variants(); names.size() > 1 && !context.selection.variant) {
      names.erase(names.begin());
      context.diagnostics.note(Code::left_out,
                               fmt::format("left out: other routes (add --variant {})", join(names, " or ")));
    }
    const Index variant = context.selection.variant.value_or(0);
    const Route& route = track_.routes.at(variant);
    const bool all_weathers = !std::ranges::all_of(route.entries, &Route::Entry::on_dry_day) &&
                              context.wants(Layer::hidden, "the layers for night and rain");
    const std::vector<NamedScenery> files = scenery_of(route, all_weathers, context.diagnostics);
    Scene scene = build_track(context, files, materials_.at(variant), lods_of(route));
    scene.extras = {{"track", track_.name}, {"route", route.name}};
    return {std::move(scene)};
  }

 private:
  /// The readable files of a route, each once.
  std::vector<NamedScenery> scenery_of(const Route& route, bool all_weathers, Diagnostics& diagnostics) const {
    std::vector<std::string> names;
    std::vector<const Linked<Scenery>*> files;
    std::set<std::string> paths;
    for (const Route::Entry& entry : route.entries) {
      const Linked<Scenery>& linked = scenery_.at(lower_case(entry.file));
      if ((entry.on_dry_day || all_weathers) && (!linked.file() || paths.insert(linked.file()->path()).second)) {
        names.emplace_back(file_stem(entry.file));
        files.push_back(&linked);
      }
    }
    read_ahead(files);
    std::vector<NamedScenery> readable;
    for (const auto& [name, linked] : std::views::zip(names, files)) {
      if (const Scenery* scenery = linked->get(diagnostics)) {
        readable.push_back({name, scenery});
      }
    }
    return readable;
  }

  std::vector<float> lods_of(const Route& route) const {
    Diagnostics reported_by_builds;
    return lod_distances(parts_in(scenery_of(route, false, reported_by_builds)));
  }

  Source source_;
  Track track_;
  /// One for each route.
  std::vector<RouteMaterials> materials_;
  /// By the name in the TDF, in lower case. Routes share most of them.
  std::map<std::string, Linked<Scenery>> scenery_;
  std::vector<Source> parts_;
};

class SceneryDocument final : public Document {
 public:
  SceneryDocument(Scenery::Kind kind, const ReadContext& context)
      : name_(context.source.name()),
        scenery_(kind, context.source, context.diagnostics, context.outline),
        lods_(lod_distances(parts_in(files()))) {}

  void link(const LinkContext& context) override {
    const auto ids = parts_in(files()) | std::views::transform(&MeshPart::material_id) | std::ranges::to<std::set>();
    materials_ = materials_for_input(context, name_, ids);
  }

  std::size_t lod_count(std::size_t /*variant*/) const override { return lods_.size(); }
  Asset build(const BuildContext& context) const override { return {build_track(context, files(), materials_, lods_)}; }

 private:
  std::vector<NamedScenery> files() const { return {NamedScenery{std::string(file_stem(name_)), &scenery_}}; }

  std::string name_;
  Scenery scenery_;
  std::vector<float> lods_;
  std::optional<RouteMaterials> materials_;
};

}  // namespace

std::unique_ptr<Document> read_track_document(const ReadContext& context) { return read_as<TrackDocument>(context); }

std::unique_ptr<Document> read_layer_document(const ReadContext& context) {
  return std::make_unique<SceneryDocument>(Scenery::Kind::layer, context);
}

std::unique_ptr<Document> read_props_document(const ReadContext& context) {
  return std::make_unique<SceneryDocument>(Scenery::Kind::props, context);
}

}  // namespace ripkit::juiced
