#include "zelda/scene/actors.hpp"

#include <glm/gtc/quaternion.hpp>
#include <ranges>
#include <set>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "model/unconfirmed.hpp"
#include "zelda/files/names.hpp"
#include "zelda/files/overlay.hpp"
#include "zelda/files/yaz0.hpp"
#include "zelda/scene/actor_figure.hpp"
#include "zelda/scene/nodes.hpp"

namespace ripkit::zelda {
namespace {

std::vector<const ActorModel*> models_for(const Actor& actor, const ActorSetting& setting) {
  std::vector<const ActorModel*> models;
  for (const ActorModel& model : models_of_actor(actor.id)) {
    if (model.kind != ActorModel::Kind::none && model.applies(actor.parameters, setting)) {
      models.push_back(&model);
    }
  }
  return models;
}

std::uint64_t count_drops(std::span<const PlacedActor> actors, const ActorSetting& setting) {
  std::uint64_t drops = 0;
  for (const PlacedActor& placed : actors) {
    for (const ActorModel* model : models_for(placed.actor, setting)) {
      drops += model->drops_to_floor ? model->copies.size() : 0;
    }
  }
  return drops;
}

/// The highest floor that is not above `from`.
std::optional<float> floor_below(glm::vec3 from, const Collision& collision) {
  constexpr float least_upward = 0.5F;
  constexpr std::uint32_t ignored_by_actors = 2;
  const auto area = [&](glm::vec3 a, glm::vec3 b) { return face_normal(from, a, b).y; };
  std::optional<float> highest;
  for (const Polygon& polygon : collision.polygons) {
    const auto& [a, b, c] = polygon.corners;
    const glm::vec3 areas(area(b, c), area(c, a), area(a, b));
    const float whole = areas.x + areas.y + areas.z;
    if (whole == 0 || std::min({areas.x / whole, areas.y / whole, areas.z / whole}) < 0 ||
        unit_or(polygon.normal, {}).y <= least_upward || (polygon.flags & ignored_by_actors) != 0) {
      continue;
    }
    const float height = glm::dot(areas, glm::vec3(a.y, b.y, c.y)) / whole;
    if (height <= from.y) {
      highest = std::max(height, highest.value_or(height));
    }
  }
  return highest;
}

/// "a (3), b (1)": the largest few.
std::string list_largest(const std::map<unsigned, std::size_t>& actors_by_object) {
  constexpr std::size_t most_named = 5;
  std::vector<std::pair<unsigned, std::size_t>> sorted(std::from_range, actors_by_object);
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
  std::vector<std::string> items;
  for (const auto& [id, count] : sorted | std::views::take(most_named)) {
    items.push_back(fmt::format("{}.zobj ({})", object_label(Game::ocarina, id), count));
  }
  return join(items) + (sorted.size() > most_named ? fmt::format(" and {} more", sorted.size() - most_named) : "");
}

class Furnisher {
 public:
  Furnisher(Scene& scene, const ActorStage& stage, const BuildContext& context, bool finds_floors)
      : scene_(scene),
        stage_(stage),
        context_(context),
        finds_floors_(finds_floors),
        shelf_(stage.objects, context.diagnostics),
        lighting_(context.options.zelda.bake_lighting ? stage.lights : std::nullopt),
        materials_(scene, textures_, {}, lighting_.has_value(), limits::oot_materials),
        overlays_(stage.objects.rom ? find_actor_overlays(*stage.objects.rom) : std::map<unsigned, RomFile>()) {}

  void furnish(const PlacedActor& placed) {
    std::set<unsigned> missing;
    bool drawn = false;
    for (const ActorModel* model : models_for(placed.actor, stage_.setting)) {
      std::vector<unsigned> lacking = objects_of(*model);
      std::erase_if(lacking, [&](unsigned id) { return shelf_.find(id) != nullptr; });
      missing.insert_range(lacking);
      if (const std::optional<Index> mesh = lacking.empty() ? mesh_for(*model, placed.actor.id) : std::nullopt) {
        place(placed, *model, *mesh);
        drawn = true;
      }
    }
    drawn_ += drawn ? 1 : 0;
    for (const unsigned id : missing) {
      ++actors_by_missing_object_[id];
    }
  }

