#include "builders/zelda/object_files.hpp"

#include <cmath>

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"

namespace ripkit::build::zelda {
namespace {

std::size_t next_offset(const LevelFile& object) { return object.next() & 0xFFFFFFU; }

/// The first limb from `start` on that has this parent.
std::size_t link_to(const std::vector<LimbPlan>& limbs, std::size_t start, int parent) {
  const auto found = std::ranges::find(limbs.begin() + static_cast<int>(start), limbs.end(), parent, &LimbPlan::parent);
  return found != limbs.end() ? found - limbs.begin() : 0xFF;
}

Primitive egg(glm::vec3 radii, glm::vec3 centre = glm::vec3(0)) {
  const Primitive ball = surface(12, 8, [](float u, float v) {
    const float around = 2 * pi * (u - 0.5F);
    return glm::vec3(std::sin(around) * std::sin(pi * v), std::cos(pi * v), std::cos(around) * std::sin(pi * v));
  });
  return transformed(ball, {.translation = centre, .scale = radii});
}

/// One period over `frames`, in degrees.
std::vector<int> swing(int frames, float middle, float reach, float phase = 0) {
  std::vector<int> angles(frames);
  for (int frame = 0; frame < frames; ++frame) {
    const float wave = std::sin(2 * pi * (static_cast<float>(frame) / static_cast<float>(frames - 1) + phase));
    angles[frame] = static_cast<int>(std::lround((middle + reach * wave) * 65536 / 360));
  }
  return angles;
}

void add_penguin_animations(LevelFile& object) {
  const auto about = [](int axis, std::vector<int> angles) {
    AxisKeys keys = no_keys;
    keys.at(axis) = std::move(angles);
    return keys;
  };
  const AxisKeys upright = about(1, {1900});
  add_animation(object, 21,
                {upright, about(2, swing(21, 0, 9)), about(2, swing(21, 0, -6)), about(2, swing(21, 25, 12)),
                 about(2, swing(21, -25, 12)), about(0, swing(21, -8, 14)), about(0, swing(21, -8, 14, 0.5F))});
  add_animation(object, 13,
                {upright, about(2, {-900}), about(1, swing(13, 10, 8)), about(2, swing(13, 130, 25)), about(2, {-3000}),
                 no_keys, no_keys});
}

Buffer skinned_seed() {
  LevelFile object(6);
  const Address vertices = object.add(halves({0, 0, 0, 0x7F, 0xFF, 1, 9, 0, 0x7F, 0xFF, 2, 0, 9, 0x7F, 0xFF}));
  const Address influences = object.add(halves({0, 9, 0, 0, 0x3200, 0x100, 0, 9, 0, 0x3200}));
  Writer groups = halves({1, 2, 1, 0}).u32(vertices).u32(influences);
  groups.bytes(halves({1, 1, 0, 0}).u32(vertices + 10).u32(influences).data());
  groups.bytes(halves({1, 1, 0, 0}).u32(vertices + 20).u32(influences + 10).data());
  const Address list = List(object).op(0x01003006, 0x08000000).triangle(0, 1, 2).end();
  const Address skin = object.add(halves({3, 3}).u32(object.add(groups)).u32(list));
  add_skeleton(object, {{{}, -1, {4, skin}}, {{0, 50, 0}, 0, {11, List(object).one_triangle().end()}}});
  add_animation(object, 2, {no_keys, no_keys, {{{0, 0x2000}, {0}, {0}}}});
  return object_bytes(object);
}

Buffer flex_seed() {
  LevelFile object(6);
  const Address eye = List(object).texture(0x08000000, {}).one_triangle().end();
  object.add(Buffer(64, 0x5A));
  const Address joint = List(object).op(0xDA380003, 0x0D000000).one_triangle().call(0x04000000).end();
  add_skeleton(object, {{{}, -1, {eye, eye}}, {{0, 50, 0}, 0, {joint, eye}}});
  add_animation(object, 3, {no_keys, {{{0}, {0, 9, 99}, {0}}}, no_keys});
  List(object).render(render_mode::decal).one_triangle().end();
  return object_bytes(object);
}

Buffer player_seed() {
  LevelFile object(6);
  const Address item = List(object).one_triangle().end();
  const Address skeleton =
      add_skeleton(object, player_limbs(List(object).texture(0x08000000, {}).one_triangle().end()));
  skip_to(object, 0x5000);
  object.add(big_endian().text("MODLOADER64").u8(1).u32(skeleton).zeros(0xC0).u32(0xDE010000).u32(item).zeros(0x728));
  object.add(big_endian().text("!PlayAsManifest0").u16(1).text("Bow", 4).u32(item & 0xFFFFFFU));
  return object_bytes(object);
}

}  // namespace

void skip_to(LevelFile& object, std::size_t offset) { object.add(Buffer(offset - next_offset(object))); }

Address add_skeleton(LevelFile& object, const std::vector<LimbPlan>& limbs, std::size_t header_offset) {
  Writer records = big_endian();
  Writer table = big_endian();
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    table.u32(object.next() + records.size());
    records.put(glm::vec<3, std::int16_t>(limbs[i].position));
    records.u8(link_to(limbs, 0, static_cast<int>(i))).u8(link_to(limbs, i + 1, limbs[i].parent));
    for (const std::uint32_t word : limbs[i].words) {
      records.u32(word);
    }
  }
  object.add(records);
  const Address table_address = object.add(table);
  if (header_offset != 0) {
    skip_to(object, header_offset);
  }
  return object.add(big_endian().u32(table_address).u8(limbs.size()).zeros(3));
}

