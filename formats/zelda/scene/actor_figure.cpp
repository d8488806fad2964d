#include "zelda/scene/actor_figure.hpp"

#include <ranges>
#include <set>

namespace ripkit::zelda {
namespace {

const ObjectFile& required_object(ObjectShelf& shelf, unsigned id) {
  const ObjectFile* object = shelf.find(id);
  if (object == nullptr) {
    fail(Code::missing_companion, "{} was not found", object_label(Game::ocarina, id));
  }
  return *object;
}

/// An address of the table, in the release of the object that was found.
class CheckedAddress {
 public:
  CheckedAddress(const ObjectAddress& listed, ObjectShelf& shelf)
      : object_(required_object(shelf, listed.object)), address_(shelf.resolve(listed)) {}

  const ObjectFile& object() const { return object_; }

  Figure::Call list() const {
    require(object_.list_at(address_) != nullptr, "display list");
    return {&object_, address_};
  }

  const Skeleton& skeleton() const {
    const Skeleton* found = object_.skeleton_at(address_);
    require(found != nullptr, "skeleton");
    return *found;
  }

  Motion first_frame(std::size_t limb_count) const {
    const AnimationHeader* header = object_.animation_at(address_);
    require(header != nullptr && header->limb_count() == limb_count, "animation for its skeleton");
    return read_motion(object_.file, *header, 1);
  }

  n64::Location texture() const {
    require(object_.file.holds(address_), "texture");
    return object_.file.location().after(n64::offset_of(address_));
  }

 private:
  void require(bool is_there, std::string_view what) const {
    if (!is_there) {
      fail(Code::bad_companion, "{} has no {} at {}", object_.file.label, what, hex(n64::offset_of(address_)));
    }
  }

  const ObjectFile& object_;
  Address address_;
};

void give_skeleton(Figure& figure, const ActorModel& model, ObjectShelf& shelf) {
  const CheckedAddress header(model.address, shelf);
  const Skeleton& skeleton = header.skeleton();
  figure.skeleton = &skeleton;
  figure.skeleton_object = &header.object();
  figure.pose = first_pose(skeleton, CheckedAddress(model.animation, shelf).first_frame(skeleton.limbs.size()));
  for (const auto& [limb, list, adds] : model.limb_lists) {
    if (limb >= skeleton.limbs.size()) {
      fail(Code::bad_companion, "{} has no limb {}", header.object().file.label, limb);
    }
    figure.limb_lists.push_back({limb, CheckedAddress(list, shelf).list(), adds});
  }
}

}  // namespace

std::vector<unsigned> objects_of(const ActorModel& model) {
  std::set ids{model.object, model.address.object};
  if (model.kind == ActorModel::Kind::skeleton) {
    ids.insert(model.animation.object);
  }
  for (const ActorModel::LimbList& limb : model.limb_lists) {
    ids.insert(limb.list.object);
  }
  for (const ObjectAddress& texture : std::views::values(model.bound_segments)) {
    ids.insert(texture.object);
  }
  return {std::from_range, ids};
}

Figure figure_of(const ActorModel& model, ObjectShelf& shelf) {
  Figure figure{.object = &required_object(shelf, model.object), .matrix = model.matrix, .state = model.state};
  for (const auto& [segment, texture] : model.bound_segments) {
    figure.segments.at(segment) = CheckedAddress(texture, shelf).texture();
  }
  for (const auto& [segment, color] : model.color_segments) {
    figure.segment_lists.push_back(n64::assemble({n64::command(n64::Op::environment_color, color)}));
    figure.segments.at(segment) = {figure.segment_lists.back().bytes(), "color"};
  }
  if (model.kind == ActorModel::Kind::skeleton) {
    give_skeleton(figure, model, shelf);
    return figure;
  }
  for (const std::optional<ObjectAddress>& list : {model.first, std::optional(model.address), model.then}) {
    if (list) {
      figure.lists.push_back(CheckedAddress(*list, shelf).list());
    }
  }
  return figure;
}

}  // namespace ripkit::zelda
