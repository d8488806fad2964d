#include "zelda/scene/level.hpp"

#include <ranges>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "zelda/files/dialect.hpp"
#include "hardware/n64/primitives.hpp"
#include "zelda/scene/nodes.hpp"
#include "zelda/scene/painter.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

constexpr Index root = 0;
/// In units. Enough for a depth buffer, and too little to see.
constexpr float decal_lift = 0.5F;

/// A batch whose material is known, and the primitive that it is to become.
struct Unshaded {
  n64::Batch& batch;
  const n64::Look& look;
  Index mesh;
  Index part;
};

std::string label_of(const RoomFile& room) { return fmt::format("room_{}", room.number); }

std::string layer_name(Game game, std::size_t layer) {
  constexpr std::array<std::string_view, 4> ages{"child-day", "child-night", "adult-day", "adult-night"};
  if (game == Game::majora) {
    return fmt::format("layer-{}", layer);
  }
  return layer < ages.size() ? std::string(ages[layer]) : fmt::format("cutscene-{}", layer - ages.size());
}

std::optional<n64::Lighting> lighting_of(const Header& header, bool night) {
  const std::vector<LightSetting>& settings = header.light_settings;
  if (settings.empty()) {
    return std::nullopt;
  }
  // Outdoors they are for dawn, day, dusk and night, and the lights follow the sun and the moon.
  const std::size_t wanted = !header.follows_time_of_day ? 0 : night && settings.size() > 3 ? 3 : 1;
  const LightSetting& setting = settings[wanted < settings.size() ? wanted : 0];
  const glm::vec3 sun = glm::vec3(0, 120, 20) * (wanted == 3 ? -1.F : 1.F);
  n64::Lighting lighting{setting.ambient};
  for (std::size_t i = 0; i < lighting.lights.size(); ++i) {
    const glm::vec3 direction = !header.follows_time_of_day ? glm::vec3(setting.directions[i]) : i == 0 ? sun : -sun;
    lighting.lights[i] = {unit_or(direction, glm::vec3(0)), setting.colors[i]};
  }
  return lighting;
}

const FixedCamera* camera_for(const Background& background, const std::vector<FixedCamera>& cameras) {
  constexpr std::uint32_t fixed_view = 0x19;
  const auto found = std::ranges::find_if(cameras, [&](const FixedCamera& camera) {
    const std::size_t shown = camera.background >= 0 ? static_cast<std::size_t>(camera.background) : camera.index;
    return background.camera ? shown == *background.camera || camera.index == *background.camera
                             : camera.setting == fixed_view;
  });
  return found != cameras.end() ? &*found : background.camera || cameras.empty() ? nullptr : &cameras.front();
}

class LevelBuilder {
 public:
  LevelBuilder(const Level& level, Context& context) : level_(level), context_(context) {}

  Asset build() && {
    open_files();
    choose_layer();
    read_scene();
    for (Room& room : rooms_) {
      room.attempt([&] { read_room(room); });
    }
    find_night_list();
    find_timed_textures();
    model_.add(Node{.name = level_.single_room ? "scene" : std::string(file_stem(context_.source.name()))});
    add_rooms();
    add_markers();
    add_layers();
    context_.diagnostics.merge(scene_diagnostics_, level_.scene_name);
    return {.scene = std::move(model_), .images = std::move(backgrounds_)};
  }

 private:
  const Header& header() const { return scene_ ? scene_->header : no_header_; }
  bool at_night() const { return game_ == Game::ocarina && Occasion{layer_}.night(); }
  Painter make_painter() const { return {level_, scene_ ? &scene_->file : nullptr, header(), game_, staging_}; }

  void open_files() {
    if (level_.scene) {
      scene_.emplace(Part(File{"scene", *level_.scene, scene_segment}));
    }
    game_ = level_.game.value_or(scene_ ? game_of_scene(scene_->file, scene_->layers.main()) : Game::ocarina);
    scene_outline_ = scene_ ? context_.outline.child("scene") : Outline();
    for (const RoomFile& found : level_.rooms) {
      rooms_.push_back({found, context_.outline.child(label_of(found))});
    }
    parallel_for(rooms_.size(), [&](Index i) {
      Room& room = rooms_[i];
      const auto open = [&] {
        room.part.emplace(Part(File{label_of(room.found), read_plain(room.found.source), room_segment}));
      };
      level_.single_room ? read_whole(open) : room.attempt(open);
    });
  }

  void choose_layer() {
    std::set<std::size_t> layers{0};
    const auto offer = [&](const std::optional<Part>& part) {
      for (std::size_t layer = 0; part && layer < part->layers.size(); ++layer) {
        if (part->layers.has(layer)) {
          layers.insert(layer);
        }
      }
    };
    offer(scene_);
    for (const Room& room : rooms_) {
      offer(room.part);
    }
    if (game_ == Game::ocarina && layers.contains(2)) {
      layers.insert(3);
    }
    auto names = layers | std::views::transform([&](std::size_t layer) { return layer_name(game_, layer); }) |
                 std::ranges::to<std::vector>();
    layer_ = *std::next(layers.begin(), static_cast<std::ptrdiff_t>(context_.choose_variant(std::move(names))));

    model_.extras = level_.facts;
    if (scene_) {
      model_.extras.emplace_back("game", game_ == Game::majora ? "Majora's Mask" : "Ocarina of Time");
    }
    model_.extras.emplace_back("variant", layer_name(game_, layer_));
    for (const auto& [name, value] : model_.extras) {
      context_.outline.set(name, value);
    }
  }

