#include "zelda/scene/level.hpp"

#include <ranges>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "hardware/n64/primitives.hpp"
#include "model/geometry.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/families/zelda.hpp"
#include "zelda/files/dialect.hpp"
#include "zelda/scene/actors.hpp"
#include "zelda/scene/extras.hpp"
#include "zelda/scene/nodes.hpp"
#include "zelda/scene/room.hpp"
#include "zelda/scene/scenery.hpp"

namespace ripkit::zelda {
namespace {

constexpr Index root = 0;
/// In units. Enough for a depth buffer, and too little to see.
constexpr float decal_lift = 0.5F;

/// A batch whose material is known, and the primitive that it is to become.
struct PendingPrimitive {
  n64::Batch& batch;
  const n64::SurfaceShading& shading;
  Index mesh;
  Index primitive;
};

std::optional<n64::Lighting> lighting_of(const Header& header, Game game, bool night) {
  const std::vector<LightSetting>& settings = header.light_settings;
  if (settings.empty()) {
    return std::nullopt;
  }
  const std::optional<Command> skybox = find_command(header.commands, Tag::skybox);
  const bool outdoors = !skybox || Skybox(*skybox, game).follows_time_of_day;
  // Outdoors the settings are for dawn, day, dusk and night, and the lights follow the sun and the moon.
  const std::size_t wanted = !outdoors ? 0 : night && settings.size() > 3 ? 3 : 1;
  const LightSetting& setting = settings[wanted < settings.size() ? wanted : 0];
  const glm::vec3 sun = glm::vec3(0, 120, 20) * (wanted == 3 ? -1.F : 1.F);
  n64::Lighting lighting{setting.ambient};
  for (std::size_t i = 0; i < lighting.lights.size(); ++i) {
    const glm::vec3 direction = !outdoors ? glm::vec3(setting.lights[i].direction) : i == 0 ? sun : -sun;
    lighting.lights[i] = {unit_or(direction, glm::vec3(0)), setting.lights[i].color};
  }
  return lighting;
}

/// The palettes of a room serve that room, and those of the scene any of its rooms.
std::vector<n64::PaletteScope> palette_scopes_of(const Level& level) {
  std::vector<Blob> scene_lists;
  if (level.scene) {
    scene_lists.push_back(level.scene->file.blob);
  }
  std::vector<Blob> room_lists;
  std::vector<n64::PaletteScope> scopes;
  for (const LevelRoom& room : level.rooms) {
    if (*room.content) {
      const File& file = room.content->value().file;
      scopes.emplace_back(file.source, room_segment, scene_lists);
      room_lists.push_back(file.blob);
    }
  }
  if (level.scene) {
    const bool is_complete = level.has_all_rooms && room_lists.size() == level.rooms.size();
    scopes.emplace_back(level.scene->file.source, scene_segment, std::move(room_lists), is_complete);
  }
  return scopes;
}

class LevelBuilder {
 public:
  LevelBuilder(const Level& level, std::size_t layer, const BuildContext& context)
      : level_(level), scene_(level.scene), game_(level.game), layer_(layer), context_(context) {}

  Asset build() && {
    add_facts();
    if (scene_) {
      read_scene();
    }
    for (const LevelRoom& linked : level_.rooms) {
      const std::optional<Error> fault = *linked.content ? std::nullopt : std::optional(linked.content->error());
      Room& room = rooms_.emplace_back(linked, context_.outline.child(room_label(linked.number)), fault);
      room.try_step([&] { read_room(room); });
    }
    finish_staging();
    model_.add(Node{.name = level_.name});
    add_rooms();
    std::vector<Image> backgrounds = scenery_.add_to(model_, root, rooms_, scene_diagnostics_);
    add_markers();
    add_layers();
    add_actors();
    context_.diagnostics.merge(scene_diagnostics_, level_.scene_name);
    return {.scene = std::move(model_), .images = std::move(backgrounds)};
  }

 private:
  void add_facts() {
    model_.extras = level_.entry.facts;
    if (scene_) {
      model_.extras.emplace_back("game", game_ == Game::majora ? "Majora's Mask" : "Ocarina of Time");
    }
    model_.extras.emplace_back("variant", layer_name(game_, layer_));
    for (const auto& [name, value] : model_.extras) {
      describe_extra(name, value, context_.outline);
    }
  }

