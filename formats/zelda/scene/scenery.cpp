#include "zelda/scene/scenery.hpp"

#include <ranges>
#include <utility>

#include "model/unconfirmed.hpp"
#include "model/view_hints.hpp"
#include "zelda/scene/backdrops.hpp"
#include "zelda/scene/nodes.hpp"

namespace ripkit::zelda {
namespace {

namespace camera_setting {
constexpr std::uint32_t shop_shelves = 0x17;
constexpr std::uint32_t fixed_view = 0x19;
constexpr std::uint32_t pivot = 0x1A;
}  // namespace camera_setting

bool is_solid(const n64::Batch& batch) { return batch.surface.alpha != n64::Surface::Alpha::blend; }

/// The game draws these for their depth alone, and paints over them. A tile whose texture is missing still counts.
bool is_mask(const n64::Batch& batch) { return is_solid(batch) && !batch.surface.tiles[0] && !batch.surface.tiles[1]; }

bool hides_sky(const Room& room) {
  const std::optional<Command> switches = find_command(room.header.commands, Tag::sky_switches);
  return room.fault || (switches && switches->byte(4) != 0);
}

std::span<const Background> backgrounds_of(const Room& room) {
  return room.fault ? std::span<const Background>() : room.shape.backgrounds;
}

const FixedCamera* camera_for(const Background& background, const std::vector<FixedCamera>& cameras) {
  const auto found = std::ranges::find_if(cameras, [&](const FixedCamera& camera) {
    const std::size_t shown = camera.background >= 0 ? static_cast<std::size_t>(camera.background) : camera.index;
    return background.camera ? shown == *background.camera || camera.index == *background.camera
                             : camera.setting == camera_setting::fixed_view;
  });
  return found != cameras.end() ? &*found : background.camera || cameras.empty() ? nullptr : &cameras.front();
}

/// The game shows a panorama under any camera but that of a background.
const FixedCamera* camera_for_panorama(const std::vector<FixedCamera>& cameras) {
  auto found = std::ranges::find_if(cameras, [](const FixedCamera& camera) {
    return camera.setting == camera_setting::pivot || camera.setting == camera_setting::shop_shelves;
  });
  if (found == cameras.end()) {
    found = std::ranges::find_if(
        cameras, [](const FixedCamera& camera) { return camera.setting != camera_setting::fixed_view; });
  }
  return found != cameras.end() ? &*found : nullptr;
}

glm::vec3 centre_of(const Box& box) { return box.empty() ? glm::vec3(0) : (box.min + box.max) / 2.F; }

/// It looks along -Z, with the game's usual field of view.
Node stand_in_camera(std::string_view subject, glm::vec3 position, float aspect) {
  return {.name = fmt::format("camera_for_{}", subject),
          .transform = Trs{position},
          .camera = Camera{glm::radians(60.F), aspect}};
}

/// Near enough for the box to fill most of the view.
glm::vec3 in_front_of(const Box& box) {
  const glm::vec3 size = box.empty() ? glm::vec3(0) : box.max - box.min;
  return centre_of(box) + glm::vec3(0, 0, size.z / 2 + std::max(size.x, size.y));
}

void add_to_box(Box& box, const Scene& model, const Node& node) {
  const glm::mat4 matrix = local_matrix(node);
  for (const Primitive& primitive : model.meshes[*node.mesh].primitives) {
    for (const glm::vec3 position : primitive.positions) {
      box.add(matrix * glm::vec4(position, 1));
    }
  }
}

}  // namespace

void Scenery::prepare(std::span<Room> rooms, bool night) {
  read_sky(rooms, night);
  if (!sky_ && std::ranges::all_of(rooms, [](const Room& room) { return backgrounds_of(room).empty(); })) {
    return;
  }
  for (const Room& room : rooms) {
    for (const n64::Batch& batch : room.batches) {
      for (const n64::Vertex& vertex : batch.vertices) {
        geometry_.add(glm::vec3(vertex.position) * metres_per_unit);
      }
    }
  }
  // Actors stand on the collision, which may reach further.
  foreground_ = geometry_;
  for (const Polygon& polygon : collision_.polygons) {
    std::ranges::for_each(polygon.corners, [&](glm::vec3 corner) { foreground_.add(corner * metres_per_unit); });
  }
  take_masks(rooms);
  const auto has_solids = [](const Room& room) {
    return !room.masks.empty() || std::ranges::any_of(room.batches, is_solid);
  };
  needs_camera_ = std::ranges::none_of(rooms, has_solids) && !context_.options.layers.contains(Layer::collision);
}

void Scenery::read_sky(std::span<const Room> rooms, bool night) {
  const std::optional<Command> command = find_command(header_.commands, Tag::skybox);
  if (!command) {
    return;
  }
  const Skybox skybox(*command, level_.game);
  const bool hidden = !rooms.empty() && std::ranges::all_of(rooms, hides_sky);
  if (level_.game == Game::majora) {
    if (skybox.id != 0 && !hidden && context_.options.layers.contains(Layer::sky)) {
      context_.diagnostics.warn(Code::unsupported, "the sky is left out: ripkit does not read those of Majora's Mask");
    }
    return;
  }
  const std::optional<SkySlot> slot = sky_slot_of(skybox, night);
  if (!slot || (hidden && !slot->is_panorama())) {
    return;
  }
  const bool shows_masks = std::ranges::any_of(rooms, [](const Room& room) {
    return backgrounds_of(room).empty() && std::ranges::any_of(room.batches, is_mask);
  });
  const std::string_view panorama =
      shows_masks ? "the panorama that the game paints over the plain blocks, which only hide the player behind it"
                  : "the panorama";
  if (context_.wants(Layer::sky, slot->is_panorama() ? panorama : "the sky")) {
    sky_faces_ = level_.skies.faces_of(*slot, context_.diagnostics);
    sky_ = sky_faces_.empty() ? std::nullopt : slot;
  }
}

void Scenery::take_masks(std::span<Room> rooms) {
  for (Room& room : rooms) {
    if (!has_panorama() && backgrounds_of(room).empty()) {
      continue;
    }
    const auto masks = std::ranges::stable_partition(room.batches, std::not_fn(is_mask));
    if (!masks.empty() &&
        context_.wants(Layer::hidden, "the plain shapes that hide the player behind painted things")) {
      room.masks.assign_range(std::views::as_rvalue(masks));
    }
    room.batches.erase(masks.begin(), masks.end());
  }
}

std::vector<Image> Scenery::add_to(Scene& model, Index level_root, std::span<const Room> rooms,
                                   Diagnostics& scene_diagnostics) {
  const std::vector<FixedCamera> cameras = cameras_for(rooms, scene_diagnostics);
  const Index first_node = model.nodes.size();
  std::vector<Image> pictures;
  for (const Room& room : rooms) {
    for (const Background& background : backgrounds_of(room)) {
      add_background(model, room, background, cameras);
      pictures.push_back(background.image);
    }
  }
  if (sky_) {
    for (const Node& node : model.nodes | std::views::drop(first_node)) {
      if (node.mesh) {
        add_to_box(foreground_, model, node);
      }
    }
    add_sky(model, level_root, cameras);
  }
  return pictures;
}

std::vector<FixedCamera> Scenery::cameras_for(std::span<const Room> rooms, Diagnostics& scene_diagnostics) const {
  std::optional<std::size_t> last;
  if (has_panorama()) {
    // In shops and houses, the game switches to camera 1 with nothing in the scene to name it.
    constexpr std::array<std::uint8_t, 2> switching_types{0x10, 0x20};
    const std::optional<Command> world = find_command(header_.commands, Tag::world);
    last = world && std::ranges::contains(switching_types, world->count) ? 1 : 0;
  }
  for (const Background& background : rooms | std::views::transform(backgrounds_of) | std::views::join) {
    last = std::max(last.value_or(0), background.camera.value_or(0));
  }
  std::vector<FixedCamera> cameras;
  if (level_.scene && last) {
    try_piece("header command 03: the list of cameras", scene_diagnostics,
              [&] { cameras = read_cameras(level_.scene->file, header_, collision_, *last); });
  }
  return cameras;
}

void Scenery::add_camera(Scene& model, Node camera) {
  if (!std::exchange(has_camera_, true) && needs_camera_) {
    add_hint(camera, default_view_hint);
  }
  model.add(std::move(camera));
}

void Scenery::add_background(Scene& model, const Room& room, const Background& background,
                             const std::vector<FixedCamera>& cameras) {
  const Image& picture = background.image;
  const float aspect = static_cast<float>(picture.width) / static_cast<float>(picture.height);
  const FixedCamera* own = camera_for(background, cameras);
  if (own == nullptr) {
    context_.diagnostics.note(Code::default_used,
                              fmt::format("{} has no camera, so it stands behind the room, facing +Z", picture.name));
  }
  Node camera = own != nullptr ? node_of(*own, aspect) : stand_in_camera(picture.name, in_front_of(geometry_), aspect);
  camera.parent = room.node;
  camera.extras.emplace_back("background", picture.name);
  Node quad = background_node(model, picture, camera, foreground_);
  // Where views overlap, one picture must cover another. The first, which previews show, is kept clear.
  if (!has_camera_) {
    foreground_.add(std::get<Trs>(camera.transform).translation);
    add_to_box(foreground_, model, quad);
  }
  add_camera(model, std::move(camera));
  model.add(std::move(quad));
}

void Scenery::add_sky(Scene& model, Index level_root, const std::vector<FixedCamera>& cameras) {
  glm::vec3 centre = centre_of(geometry_);
  if (has_panorama()) {
    warn_unconfirmed(context_.diagnostics, "how ripkit reads panoramas");
    const FixedCamera* own = camera_for_panorama(cameras);
    if (own == nullptr) {
      context_.diagnostics.note(Code::default_used, "the panorama has no camera, so it is centred on the rooms");
    }
    constexpr float aspect = 4.F / 3;
    Node camera = own != nullptr ? node_of(*own, aspect) : stand_in_camera("panorama", centre, aspect);
    camera.parent = level_root;
    centre = std::get<Trs>(camera.transform).translation;
    add_camera(model, std::move(camera));
  }
  Node sky = sky_node(model, *sky_, sky_faces_, centre, foreground_);
  sky.parent = level_root;
  model.add(std::move(sky));
  model.source_images.append_range(sky_faces_);
}

}  // namespace ripkit::zelda
