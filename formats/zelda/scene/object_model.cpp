#include "zelda/scene/object_model.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/limits.hpp"
#include "zelda/scene/actor_figure.hpp"
#include "zelda/scene/object_motions.hpp"

namespace ripkit::zelda {
namespace {

struct Tunic {
  std::string_view name;
  std::uint32_t color;
};

constexpr std::array<Tunic, 3> tunics{{{"kokiri", 0x1E691BFF}, {"goron", 0x641400FF}, {"zora", 0x003C64FF}}};

/// What a skeleton and a loose list have in common.
class ObjectModel : public Document {
 public:
  ObjectModel(std::shared_ptr<const OpenedObject> object, std::string name)
      : object_(std::move(object)), name_(std::move(name)) {}

  void link(const LinkContext& context) override {
    // A model lies inside its object, so the object's neighbours are one step up.
    supply_ = {object_->rom, &context.companions, {"..", "../../shared"}};
  }

  std::vector<std::string> variants() const override {
    return object_->has_player ? std::ranges::to<std::vector<std::string>>(tunics | std::views::transform(&Tunic::name))
                               : std::vector<std::string>();
  }

 protected:
  const OpenedObject& object() const { return *object_; }
  const ObjectFile& content() const { return object_->content; }
  std::shared_ptr<const ObjectFile> shared_content() const { return {object_, &content()}; }
  const ObjectSupply& supply() const { return supply_; }
  const std::string& name() const { return name_; }

  /// With a player's face and tunic, and nothing to draw yet.
  Figure bare_figure(const BuildContext& context) const {
    constexpr unsigned mouth_segment = 9;
    constexpr std::size_t first_mouth = 0x4000;
    Figure figure{.object = &content()};
    if (object_->has_player) {
      figure.segments[eye_segment] = content().file.location();
      figure.segments[mouth_segment] = content().file.location().after(first_mouth);
      figure.state = {n64::command(n64::Op::environment_color, tunics.at(context.selection.variant.value_or(0)).color)};
    }
    return figure;
  }

  /// Adds the figure's mesh to `scene`, with its materials.
  Index add_mesh(Scene& scene, const Figure& figure, ObjectShelf& shelf, const BuildContext& context) const {
    const auto share_of = [&](std::uint64_t limit) {
      return std::min(limit, limit * limits::oot_object_scenes / object_->model_count);
    };
    const n64::DrawLimits share{
        .commands = share_of(limits::oot_commands + content().file.blob.size() * limits::oot_commands_per_byte),
        .list_depth = limits::oot_list_depth,
        .materials = limits::oot_materials,
        .pixels = share_of(limits::oot_pixels)};
    const Outline listing = context.outline.verbose() ? context.outline.child("commands") : Outline();
    FigureDrawing drawing = draw_figure(figure, shelf, share, context.diagnostics, listing);
    n64::MaterialLibrary materials(scene, drawing.resources.textures, {}, false, limits::oot_materials);
    const FigureFinish finish{materials, std::nullopt, metres_per_object_unit, context.options.lift_decals,
                              figure.skeleton != nullptr};
    scene.source_images = drawing.resources.textures.images(palette_scopes());
    return scene.add(mesh_of(name_, drawing, finish, context.diagnostics));
  }

 private:
  /// Any file may load the palettes of a keep, which has a segment of its own.
  std::vector<n64::PaletteScope> palette_scopes() const {
    const File& file = content().file;
    const auto records = [object = shared_content()] { return object->record_addresses(); };
    return {n64::PaletteScope{.file = file.source,
                              .segment = file.segment,
                              .is_complete = file.segment == object_segment,
                              .records = records}};
  }

  std::shared_ptr<const OpenedObject> object_;
  std::string name_;
  ObjectSupply supply_;
};

class ListModel final : public ObjectModel {
 public:
  ListModel(std::shared_ptr<const OpenedObject> object, const ObjectList& list, std::string name)
      : ObjectModel(std::move(object), std::move(name)), list_(list) {}