  void read_scene() {
    Diagnostics& diagnostics = scene_diagnostics_;
    const File& file = scene_->file;
    const Commands& commands = scene_->layers.header_for(layer_, game_);
    const Outline outline = context_.outline.child("scene");
    header_ = read_header(file, commands, game_, diagnostics);
    model_.extras.append_range(settings_of(header_, game_, outline));
    try_piece("header command 03: the collision", diagnostics, [&] {
      const Outline section = outline.child("collision");
      collision_ = read_collision(file, header_.pointer(Tag::collision), diagnostics, section);
      describe(collision_, section);
    });
    try_piece("header command 13: the list of exits", diagnostics, [&] {
      const std::vector<std::uint16_t> exits = read_exits(file, header_.pointer(Tag::exits), collision_);
      if (!exits.empty()) {
        const Array names = array_of(exits | std::views::transform([](std::uint16_t exit) { return hex(exit); }));
        describe_extra("exits", model_.extras.emplace_back("exits", names).second, outline);
      }
    });
    try_piece("header command 0D: the list of paths", diagnostics, [&] {
      const Address list = header_.pointer(Tag::paths);
      paths_ = read_paths(file, list, scene_->layers.next_start(list), collision_, diagnostics);
    });
    outline.set("paths", paths_.size());
    stage(commands, outline);
    for (const Command& command : header_.overruns) {
      if (command.tag == Tag::light_settings) {
        fail_if_scene_is_cut(command, "its light settings");
      }
    }
  }

  void stage(const Commands& commands, Outline outline) {
    if (const std::optional<AnimationList> list = find_animations(scene_->file, commands, game_)) {
      const std::size_t before = count_overruns();
      try_piece(command_name(list->command.tag) + ": the list of animated materials", scene_diagnostics_, [&] {
        apply_animated_materials(staging_, scene_->file, *list, scene_diagnostics_,
                                 outline.child("animated materials"));
      });
      if (count_overruns() > before) {
        fail_if_scene_is_cut(list->command, "its animated materials");
      }
      staged_by_ = "colour and texture animations";
    } else if (game_ == Game::ocarina) {
      const Occasion occasion{layer_};
      const unsigned draw_config = level_.entry.draw_config.value_or(0);
      apply_draw_config(staging_, draw_config, occasion);
      staging_.scrolls = retail_scrolls(draw_config, occasion.adult());
      outline.set("draw config", draw_config);
      staged_by_ = fmt::format("draw config {}", draw_config);
    }
  }

  std::size_t count_overruns() const {
    return std::ranges::count(scene_diagnostics_.messages(), Code::truncated, &Message::code);
  }

  /// For a list that reaches past the end. If it is the only one and starts beyond the end, its pointer is just stray.
  void fail_if_scene_is_cut(Command command, std::string_view lost) const {
    if (scene_->file.reaches(command.word) || count_overruns() > 1) {
      fail_as_cut(fmt::format("the data ends at {:#x}, before the end of {}", scene_->file.blob.size(), lost));
    }
  }

  [[noreturn]] void fail_as_cut(std::string_view evidence) const {
    fail(Code::truncated, "{}{}{}: the file is cut off", level_.scene_name, level_.scene_name.empty() ? "" : ": ",
         evidence);
  }

  void read_room(Room& room) const {
    const auto& [file, layers] = room.linked.content->value();
    room.header = read_header(file, layers.header_for(layer_, game_), game_, room.diagnostics);
    room.settings = settings_of(room.header, game_, room.outline);
    const Address mesh = room.header.pointer(Tag::mesh);
    if (mesh == 0) {
      fail(Code::malformed, "offset 0x0: expected a room, but the header has no mesh (command 0A)");
    }
    room.shape = read_room_shape(file, mesh, room.diagnostics, room.outline.child("mesh"));
    for (const Command& command : room.header.overruns) {
      if (file.reaches(command.word) || room.header.overruns.size() > 1) {
        fail(Code::truncated, "the data ends at {:#x}, before the end of the list of {}", file.blob.size(),
             command_name(command.tag));
      }
    }
  }