  void finish(std::size_t actor_count) && {
    Diagnostics& diagnostics = context_.diagnostics;
    scene_.source_images.append_range(textures_.images());
    context_.outline.set("actors drawn", drawn_);
    const std::string tally = fmt::format("drew {} of {}", drawn_, counted(actor_count, "actor"));
    if (actors_by_missing_object_.empty()) {
      diagnostics.note(Code::left_out, tally);
    } else {
      diagnostics.warn(Code::missing_companion,
                       fmt::format("{}; these objects would add the most: {}; looked in {}", tally,
                                   list_largest(actors_by_missing_object_), stage_.objects.places()));
    }
    if (!mismatches_.empty()) {
      diagnostics.warn(Code::bad_companion,
                       fmt::format("actors whose objects are not the retail ones stay empty: {}",
                                   join({std::from_range, std::views::values(mismatches_)}, "; ")));
    }
    if (drawn_ > 0) {
      warn_unconfirmed(diagnostics, "most of the table of actors' models");
    }
  }

 private:
  /// All actors that draw a model share its mesh.
  std::optional<Index> mesh_for(const ActorModel& model, unsigned actor) {
    const auto [found, is_new] = meshes_.try_emplace(&model);
    if (!is_new) {
      return found->second;
    }
    const auto figure = attempt([&] {
      Figure checked = figure_of(model, shelf_);
      check_against_code(model, actor);
      return checked;
    });
    if (figure) {
      try_piece(model.symbol, context_.diagnostics, [&] { found->second = add_mesh(model, *figure); });
    } else {
      mismatches_.try_emplace(model.object, figure.error().what());
    }
    return found->second;
  }

  /// A mod's object may have some list at the retail offset by luck. Its actor's code would not name that.
  void check_against_code(const ActorModel& model, unsigned actor) {
    const std::string_view name = actor_name(Game::ocarina, actor);
    const auto overlay = overlays_.find(actor);
    // The game's main code may draw from the keeps for an actor, and the code of doors does not always name their
    // lists.
    if (model.kind != ActorModel::Kind::list || fixed_segment_of(model.address.object) || name.starts_with("Door_") ||
        overlay == overlays_.end()) {
      return;
    }
    const Address address = shelf_.resolve(model.address);
    if (!mentions_address(read_plain(stage_.objects.rom->files.open(overlay->second)).bytes(), address)) {
      fail(Code::bad_companion, "the code of {} does not draw the list at {} of {}", name, hex(n64::offset_of(address)),
           object_label(Game::ocarina, model.address.object));
    }
  }

  std::optional<Index> add_mesh(const ActorModel& model, const Figure& figure) {
    const n64::DrawLimits own_limits{.commands = limits::oot_commands,
                                     .list_depth = limits::oot_list_depth,
                                     .materials = limits::oot_materials,
                                     .pixels = limits::oot_pixels / limits::oot_object_scenes};
    Diagnostics own;
    FigureDrawing drawing = draw_figure(figure, shelf_, own_limits, own);
    context_.diagnostics.merge(own, figure.object->file.label);
    const std::vector<Index> merged = textures_.merge(drawing.resources.textures);
    for (n64::Batch& batch : drawing.batches) {
      batch.renumber_textures(merged);
      // It cannot turn to the camera here, so it shows from both sides.
      batch.surface.double_sided |= model.faces_camera;
      if (batch.surface.lit && stage_.lights) {
        context_.diagnostics.mark_applied("--no-baked-light");
      }
    }
    const FigureFinish finish{materials_, lighting_, metres_per_unit, context_.options.lift_decals};
    Mesh mesh = mesh_of(std::string(model.symbol), drawing, finish, context_.diagnostics);
    return mesh.primitives.empty() ? std::nullopt : std::optional(scene_.add(std::move(mesh)));
  }