Address add_animation(LevelFile& object, int frames, const std::vector<AxisKeys>& rows, std::size_t header_offset) {
  std::size_t constant_count = 0;
  for (const AxisKeys& row : rows) {
    constant_count += std::ranges::count(row, 1U, &std::vector<int>::size);
  }
  Writer constants = big_endian();
  Writer moving = big_endian();
  Writer indices = big_endian();
  for (const AxisKeys& row : rows) {
    for (const std::vector<int>& keys : row) {
      Writer& values = keys.size() == 1 ? constants : moving;
      indices.u16((keys.size() == 1 ? 0 : constant_count) + values.size() / 2);
      std::ranges::for_each(keys, [&](int key) { values.u16(key); });
    }
  }
  Writer all = constants.bytes(moving.data()).align(4);
  indices.align(4);
  if (header_offset != 0) {
    all.zeros(header_offset - next_offset(object) - all.size() - indices.size());
  }
  const Address start = object.next();
  const std::size_t indices_at = all.size();
  const auto header_at = static_cast<Address>(all.bytes(indices.data()).size());
  return object.add(all.u16(frames).u16(0).u32(start).u32(start + indices_at).u16(constant_count).u16(0)) + header_at;
}

Buffer object_bytes(const LevelFile& object) {
  Buffer bytes = object.bytes();
  bytes.front() = 0;
  return bytes;
}

std::vector<LimbPlan> player_limbs(Address head) {
  std::vector<LimbPlan> limbs;
  for (const int parent : {-1, 0, 1, 2, 3, 4, 2, 6, 7, 0, 9, 10, 9, 9, 13, 14, 9, 16, 17, 9, 9}) {
    limbs.push_back({{100, 0, 0}, parent, {limbs.size() == 10 ? head : 0}});
  }
  return limbs;
}

Buffer link_frames(const std::vector<int>& heights) {
  Writer frames = big_endian();
  for (const int height : heights) {
    frames.u16(0).u16(height).zeros(130);
  }
  return frames.data();
}

Buffer penguin_object() {
  constexpr Rgba coat{44, 56, 84, 255};
  constexpr Rgba snow{248, 248, 240, 255};
  constexpr Tile skin{rgba16, 64, 32, Tile::clamp};
  LevelFile object(6);
  const Address belly = object.add(rgba16_of(Canvas(64, 32, coat).disc({32, 18}, 11, snow).grain(4).pixels()));
  const auto plain = [&](std::uint32_t color) {
    using enum Equation::Selector;
    return List(object).combine(Equation::product(primitive, shade), Equation::just(one)).op(0xFA000000, color);
  };
  const auto textured = [&](Address texels) {
    using enum Equation::Selector;
    return List(object).combine(Equation::product(texel0, shade), Equation::just(one)).texture(texels, skin);
  };
  const Address body = textured(belly).shape(egg({1250, 1700, 1150}), {63, 31}).end();
  // As in the games, the face has a frame for each state of the eyes, and code picks one through segment 8.
  for (const bool open : {true, false}) {
    Canvas face(64, 32, coat);
    face.disc({27, 15}, 6, snow).disc({36, 15}, 6, snow);
    for (const int x : {26, 36}) {
      face.rectangle({x, open ? 12 : 14}, {2, open ? 3 : 1}, {16, 16, 24, 255});
    }
    object.add(rgba16_of(face.pixels()));
  }
  const Address beak = plain(0xF89820FF).shape(egg({260, 150, 420}, {0, 400, 900}), {}).end();
  const Address head = textured(0x08000000).shape(egg({950, 850, 900}, {0, 500, 0}), {63, 31}).call(beak).end();
  const Address wing = plain(0x2C3854FF).shape(egg({170, 1000, 450}, {0, -850, 0}), {}).end();
  const Address foot = plain(0xF89820FF).shape(egg({380, 150, 620}, {0, -250, 350}), {}).end();
  add_skeleton(object, {{{0, 1900, 0}, -1, {body}},
                        {{0, 1400, 0}, 0, {head}},
                        {{1020, 800, 0}, 0, {wing}},
                        {{-1020, 800, 0}, 0, {wing}},
                        {{520, -1480, 0}, 0, {foot}},
                        {{-520, -1480, 0}, 0, {foot}}});
  add_penguin_animations(object);
  plain(0x78B0C8FF).shape(egg({160, 320, 800}), {}).shape(egg({50, 380, 200}, {0, 0, -850}), {}).end();
  return object_bytes(object);
}

Files object_seeds() {
  return {{"objects/flex.zobj", flex_seed()},
          {"objects/skin.zobj", skinned_seed()},
          {"objects/player.zobj", player_seed()}};
}

}  // namespace ripkit::build::zelda