  /// The parts of a draw config that depend on the rooms.
  void finish_staging() {
    // Both scenes that have a list for the night are a single room.
    if (!rooms_.empty() && !rooms_.front().fault) {
      bind_night_list(staging_, rooms_.front().file());
    }
    // Where the day and night textures lie only shows in what else the rooms load, which takes a trial run.
    if (!staging_.timed_textures.empty()) {
      std::vector<Room> trial = rooms_;
      std::ranges::for_each(trial, [](Room& room) { room.outline = {}; });
      const Drawing drawing = draw_rooms(trial, SegmentBindings(level_, layer_, staging_), staging_);
      bind_timed_textures(staging_, drawing.resources.accesses, scene_->file, level_.entry.code.bytes());
    }
  }

  void add_rooms() {
    const bool night = game_ == Game::ocarina && Occasion{layer_}.night();
    const std::optional<n64::Lighting> lights = lighting_of(header_, game_, night);
    const std::optional<n64::Lighting> lighting = context_.options.zelda.bake_lighting ? lights : std::nullopt;
    const SegmentBindings bindings(level_, layer_, staging_);
    Drawing drawing = draw_rooms(rooms_, bindings, staging_);
    if (drawing.scene_fault) {
      fail_as_cut(drawing.scene_fault->what());
    }
    scenery_.prepare(rooms_, night);
    n64::MaterialLibrary materials(model_, drawing.resources.textures, staging_.scrolls, lighting.has_value(),
                                   limits::oot_materials);
    std::vector<PendingPrimitive> pending;
    for (Room& room : rooms_) {
      if (!room.fault) {
        room.node = add_room_node(room);
        room.try_step([&] { add_meshes(room, materials, pending); });
      }
      report(room);
    }
    mark_options(pending, lights.has_value());
    shade(pending, lighting);
    bindings.report_gaps(drawing.resources.accesses, drawing.segments, context_.diagnostics);
    if (drawing.segments.staged) {
      warn_unconfirmed(context_.diagnostics, "how ripkit reads " + staged_by_);
    }
    model_.source_images = drawing.resources.textures.images(palette_scopes_of(level_));
  }

  /// A room with a fault gives that one message and no other. If no room is left, there is no model either.
  void report(const Room& room) {
    if (!room.fault) {
      return context_.diagnostics.merge(room.diagnostics, room.linked.name);
    }
    const std::string text =
        fmt::format("{}{}{}", room.linked.name, room.linked.name.empty() ? "" : ": ", room.fault->what());
    if (&room == &rooms_.back() &&
        std::ranges::all_of(rooms_, [](const Room& other) { return other.fault.has_value(); })) {
      throw Error(room.fault->code(), text);
    }
    context_.diagnostics.error(room.fault->code(), text, room.linked.name);
  }

  void mark_options(const std::vector<PendingPrimitive>& all, bool has_lights) {
    for (const PendingPrimitive& one : all) {
      if (has_lights && one.batch.surface.lit && one.shading.shades_color) {
        context_.diagnostics.mark_applied("--no-baked-light");
      }
      if (one.batch.surface.decal) {
        context_.diagnostics.mark_applied("--no-decal-lift");
      }
    }
  }

  void add_meshes(Room& room, n64::MaterialLibrary& materials, std::vector<PendingPrimitive>& pending) {
    const std::string& name = room.file().label;
    // A fault clears the batches, so none may be pending before all have their materials.
    std::vector<PendingPrimitive> own;
    const Index mesh = add_mesh(name, room.batches, materials, own);
    if (!room.masks.empty()) {
      const Index masks = add_mesh(name + "_masks", room.masks, materials, own);
      model_.add(Node{.name = name + "_masks", .parent = room.node, .mesh = masks});
    }
    model_.nodes[room.node].mesh = mesh;
    pending.append_range(own);
  }

  /// Its primitives stay empty until shade().
  Index add_mesh(const std::string& name, std::span<n64::Batch> batches, n64::MaterialLibrary& materials,
                 std::vector<PendingPrimitive>& pending) {
    for (const auto& [i, batch] : std::views::enumerate(batches)) {
      pending.push_back({batch, materials.shading_of(batch.surface), model_.meshes.size(), static_cast<Index>(i)});
    }
    return model_.add(Mesh{name, std::vector<Primitive>(batches.size())});
  }