  /// Where one copy of a model stands in the level, in game units.
  Trs stand_of(const Actor& actor, const ActorModel& model, const ActorModel::Copy& copy) const {
    // Editors leave actors a little below the floor.
    constexpr glm::vec3 headroom(0, 30, 0);
    constexpr glm::vec3 headroom_of_copies(0, 200, 0);
    glm::vec3 angles = actor.rotation;
    for (int axis = 0; axis < 3; ++axis) {
      angles[axis] = model.angles[axis].value_or(angles[axis]);
    }
    glm::vec3 position =
        glm::vec3(actor.position) + turn_of({0, angles.y, 0}) * glm::vec3(copy.offset.x, 0, copy.offset.y);
    if (model.drops_to_floor && finds_floors_) {
      const glm::vec3 from = position + (copy.offset == glm::vec2(0) ? headroom : headroom_of_copies);
      position.y = floor_below(from, stage_.collision).value_or(position.y);
    }
    return {position + glm::vec3(0, model.lift, 0), turn_of(angles + glm::vec3(0, copy.yaw, 0))};
  }

  /// The actor's node takes the first mesh that stands just as it does. All others become its children.
  void place(const PlacedActor& placed, const ActorModel& model, Index mesh) {
    const Trs own{placed.actor.position, turn_of(placed.actor.rotation)};
    const glm::quat back = glm::conjugate(own.rotation);
    for (const ActorModel::Copy& copy : model.copies) {
      const Trs wanted = stand_of(placed.actor, model, copy);
      Node& node = scene_.nodes[placed.node];
      if (!node.mesh && !model.faces_camera && wanted.translation == own.translation &&
          wanted.rotation == own.rotation) {
        node.mesh = mesh;
        continue;
      }
      scene_.add(Node{
          .name = fmt::format("{}_{}", node.name, model.symbol),
          .parent = placed.node,
          .transform = Trs{back * (wanted.translation - own.translation) * metres_per_unit, back * wanted.rotation},
          .mesh = mesh,
          .extras = model.faces_camera ? Object{{"billboard", true}} : Object()});
    }
  }

  Scene& scene_;
  const ActorStage& stage_;
  const BuildContext& context_;
  bool finds_floors_;
  ObjectShelf shelf_;
  std::optional<n64::Lighting> lighting_;
  n64::TextureStore textures_{limits::oot_pixels};
  n64::MaterialLibrary materials_;
  std::map<unsigned, RomFile> overlays_;
  std::map<const ActorModel*, std::optional<Index>> meshes_;

  std::size_t drawn_ = 0;
  std::map<unsigned, std::size_t> actors_by_missing_object_;
  /// The first failed check of each object.
  std::map<unsigned, std::string> mismatches_;
};

}  // namespace

void add_actor_models(Scene& scene, std::span<const PlacedActor> actors, const ActorStage& stage,
                      const BuildContext& context) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(
      actors, [&](const PlacedActor& placed) { return !models_for(placed.actor, stage.setting).empty(); }));
  if (count == 0 || !context.wants(Layer::actors, "the models of " + counted(count, "actor"))) {
    return;
  }
  const bool finds_floors = try_piece("dropping actors onto the floor", context.diagnostics, [&] {
    check_limit(count_drops(actors, stage.setting) * stage.collision.polygons.size(), limits::oot_floor_tests, "tests");
  });
  Furnisher furnisher(scene, stage, context, finds_floors);
  for (const PlacedActor& placed : actors) {
    furnisher.furnish(placed);
  }
  std::move(furnisher).finish(actors.size());
}

}  // namespace ripkit::zelda
