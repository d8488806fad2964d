// A VDrift track, entered through track.txt, objects/list.txt or objects/objects.txt.
#include "vdrift/track.hpp"

#include <algorithm>

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/typed_text.hpp"
#include "vdrift/companions.hpp"
#include "vdrift/config.hpp"
#include "vdrift/meshes.hpp"
#include "vdrift/roads.hpp"
#include "vdrift/track_info.hpp"
#include "vdrift/track_objects.hpp"

namespace ripkit::vdrift {
namespace {

/// Roads lie exactly on the track's meshes, and would flicker there.
constexpr float road_lift = 0.05F;

enum class Entry { settings, list, sections };

bool holds_settings(std::string_view text) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(std::array{"cull faces", "start position 0", "lap sequences"},
                             [&](std::string_view key) { return lower.find(key) != std::string::npos; });
}

Entry entry_of(const Source& source) {
  const std::string text = typed_text_of(source.head(Probe::head_size).bytes());
  if (equal_ignoring_case(source.name(), "objects.txt") || opens_section(text, {"object"})) {
    return Entry::sections;
  }
  const bool is_settings =
      match_object_list(text) == Match::no && (equal_ignoring_case(source.name(), "track.txt") || holds_settings(text));
  return is_settings ? Entry::settings : Entry::list;
}

/// The files of a track, as seen from the one that is the input.
struct Track {
  explicit Track(const Context& context)
      : entry(entry_of(context.source)),
        home(entry == Entry::settings ? "" : "../"),
        folders(search_path(entry == Entry::settings ? "objects" : "", home)),
        settings(entry == Entry::settings ? context.source : context.companions.find("track.txt", {home})),
        list(entry == Entry::list ? context.source : context.companions.find("list.txt", {folders.front()})),
        sections(entry == Entry::sections ? context.source : context.companions.find("objects.txt", {folders.front()})),
        pack(context.companions.find("objects.jpk", {folders.front()})),
        roads(context.companions.find("roads.trk", {home})) {}

  Entry entry;
  std::string home;
  SearchPath folders;
  std::optional<Source> settings, list, sections, pack, roads;
};

std::vector<TrackObject> read_objects(const Track& track, const Context& context) {
  // The game ignores objects.txt if there is a list.txt.
  const bool from_list = track.list && track.entry != Entry::sections;
  const std::optional<Source>& source = from_list ? track.list : track.sections;
  if (!source) {
    fail(Code::missing_companion, "neither list.txt nor objects.txt was found; looked in {}",
         context.companions.describe({track.folders.front()}));
  }
  context.outline.set("objects from", source->name());
  const auto read = [&] {
    return (from_list ? read_object_list : read_object_sections)(*source, context, track.folders);
  };
  return track.entry == Entry::settings ? within(source->name(), read) : read();
}

void describe(const std::vector<TrackObject>& objects, Outline outline) {
  outline.set("count", objects.size());
  for (const TrackObject& object : objects) {
    const Outline entry = outline.child(object.mesh);
    entry.set("texture", object.look.diffuse);
    if (object.sky) {
      entry.set("sky", true);
    }
  }
}

Object extras_of(const TrackObject& object, const TrackInfo& info) {
  Object extras;
  if (object.collidable) {
    extras.emplace_back("surface", object.surface);
    if (object.surface >= 0 && object.surface < std::ssize(info.surface_types)) {
      extras.emplace_back("surface_type", info.surface_types[object.surface]);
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

void add_objects(std::vector<TrackObject> objects, const Track& track, const TrackInfo& info, const Context& context,
                 Scene& scene) {
  const Index root = 0;
  std::optional<Index> sky;
  if (std::ranges::any_of(objects, &TrackObject::sky) && context.wants(Layer::sky, "the sky")) {
    sky = scene.add(Node{.name = "sky", .parent = root});
  } else {
    std::erase_if(objects, [](const TrackObject& object) { return object.sky; });
  }
  Meshes meshes(context, track.folders, Winding::as_stored, scene);
  Materials materials(context, track.folders, scene);
  if (track.pack) {
    meshes.use_pack(*track.pack);
  }
  std::vector<std::string> names(objects.size());
  std::ranges::transform(objects, names.begin(), &TrackObject::mesh);
  meshes.load(names);
  for (TrackObject& object : objects) {
    if (meshes.has(object.mesh)) {
      object.look.unlit |= object.sky;
      object.look.double_sided |= !info.cull_faces;
      const Index mesh = meshes.add(object.mesh, materials.add(object.look));
      scene.add(Node{.name = scene.meshes[mesh].name,
                     .parent = object.sky ? sky : root,
                     .transform = object.placement,
                     .mesh = mesh,
                     .extras = extras_of(object, info)});
    }
  }
}

}  // namespace

Match probe_track(const Probe& file) {
  const std::string& path = file.source.path();
  if (matches_wildcard("*/objects/list.txt", path) || matches_wildcard("*/objects/objects.txt", path)) {
    return Match::possible;
  }
  if (chars_of(file.head).find('\0') != std::string_view::npos) {
    // Windows saves text as UTF-16 too, which deserves its error.
    return chars_of(file.head).starts_with("\xFF\xFE") && matches_wildcard("*/tracks/*/track.txt", path)
               ? Match::possible
               : Match::no;
  }
  const std::string text = typed_text_of(file.head);
  if (const Match as_list = match_object_list(text); as_list != Match::no) {
    return as_list;
  }
  const bool fits_name =
      equal_ignoring_case(file.source.name(), "track.txt") ? holds_settings(text) : opens_section(text, {"object"});
  return fits_name ? Match::possible : Match::no;
}

Asset parse_track(Context& context) {
  const Track track(context);
  std::vector<TrackObject> objects = read_objects(track, context);
  if (context.outline) {
    describe(objects, context.outline.child("objects"));
  }
  const TrackInfo info = read_track_info(track.settings, context, track.home);
  context.outline.set("start positions", info.starts.size());
  context.outline.set("surfaces", array_of(info.surface_types));

  Scene scene{.name = context.companions.folder_name(track.home)};
  add_credits(context, track.home, scene.extras);
  const Index root = scene.add(Node{.name = scene.name, .extras = scene.extras});
  scene.extras.insert(scene.extras.end(), info.extras.begin(), info.extras.end());
  add_objects(std::move(objects), track, info, context, scene);
  for (Index i = 0; i < info.starts.size(); ++i) {
    scene.add(Node{.name = fmt::format("start.{}", i), .parent = root, .transform = info.starts[i], .spawn = true});
  }
  if (track.roads && context.wants(Layer::roads, "the roads that the physics follow")) {
    const Index group = scene.add(Node{.name = "roads", .parent = root, .transform = Trs{{0, road_lift, 0}}});
    try_companion(track.roads->name(), context.diagnostics,
                  [&] { add_roads(*track.roads, group, scene, context.outline.child("roads")); });
  }
  return {.scene = std::move(scene)};
}

/// track.txt stands for the whole track, and without one list.txt does.
std::vector<Source> parts_of_track(Context& context) {
  const Track track(context);
  std::vector<std::string> names;
  for (const TrackObject& object : read_objects(track, context)) {
    names.push_back(object.mesh);
    object.look.list_textures(names);
  }
  std::vector<Source> found = find_all(names, context, track.folders);
  const std::optional<Source> none;
  for (const std::optional<Source>& file :
       {track.entry == Entry::settings ? track.list : none, track.entry != Entry::sections ? track.sections : none,
        track.pack, track.roads}) {
    if (file) {
      found.push_back(*file);
    }
  }
  return found;
}

}  // namespace ripkit::vdrift