  void shade(const std::vector<PendingPrimitive>& all, const std::optional<n64::Lighting>& lighting) {
    const n64::Placement placement{metres_per_unit, context_.options.lift_decals ? decal_lift : 0};
    parallel_in_batches(
        all.size(), vertices_worth_a_thread / 4, [&](Index i) { return all[i].batch.vertices.size(); },
        [&](Index i) {
          const auto& [batch, shading, mesh, primitive] = all[i];
          model_.meshes[mesh].primitives[primitive] = n64::primitive_of(std::move(batch), shading, lighting, placement);
        });
  }

  Index add_room_node(Room& room) {
    const std::string& name = room.file().label;
    const Index node = model_.add(Node{.name = name, .parent = root, .extras = std::move(room.settings)});
    std::vector<Node> actors;
    for (const Actor& actor : room.header.actors) {
      const std::string suffix = fmt::format("{}.{}", room.linked.number, actors.size());
      placed_.push_back({actor, next_in_group(model_, actors)});
      actors.push_back(node_of(actor, game_, suffix, facts_of(actor, game_)));
    }
    add_group(model_, node, name + "_actors", std::move(actors));
    return node;
  }

  void add_markers() {
    const auto is_here = [&](std::size_t room) { return !level_.single_room || room == rooms_.front().linked.number; };
    std::vector<Node> spawns;
    for (const auto& [i, spawn] : std::views::enumerate(header_.spawns)) {
      if (is_here(header_.room_of_spawn(i).value_or(0))) {
        spawns.push_back(node_of(spawn, game_, "", facts_of_spawn(header_, i, game_)));
        spawns.back().name = fmt::format("spawn_{}", i);
        spawns.back().spawn = true;
      }
    }
    add_group(model_, root, "spawns", std::move(spawns));
    std::vector<Node> transitions;
    for (const auto& [i, transition] : std::views::enumerate(header_.transitions)) {
      if (std::ranges::any_of(transition.rooms, is_here)) {
        placed_.push_back({transition.actor, next_in_group(model_, transitions)});
        transitions.push_back(node_of(transition.actor, game_, std::to_string(i), facts_of(transition, game_)));
      }
    }
    add_group(model_, root, "transitions", std::move(transitions));
  }

  void add_actors() {
    if (game_ == Game::ocarina) {
      const Occasion occasion{layer_};
      const unsigned keep = find_command(header_.commands, Tag::special_files).transform(keep_object_in).value_or(0);
      const ActorStage stage{level_.objects, ActorSetting{level_.entry.id, keep, occasion.adult()}, collision_,
                             lighting_of(header_, game_, occasion.night())};
      add_actor_models(model_, placed_, stage, context_);
    }
  }

  void add_layers() {
    if (!collision_.polygons.empty() && context_.wants(Layer::collision, "collision")) {
      add_collision(model_, root, collision_);
    }
    const std::vector<WaterBox>& water = collision_.water_boxes;
    if (!water.empty() && context_.wants(Layer::water, counted(water.size(), "water box", "water boxes"))) {
      add_water(model_, root, water);
    }
    if (!paths_.empty() && context_.wants(Layer::paths, counted(paths_.size(), "path"))) {
      add_paths(model_, root, paths_);
    }
  }

  const Level& level_;
  const std::optional<LevelFile>& scene_;
  Game game_;
  std::size_t layer_;
  const BuildContext& context_;
  /// The scene's. It stays empty for a room that was found alone.
  Header header_;
  /// Held back until the scene has proved whole.
  Diagnostics scene_diagnostics_;
  std::vector<Room> rooms_;
  Collision collision_;
  std::vector<Path> paths_;
  std::vector<PlacedActor> placed_;
  Staging staging_ = default_staging();
  /// What the staging came from, for a message.
  std::string staged_by_;
  Scene model_;
  Scenery scenery_{level_, header_, collision_, context_};
};

}  // namespace

std::string layer_name(Game game, std::size_t layer) {
  constexpr std::array<std::string_view, 4> ages{"child-day", "child-night", "adult-day", "adult-night"};
  if (game == Game::majora) {
    return fmt::format("layer-{}", layer);
  }
  return layer < ages.size() ? std::string(ages[layer]) : fmt::format("cutscene-{}", layer - ages.size());
}

Asset build_level(const Level& level, std::size_t layer, const BuildContext& context) {
  return LevelBuilder(level, layer, context).build();
}

}  // namespace ripkit::zelda
