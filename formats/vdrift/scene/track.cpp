// A VDrift track, entered through track.txt, objects/list.txt or objects/objects.txt.
#include "vdrift/scene/track.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "base/companion.hpp"
#include "base/damage.hpp"
#include "base/typed_text.hpp"
#include "vdrift/files/pack.hpp"
#include "vdrift/files/text_probes.hpp"
#include "vdrift/scene/documents.hpp"
#include "vdrift/scene/materials.hpp"
#include "vdrift/scene/meshes.hpp"

namespace ripkit::vdrift {
namespace {

/// Roads lie exactly on the track's meshes, and would flicker there.
constexpr float road_lift = 0.05F;

void describe(const std::vector<TrackObject>& objects, Outline outline) {
  outline.set("count", objects.size());
  for (const TrackObject& object : objects) {
    const Outline entry = outline.child(object.mesh);
    entry.set("texture", object.textures.empty() ? "" : object.textures.front());
    if (object.sky) {
      entry.set("sky", true);
    }
  }
}

DrawStyle style_of(const TrackObject& object, const TrackInfo& info) {
  DrawStyle style{.alpha = object.blended ? DrawStyle::Alpha::blend : DrawStyle::Alpha::cut_out,
                  .double_sided = object.double_sided || !info.cull_faces,
                  .unlit = object.unlit || object.sky,
                  .mipmaps = object.mipmaps,
                  .wrap_u = object.wrap_mode == 1 || object.wrap_mode == 2 ? Wrap::clamp : Wrap::repeat,
                  .wrap_v = object.wrap_mode == 1 || object.wrap_mode == 3 ? Wrap::clamp : Wrap::repeat};
  style.set_textures(object.textures);
  return style;
}

Object extras_of(const TrackObject& object, const TrackInfo& info) {
  Object extras;
  if (object.collidable) {
    const auto surface = static_cast<std::int64_t>(std::clamp(object.surface, -1.F, 1e9F));
    extras.emplace_back("surface", surface);
    if (surface >= 0 && surface < std::ssize(info.surface_types)) {
      extras.emplace_back("surface_type", info.surface_types[surface]);
    }
  }
  if (object.mass > 0) {
    extras.emplace_back("mass", object.mass);
  }
  if (object.shadow) {
    extras.emplace_back("shadow", true);
  }
  return extras;
}

/// Throws if the pack is why meshes are lost. `lost` says how many.
void check_pack(const Source& pack, const std::vector<std::string>& wanted, const std::string& lost,
                Diagnostics& diagnostics) {
  const auto table = attempt([&] { return read_pack_table(pack); });
  if (!table) {
    // The error takes the place of the warning that the lookup gave.
    diagnostics.keep_if([&](const Message& message) { return message.subject != pack.name(); });
    fail(Code::bad_companion, "objects.jpk is damaged, which costs {}: {}", lost, with_cause(table.error()));
  }
  const auto names = wanted | std::views::transform(lower_case) | std::ranges::to<std::set>();
  const auto is_cut_off = [&](const PackEntry& entry) {
    return !entry.lies_in(pack) && names.contains(lower_case(entry.name));
  };
  if (std::ranges::any_of(*table, is_cut_off)) {
    fail(Code::bad_companion, "objects.jpk is cut off or damaged, which costs {}", lost);
  }
}

/// A fault of the pack costs hundreds of meshes, and gets one message. Without most of its meshes a track fails.
void report_losses(const LostMeshes& losses, const std::vector<std::string>& wanted, const std::optional<Source>& pack,
                   Diagnostics& diagnostics) {
  constexpr std::size_t most_listed = 8;
  const std::string lost = fmt::format("{} of the track's {}", losses.count, counted(losses.wanted, "mesh", "meshes"));
  if (pack && losses.count > 0) {
    check_pack(*pack, wanted, lost, diagnostics);
  }
  const bool most_are_lost = 2 * losses.count > losses.wanted;
  if (!most_are_lost && losses.count <= most_listed) {
    diagnostics.merge(losses.reasons);
    return;
  }
  const Message& first = losses.first();
  const std::string text = fmt::format("{} {} cannot be read from {}; the first: {}",
                                       pack ? "objects.jpk may be damaged:" : "objects.jpk not found, and", lost,
                                       pack ? "it" : "loose files", first.text);
  if (most_are_lost) {
    throw Error(first.code, text);
  }
  diagnostics.warn(first.code, text);
}

/// A file that is cut short or not text is left out. A number that cannot be read is an error, as in the other files.
std::vector<Road> read_road_layer(const Source& file, Diagnostics& diagnostics) {
  const std::string text = typed_text_of(file.read().bytes());
  try {
    return read_roads(text);
  } catch (const Error& error) {
    if (error.code() != Code::malformed) {
      throw;
    }
    diagnostics.error(error.code(), error.what());
    return {};
  }
}

class TrackDocument final : public Document {
 public:
  explicit TrackDocument(const ReadContext& context)
      : entry_(track_entry_of(context.source)),
        input_name_(context.source.name()),
        list_(entry_ == TrackEntry::list ? read_object_list(context.source) : ObjectList()),
        config_(entry_ == TrackEntry::list ? ConfigFile() : read_config_file(context.source)) {}

