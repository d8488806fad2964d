// A VDrift track, entered through track.txt, objects/list.txt or objects/objects.txt.
#include "vdrift/track.hpp"

#include <algorithm>
#include <ranges>

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/typed_text.hpp"
#include "vdrift/companions.hpp"
#include "vdrift/meshes.hpp"
#include "vdrift/roads.hpp"
#include "vdrift/track_files.hpp"
#include "vdrift/track_info.hpp"

namespace ripkit::vdrift {
namespace {

/// Roads lie exactly on the track's meshes, and would flicker there.
constexpr float road_lift = 0.05F;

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

/// objects.jpk. Both are empty if there is no such file.
struct OpenedPack {
  std::optional<Pack> pack;
  std::optional<Error> fault;
};

OpenedPack open_pack(const std::optional<Source>& file) try {
  return {.pack = file ? std::optional<Pack>(*file) : std::nullopt};
} catch (const Error& error) {
  return {.fault = error};
}

/// A fault of the pack costs hundreds of meshes, and gets one message. Without most of its meshes a track fails.
void report_losses(const Losses& losses, const std::optional<Error>& pack_fault, const TrackFiles& track,
                   const Context& context) {
  constexpr std::size_t most_listed = 8;
  const std::string lost = fmt::format("{} of the track's {}", losses.count, counted(losses.wanted, "mesh", "meshes"));
  if (pack_fault) {
    if (losses.count > 0) {
      fail(Code::bad_companion, "objects.jpk is damaged, which costs {}: {}", lost, pack_fault->what());
    }
    context.diagnostics.warn(Code::bad_companion, fmt::format("objects.jpk is left out: {}", pack_fault->what()));
  }
  if (losses.pack_is_cut) {
    fail(Code::bad_companion, "objects.jpk is cut short or damaged, which costs {}", lost);
  }
  const bool most_are_lost = 2 * losses.count > losses.wanted;
  if (!most_are_lost && losses.count <= most_listed) {
    context.diagnostics.merge(losses.reasons);
    return;
  }
  const Message& first = losses.first();
  const std::string text = fmt::format("{} {} cannot be read from {}; the first: {}",
                                       track.pack ? "objects.jpk may be damaged:" : "objects.jpk not found, and", lost,
                                       track.pack ? "it" : "loose files", first.text);
  if (most_are_lost) {
    throw Error(first.code, text);
  }
  context.diagnostics.warn(first.code, text);
}

void add_objects(std::vector<TrackObject> objects, OpenedPack opened, const TrackFiles& track, const TrackInfo& info,
                 const Context& context, Scene& scene) {
  const Index root = 0;
  std::optional<Index> sky;
  if (std::ranges::any_of(objects, &TrackObject::sky) && context.wants(Layer::sky, "the sky")) {
    sky = scene.add(Node{.name = "sky", .parent = root});
  } else {
    std::erase_if(objects, [](const TrackObject& object) { return object.sky; });
  }
  Meshes meshes(context, track.folders, Winding::as_stored, scene);
  meshes.use_pack(std::move(opened.pack));
  std::vector<std::string> names(objects.size());
  std::ranges::transform(objects, names.begin(), &TrackObject::mesh);
  report_losses(meshes.load(names), opened.fault, track, context);
  Materials materials(context, track.folders, scene);
  scene.meshes.reserve(objects.size());
  scene.nodes.reserve(scene.nodes.size() + objects.size() + info.starts.size());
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

/// A file that is cut short or no text is left out. A number that cannot be read is an error, as in the other files.
void add_road_layer(const Source& file, Index root, const Context& context, Scene& scene) {
  const Index group = scene.add(Node{.name = "roads", .parent = root, .transform = Trs{{0, road_lift, 0}}});
  try_companion(file.name(), context.diagnostics, [&] {
    const std::string text = typed_text_of(file.read().bytes());
    try {
      add_roads(text, group, scene, context.outline.child("roads"));
    } catch (const Error& error) {
      if (error.code() != Code::malformed) {
        throw;
      }
      context.diagnostics.error(error.code(), fmt::format("{}: {}", file.name(), error.what()));
    }
  });
}

}  // namespace

Asset parse_track(Context& context) {
  const TrackFiles track(context);
  std::vector<TrackObject> objects;
  OpenedPack pack;
  side_by_side([&] { objects = read_objects(track, context); }, [&] { pack = open_pack(track.pack); });
  if (context.outline) {
    describe(objects, context.outline.child("objects"));
  }
  const TrackInfo info = read_track_info(track.settings, context, track.home);
  context.outline.set("start positions", info.starts.size());
  context.outline.set("surfaces", array_of(info.surface_types));

  Scene scene{.name = context.companions.folder_name(track.home)};
  add_credits(context, track.home, scene.extras);
  const Index root = scene.add(Node{.name = scene.name, .extras = scene.extras});
  scene.extras.append_range(info.extras);
  add_objects(std::move(objects), std::move(pack), track, info, context, scene);
  for (const auto& [i, start] : std::views::enumerate(info.starts)) {
    scene.add(Node{.name = fmt::format("start.{}", i), .parent = root, .transform = start, .spawn = true});
  }
  if (track.roads && context.wants(Layer::roads, "the roads that the physics follow")) {
    add_road_layer(*track.roads, root, context, scene);
  }
  return {.scene = std::move(scene)};
}

}  // namespace ripkit::vdrift