  Asset build(const BuildContext& context) const override {
    Figure figure = bare_figure(context);
    for (const ObjectList* list : {content().material_for(list_), &list_}) {
      if (list != nullptr) {
        figure.lists.push_back({&content(), content().address_of(list->start)});
      }
    }
    ObjectShelf shelf(supply(), context.diagnostics);
    Scene scene;
    const Index mesh = add_mesh(scene, figure, shelf, context);
    scene.add(Node{.name = name(), .mesh = mesh});
    return {.scene = std::move(scene)};
  }

 private:
  const ObjectList& list_;
};

class SkeletonModel final : public ObjectModel {
 public:
  SkeletonModel(std::shared_ptr<const OpenedObject> object, const Skeleton& skeleton, std::string name)
      : ObjectModel(std::move(object), std::move(name)), skeleton_(skeleton) {}

  std::size_t lod_count(std::size_t /*variant*/) const override {
    return std::ranges::any_of(skeleton_.limbs, [](const Limb& limb) { return limb.lists[0] != limb.lists[1]; }) ? 2
                                                                                                                 : 0;
  }

  Asset build(const BuildContext& context) const override {
    ObjectShelf shelf(supply(), context.diagnostics);
    MotionCollector collector(skeleton_, limits::animation_keys / content().skeletons.size());
    collector.add_object(content(), "animation");
    std::optional<Figure> as_actor = actor_figure(shelf, collector);
    const bool stands = is_player(skeleton_) && collector.motions().empty();
    Figure figure = as_actor ? std::move(*as_actor) : bare_figure(context);
    add_other_motions(collector, shelf, context);
    figure.skeleton = &skeleton_;
    figure.skeleton_object = &content();
    figure.lod = context.selection.lod.value_or(0);
    if (figure.lod > 0) {
      warn_unconfirmed(context.diagnostics, "the far lists of a skeleton");
    }
    if (figure.pose.empty()) {
      figure.pose = stands ? first_pose(skeleton_, standing_motion()) : fallback_pose(collector, context.diagnostics);
    }

    Scene scene;
    const Index mesh = add_mesh(scene, figure, shelf, context);
    if (stands) {
      figure.pose.front().translation.y += stand_on_ground(scene.meshes[mesh]) / metres_per_object_unit;
    }
    const Index top = scene.add(Node{.name = content().file.label, .extras = facts()});
    Skin skin = add_joints(scene, top, skeleton_, figure.pose);
    skin.name = name();
    UniqueNames names;
    for (const auto& [motion_name, motion, at_adult_height] : collector.motions()) {
      const float root_scale = at_adult_height && is_child() ? child_height : 1;
      scene.animations.push_back(animation_of(names.claim(motion_name), motion, skin, root_scale));
    }
    scene.add(Node{.name = name(), .mesh = mesh, .skin = scene.add(std::move(skin))});
    return {.scene = std::move(scene)};
  }

 private:
  static constexpr float child_height = 0.64F;

  bool is_child() const { return content().player.is_child || content().file.label.contains("link_child"); }

  Object facts() const {
    const std::optional<std::size_t> in_use = content().player.skeleton;
    const bool is_leftover = in_use && content().skeleton_at(content().address_of(*in_use)) != nullptr &&
                             !std::ranges::contains(skeleton_.headers, *in_use);
    return is_leftover ? Object{{"leftover", true}} : Object();
  }