  void link(const LinkContext& context) override {
    const bool is_settings = entry_ == TrackEntry::settings;
    const std::string home = is_settings ? "" : "../";
    const SearchPath folders = search_path(is_settings ? "objects" : "", home);
    name_ = context.companions.folder_name(home);
    pack_ = find_part("objects.jpk", folders.front(), context);
    if (std::optional<Source> roads = find_part("roads.trk", home, context)) {
      roads_.emplace(Link("roads.trk", std::move(roads), ""), read_road_layer);
    }
    objects_ = link_object_file(context, folders);
    link_meshes_and_textures(context.companions, folders);
    // Left for the build to throw, so that a mistake in track.txt does not set the track's parts loose in a batch.
    info_ = attempt([&] { return link_track_info(is_settings ? &config_ : nullptr, context, home); });
    credits_ = link_credits(context, home);
  }

  std::vector<Source> parts() const override { return parts_; }

  Asset build(const BuildContext& context) const override {
    if (context.outline) {
      describe(objects_, context.outline.child("objects"));
    }
    if (!info_) {
      throw Error(info_.error());
    }
    context.outline.set("start positions", info_->starts.size());
    context.outline.set("surfaces", array_of(info_->surface_types));
    Scene scene{.name = name_, .extras = credits_};
    const Index root = scene.add(Node{.name = name_, .extras = credits_});
    scene.extras.append_range(info_->extras);
    add_objects(root, context, scene);
    for (const auto& [i, start] : std::views::enumerate(info_->starts)) {
      scene.add(Node{.name = fmt::format("start.{}", i), .parent = root, .transform = start, .spawn = true});
    }
    if (roads_ && context.wants(Layer::roads, "the roads that the physics follow")) {
      const Index group = scene.add(Node{.name = "roads", .parent = root, .transform = Trs{{0, road_lift, 0}}});
      if (const std::vector<Road>* roads = roads_->get(context.diagnostics)) {
        add_roads(*roads, group, scene, context.outline.child("roads"));
      }
    }
    return {.scene = std::move(scene)};
  }

 private:
  std::optional<Source> find_part(std::string_view name, const std::string& folder, const LinkContext& context) {
    std::optional<Source> file = context.companions.find(name, {folder});
    if (file) {
      parts_.push_back(*file);
    }
    return file;
  }

  /// track.txt stands for both lists of objects, and list.txt for objects.txt, which the game then ignores.
  std::vector<TrackObject> link_object_file(const LinkContext& context, const SearchPath& folders) {
    context.outline.set("objects from", input_name_);
    if (entry_ == TrackEntry::sections) {
      return link_objects(config_, context, folders);
    }
    const std::optional<Source> sections = find_part("objects.txt", folders.front(), context);
    if (entry_ == TrackEntry::list) {
      return link_objects(std::move(list_), context, folders);
    }
    const std::optional<Source> list = find_part("list.txt", folders.front(), context);
    if (!list && !sections) {
      fail(Code::missing_companion, "neither list.txt nor objects.txt was found; looked in {}",
           context.companions.describe({folders.front()}));
    }
    const Source& file = list ? *list : *sections;
    context.outline.set("objects from", file.name());
    return within(file.name(), [&] {
      return list ? link_objects(read_object_list(file), context, folders)
                  : link_objects(read_config_file(file), context, folders);
    });
  }

  void link_meshes_and_textures(const Companions& companions, const SearchPath& folders) {
    SearchPath with_pack = folders;
    if (pack_) {
      with_pack.insert(with_pack.begin(), folders.front().empty() ? "objects.jpk" : "objects/objects.jpk");
      with_pack.emplace_back("objects.jpk");  // for a pack that lies directly in a --search folder
    }
    files_.emplace(companions, folders, std::move(with_pack));
    for (const TrackObject& object : objects_) {
      files_->link_mesh(object.mesh);
      for (const std::string& texture : object.textures | std::views::take(3)) {
        files_->link_texture(texture);
      }
    }
    parts_.append_range(files_->parts());
  }

  void add_objects(Index root, const BuildContext& context, Scene& scene) const {
    std::optional<Index> sky;
    if (std::ranges::any_of(objects_, &TrackObject::sky) && context.wants(Layer::sky, "the sky")) {
      sky = scene.add(Node{.name = "sky", .parent = root});
    }
    auto shown = objects_ | std::views::filter([&](const TrackObject& object) { return sky || !object.sky; });
    const auto names = shown | std::views::transform(&TrackObject::mesh) | std::ranges::to<std::vector>();
    SceneMeshes meshes(scene);
    report_losses(meshes.load(names, *files_, Winding::as_stored, context.diagnostics), names, pack_,
                  context.diagnostics);
    SceneMaterials materials(*files_, context.diagnostics, scene);
    scene.meshes.reserve(names.size());
    scene.nodes.reserve(scene.nodes.size() + names.size() + info_->starts.size());
    for (const TrackObject& object : shown) {
      if (meshes.has(object.mesh)) {
        const Index mesh = meshes.add(object.mesh, materials.add(style_of(object, *info_)));
        scene.add(Node{.name = scene.meshes[mesh].name,
                       .parent = object.sky ? sky : root,
                       .transform = object.placement,
                       .mesh = mesh,
                       .extras = extras_of(object, *info_)});
      }
    }
  }

  TrackEntry entry_;
  std::string input_name_;
  // The input's records are in one of these two.
  ObjectList list_;
  ConfigFile config_;

  std::string name_;
  std::vector<TrackObject> objects_;
  std::expected<TrackInfo, Error> info_;
  Object credits_;
  std::optional<Source> pack_;
  std::optional<Linked<std::vector<Road>>> roads_;
  std::vector<Source> parts_;
  std::optional<LinkedFiles> files_;
};

}  // namespace

std::unique_ptr<Document> read_track(const ReadContext& context) { return read_as<TrackDocument>(context); }

}  // namespace ripkit::vdrift