  void read_scene() {
    if (!scene_) {
      return;
    }
    Diagnostics& diagnostics = scene_diagnostics_;
    const File& file = scene_->file;
    const Commands& commands = scene_->layers.header_for(layer_, game_);
    scene_->header = read_header(file, commands, game_, diagnostics, scene_outline_);
    model_.extras.append_range(std::views::as_rvalue(scene_->header.settings));
    read_optional(diagnostics, "header command 03: collision", [&] {
      collision_ = read_collision(file, header().collision, diagnostics, scene_outline_.child("collision"));
    });
    read_optional(diagnostics, "header command 13: exits", [&] {
      if (Array exits = read_exits(file, header().exits, collision_); !exits.empty()) {
        show(scene_outline_, "exits", model_.extras.emplace_back("exits", std::move(exits)).second);
      }
    });
    read_optional(diagnostics, "header command 0D: paths", [&] {
      paths_ = read_paths(file, header().paths, scene_->layers.next_start(header().paths), collision_, diagnostics);
    });
    scene_outline_.set("paths", paths_.size());
    stage(commands);
    for (const Command& command : header().overruns) {
      if (command.tag == Tag::light_settings) {
        fail_if_scene_is_cut(command, "its light settings");
      }
    }
  }

  void stage(const Commands& commands) {
    if (const std::optional<AnimationList> list = find_animations(scene_->file, commands, game_)) {
      const std::size_t before = count_overruns();
      read_optional(scene_diagnostics_, command_name(list->command.tag) + ": animated materials", [&] {
        apply_animated_materials(staging_, scene_->file, *list, scene_diagnostics_,
                                 scene_outline_.child("animated_materials"));
      });
      if (count_overruns() > before) {
        fail_if_scene_is_cut(list->command, "its animated materials");
      }
      staged_by_ = "colour and texture animations";
    } else if (game_ == Game::ocarina) {
      const Occasion occasion{layer_};
      apply_draw_config(staging_, level_.draw_config, occasion);
      staging_.scrolls = retail_scrolls(level_.draw_config, occasion.adult());
      scene_outline_.set("draw_config", level_.draw_config);
      staged_by_ = fmt::format("draw config {}", level_.draw_config);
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
    fail(Code::truncated, "{}{}{}: the file is cut short", level_.scene_name, level_.scene_name.empty() ? "" : ": ",
         evidence);
  }

  void read_room(Room& room) const {
    if (!room.part) {
      return;
    }
    Part& part = *room.part;
    part.header = read_header(part.file, part.layers.header_for(layer_, game_), game_, room.diagnostics, room.outline);
    if (part.header.mesh == 0) {
      fail(Code::malformed, "offset 0x0: expected a room, but the header has no mesh (command 0A)");
    }
    room.shape = read_room_shape(part.file, part.header.mesh, room.diagnostics, room.outline.child("mesh"));
    for (const Command& command : part.header.overruns) {
      if (part.file.reaches(command.word) || part.header.overruns.size() > 1) {
        fail(Code::truncated, "the data ends at {:#x}, before the end of the list of {}", part.file.blob.size(),
             command_name(command.tag));
      }
    }
  }

  /// Both scenes that have one are a single room.
  void find_night_list() {
    if (!rooms_.empty() && rooms_.front().part) {
      bind_night_list(staging_, rooms_.front().part->file);
    }
  }

  /// Where they lie can only be told from what else the rooms load, which takes a run of its own.
  void find_timed_textures() {
    if (staging_.timed_textures.empty()) {
      return;
    }
    Painter trial = make_painter();
    trial.draw(rooms_, false);
    bind_timed_textures(staging_, trial.accesses(), scene_->file, level_.code.bytes());
  }

  void add_rooms() {
    const std::optional<n64::Lighting> lights = lighting_of(header(), at_night());
    const std::optional<n64::Lighting> lighting = context_.options.bake_lighting ? lights : std::nullopt;
    Painter painter = make_painter();
    painter.draw(rooms_, true);
    if (const std::optional<Error> fault = painter.scene_fault()) {
      fail_as_cut(fault->what());
    }
    n64::MaterialLibrary materials(model_, painter.textures(), painter.traits(), staging_.scrolls,
                                   lighting.has_value());
    std::vector<Unshaded> unshaded;
    for (Room& room : rooms_) {
      if (room.part && !room.fault) {
        const Index node = add_room_node(room);
        room.attempt([&] { model_.nodes[node].mesh = add_mesh(room, materials, unshaded); });
      }
      report(room);
    }
    mark_options(unshaded, lights.has_value());
    shade(unshaded, lighting);
    painter.report_gaps(context_.diagnostics);
    if (painter.used_staging()) {
      warn_unconfirmed(context_.diagnostics, staged_by_);
    }
    model_.source_images = painter.textures().images();
  }

  /// A fault is all that is said of a room. If no room is left, there is no model either.
  void report(const Room& room) {
    if (!room.fault) {
      return context_.diagnostics.merge(room.diagnostics, room.found.name);
    }
    const std::string text =
        fmt::format("{}{}{}", room.found.name, room.found.name.empty() ? "" : ": ", room.fault->what());
    if (&room == &rooms_.back() &&
        std::ranges::all_of(rooms_, [](const Room& other) { return other.fault.has_value(); })) {
      throw Error(room.fault->code(), text);
    }
    context_.diagnostics.error(room.fault->code(), text);
  }

  void mark_options(const std::vector<Unshaded>& all, bool has_lights) {
    for (const Unshaded& one : all) {
      if (has_lights && one.batch.surface.lit && one.look.shades_color) {
        context_.diagnostics.mark_applied("--no-baked-light");
      }
      if (one.batch.surface.decal) {
        context_.diagnostics.mark_applied("--no-decal-lift");
      }
    }
  }

  /// Its primitives stay empty until shade().
  Index add_mesh(Room& room, n64::MaterialLibrary& materials, std::vector<Unshaded>& unshaded) {
    std::vector<Unshaded> own;
    for (n64::Batch& batch : room.batches) {
      own.push_back({batch, materials.look_of(batch.surface), model_.meshes.size(), own.size()});
    }
    unshaded.append_range(own);
    return model_.add(Mesh{room.part->file.label, std::vector<Primitive>(own.size())});
  }

  void shade(const std::vector<Unshaded>& all, const std::optional<n64::Lighting>& lighting) {
    const n64::Placement placement{metres_per_unit, context_.options.lift_decals ? decal_lift : 0};
    parallel_in_batches(
        all.size(), vertices_worth_a_thread / 4, [&](Index i) { return all[i].batch.vertices.size(); },
        [&](Index i) {
          const auto& [batch, look, mesh, part] = all[i];
          model_.meshes[mesh].primitives[part] = n64::primitive_of(std::move(batch), look, lighting, placement);
        });
  }

  Index add_room_node(Room& room) {
    Header& own = room.part->header;
    const std::string& name = room.part->file.label;
    const Index node = model_.add(Node{.name = name, .parent = root, .extras = std::move(own.settings)});
    std::vector<Node> actors;
    for (const Actor& actor : own.actors) {
      actors.push_back(node_of(actor, fmt::format("{}.{}", room.found.number, actors.size())));
    }
    add_group(model_, node, name + "_actors", std::move(actors));
    for (const Background& background : room.shape.backgrounds) {
      add_background(background, node);
    }
    return node;
  }

  void add_background(const Background& background, Index room) {
    const Image& image = backgrounds_.emplace_back(background.image);
    std::vector<FixedCamera> cameras;
    if (scene_) {
      read_optional(scene_diagnostics_, "header command 03: cameras",
                    [&] { cameras = read_cameras(scene_->file, header(), collision_, background.camera.value_or(0)); });
    }
    if (const FixedCamera* camera = camera_for(background, cameras)) {
      Node node = node_of(*camera, static_cast<float>(image.width) / static_cast<float>(image.height));
      node.parent = room;
      node.extras.emplace_back("background", image.name);
      model_.add(std::move(node));
    }
  }

  void add_markers() {
    const auto is_here = [&](std::size_t room) { return !level_.single_room || room == level_.rooms.front().number; };
    std::vector<Node> spawns;
    for (const auto& [i, spawn] : std::views::enumerate(header().spawns)) {
      if (is_here(spawn.room.value_or(0))) {
        spawns.push_back(node_of(spawn.actor, ""));
        spawns.back().name = fmt::format("spawn_{}", i);
        spawns.back().spawn = true;
      }
    }
    add_group(model_, root, "spawns", std::move(spawns));
    std::vector<Node> transitions;
    for (const auto& [i, transition] : std::views::enumerate(header().transitions)) {
      if (std::ranges::any_of(transition.rooms, is_here)) {
        transitions.push_back(node_of(transition.actor, std::to_string(i)));
      }
    }
    add_group(model_, root, "transitions", std::move(transitions));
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
  Context& context_;
  Game game_ = Game::ocarina;
  std::size_t layer_ = 0;
  std::optional<Part> scene_;
  Header no_header_;
  Outline scene_outline_;
  /// Held back until the scene has proved whole.
  Diagnostics scene_diagnostics_;
  std::vector<Room> rooms_;
  Collision collision_;
  std::vector<Path> paths_;
  Staging staging_ = default_staging();
  /// For a message.
  std::string staged_by_;
  Scene model_;
  std::vector<Image> backgrounds_;
};

}  // namespace

Asset build_level(const Level& level, Context& context) { return LevelBuilder(level, context).build(); }

}  // namespace ripkit::zelda