  /// With the pose, colours and eyes that a retail actor gives this skeleton, if the object has them all.
  std::optional<Figure> actor_figure(ObjectShelf& shelf, MotionCollector& collector) const {
    for (const ActorModel* row : rows_for(object(), skeleton_)) {
      shelf.put(row->address.object, shared_content());
      std::expected<Figure, Error> figure = attempt([&] { return figure_of(*row, shelf); });
      if (!figure || figure->skeleton != &skeleton_) {
        shelf.forget(row->address.object);
        continue;
      }
      if (row->animation.object != row->address.object) {
        const ObjectFile& other = *shelf.find(row->animation.object);
        collector.add_object(other, other.file.label);
      }
      figure->matrix = glm::mat4(1);
      // Chests and doors have no lists but those that their code draws.
      if (skeleton_.has_geometry()) {
        figure->limb_lists.clear();
      }
      return std::move(*figure);
    }
    return std::nullopt;
  }

  void add_other_motions(MotionCollector& collector, ObjectShelf& shelf, const BuildContext& context) const {
    const bool is_link = object().rom && is_player(skeleton_) && content().file.label.starts_with("object_link_");
    if (const ObjectFile* keep = is_link ? shelf.find(common_keep_id) : nullptr) {
      try_piece("the file of Link's animations", context.diagnostics,
                [&] { collector.add_link(*object().rom, *keep); });
    }
    for (const Source& file : context.options.zelda.animations) {
      try_piece(fmt::format("--animation {}", file.name()), context.diagnostics,
                [&] { collector.add_file(file, context.diagnostics); });
    }
  }

  LimbPoses fallback_pose(const MotionCollector& collector, Diagnostics& diagnostics) const {
    if (!collector.motions().empty()) {
      return first_pose(skeleton_, collector.motions().front().motion);
    }
    if (skeleton_.limbs.size() > 1) {
      diagnostics.note(Code::default_used,
                       fmt::format("no animation has its {} limbs, so they are not turned and may lie folded up "
                                   "(--animation FILE adds those of another object)",
                                   skeleton_.limbs.size()));
    }
    return rest_pose(skeleton_);
  }

  /// Moves the mesh until its lowest vertex is at 0, and says how far up that was.
  static float stand_on_ground(Mesh& mesh) {
    Box box;
    for (const Primitive& primitive : mesh.primitives) {
      std::ranges::for_each(primitive.positions, [&](glm::vec3 position) { box.add(position); });
    }
    const float lift = box.empty() ? 0 : -box.min.y;
    for (Primitive& primitive : mesh.primitives) {
      std::ranges::for_each(primitive.positions, [&](glm::vec3& position) { position.y += lift; });
    }
    return lift;
  }

  const Skeleton& skeleton_;
};

}  // namespace

std::vector<const ActorModel*> rows_for(const OpenedObject& object, const Skeleton& skeleton) {
  const ObjectFile& content = object.content;
  const auto is_about_it = [&](const ActorModel* row) {
    const auto in_either = [](const ObjectAddress& address, const auto& test) {
      return std::ranges::any_of(address.by_release, test);
    };
    if (row->kind != ActorModel::Kind::skeleton || row->object != row->address.object ||
        !in_either(row->address, [&](Address address) { return content.is_header_of(skeleton, address); })) {
      return false;
    }
    // Many objects have a skeleton at the same offset. It takes the animation too, or else the name, to tell which.
    return row->animation.object == row->object
               ? in_either(row->animation, [&](Address address) { return content.animation_at(address) != nullptr; })
               : equal_ignoring_case(content.file.label, object_label(Game::ocarina, row->object));
  };
  if (object.rom && object.rom->tables.game != Game::ocarina) {
    return {};
  }
  return {std::from_range, all_actor_models() | std::views::filter(is_about_it)};
}

std::unique_ptr<Document> skeleton_document(std::shared_ptr<const OpenedObject> object, const Skeleton& skeleton,
                                            std::string name) {
  return std::make_unique<SkeletonModel>(std::move(object), skeleton, std::move(name));
}

std::unique_ptr<Document> list_document(std::shared_ptr<const OpenedObject> object, const ObjectList& list,
                                        std::string name) {
  return std::make_unique<ListModel>(std::move(object), list, std::move(name));
}

}  // namespace ripkit::zelda
