#include <fmt/core.h>

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/zelda/collection.hpp"
#include "builders/zelda/level_files.hpp"
#include "builders/zelda/object_files.hpp"
#include "model/geometry.hpp"

namespace ripkit::build::zelda {
namespace {

using enum Equation::Selector;

constexpr Tile plain_tile{rgba16, 32, 32};
constexpr float plateau = 60;

struct Textures {
  Address grass, patches, stone, tiles, bark, leaves, ripples, emblem;
};

Pixels masonry(Rgba stone, Rgba joint) {
  Canvas canvas(32, 32, stone);
  for (int row = 0; row < 4; ++row) {
    canvas.rectangle({0, 8 * row}, {32, 1}, joint);
    canvas.rectangle({row % 2 * 8, 8 * row}, {1, 8}, joint).rectangle({16 + row % 2 * 8, 8 * row}, {1, 8}, joint);
  }
  return canvas.grain(9).pixels();
}

/// Grey waves that tile.
Pixels waves(float middle, float height) {
  Canvas canvas(32, 32, {});
  for (int i = 0; i < 32 * 32; ++i) {
    const glm::ivec2 at(i % 32, i / 32);
    const glm::vec2 angle = glm::vec2(at) * std::numbers::pi_v<float> / 16.F;
    const float wave = std::sin(angle.x + std::sin(2 * angle.y)) * std::cos(angle.y + std::sin(angle.x));
    const auto level = static_cast<std::uint8_t>(std::lround(middle + height * wave));
    canvas.rectangle(at, {1, 1}, {level, level, level, 255});
  }
  return canvas.pixels();
}

Textures add_textures(LevelFile& scene) {
  const auto add = [&](const Pixels& pixels) { return scene.add(rgba16_of(pixels)); };
  constexpr Rgba black{0, 0, 0, 255};
  constexpr Rgba white{255, 255, 255, 255};
  Canvas emblem(32, 32, black);
  emblem.disc({16, 16}, 15, white).disc({16, 16}, 12, black).disc({16, 16}, 9, white).disc({19, 14}, 7, black);
  return {add(Canvas(32, 32, {112, 176, 72, 255}).grain(20).pixels()),
          scene.add(i8_of(waves(215, 40))),
          add(masonry({214, 206, 188, 255}, {140, 130, 116, 255})),
          add(masonry({190, 78, 58, 255}, {116, 44, 38, 255})),
          add(Canvas(32, 32, {116, 82, 52, 255}).grain(22).pixels()),
          add(Canvas(32, 32, {48, 118, 68, 255}).grain(26).pixels()),
          scene.add(i8_of(waves(215, 35))),
          scene.add(i8_of(emblem.pixels()))};
}

void add_daylight(LevelFile& scene) {
  Writer settings = light_record({120, 110, 130, 255}, {}, {255, 190, 140, 255});
  scene.list(0x0F, 2, settings.bytes(light_record({150, 150, 160, 255}, {}, {150, 145, 125, 255}).data()));
  scene.command(0x11, 0, 0x01000000).command(0x15, 2, 0x0000133C);
}

List terrain_list(LevelFile& room, const Textures& textures) {
  List list(room);
  list.texture(textures.grass, plain_tile).texture(textures.patches, {i8, 32, 32, 2, 1, 256});
  return list.combine(Equation::product(texel0, texel1), Equation::just(one), Equation::product(combined, shade));
}

float island_height(glm::vec2 at) {
  const float distance = glm::length(at) * (1 + 0.08F * std::sin(3 * std::atan2(at.y, at.x) + 1));
  return plateau - 90 * glm::smoothstep(260.F, 620.F, distance);
}

Primitive island(int cells) {
  return surface(cells, cells, [](float u, float v) {
    const glm::vec2 square(2 * u - 1, 2 * v - 1);
    const glm::vec2 at = 620.F * square * glm::sqrt(1.F - glm::vec2(square.y * square.y, square.x * square.x) / 2.F);
    return glm::vec3(at.x, island_height(at), at.y);
  });
}

Buffer island_room(const Textures& textures) {
  LevelFile room(3);
  List ground = terrain_list(room, textures);
  ground.shape(island(16), {384, 384}).combine(Equation::product(texel0, shade), Equation::just(one));
  for (const glm::vec2 at : {glm::vec2(-300, -120), {-240, 230}, {290, -170}, {-90, -330}, {330, 90}}) {
    const glm::vec3 foot(at.x, island_height(at) - 8, at.y);
    ground.texture(textures.bark, plain_tile).shape(moved(lathe({{9, 70}, {14, 0}}, 6), foot), {32, 32});
    ground.texture(textures.leaves, plain_tile);
    ground.shape(moved(lathe({{0, 230}, {46, 140}, {22, 140}, {70, 55}, {0, 62}}, 8), foot), {128, 96});
  }
  List water(room);
  water.render(render_mode::translucent).texture(textures.ripples, {i8, 32, 32}).call(0x08000000);
  water.op(0xFA000000, 0x50A8E8C8).combine(Equation::product(texel0, primitive), Equation::just(primitive));
  Primitive sea = lathe({{0, 0}, {760, 0}}, 32);
  std::ranges::transform(sea.positions, sea.uv_sets[0].begin(), [](glm::vec3 at) { return glm::vec2(at.x, at.z); });
  const Address translucent = water.shape(sea, {0.2F, 0.2F}).end();
  set_lists(room, ground.end(), translucent);
  return room.list(0x01, 1, actor_record(0x0125, {150, 60, 190})).list(0x0B, 1, halves({0x012B})).bytes();
}

Primitive shrine_floor() { return box({-130, plateau - 5, -130}, {130, plateau + 24, 130}); }

Buffer shrine_room(const Textures& textures) {
  LevelFile room(3);
  const auto darker_below = [](glm::vec3 at) {
    const auto level = static_cast<std::uint8_t>(std::clamp(120 + at.y * 0.9F + (at.x + at.z) * 0.12F, 110.F, 255.F));
    return Rgba{level, level, level, 255};
  };
  List stone(room);
  stone.op(0xFA000000, 0xFFFFFFFF).texture(textures.stone, plain_tile).shape(shrine_floor(), {128, 128});
  stone.shape(box({-50, plateau - 5, 130}, {50, plateau + 12, 165}), {64, 24});
  for (const glm::vec2 at : {glm::vec2(-95, -95), {95, -95}, {-95, 95}, {95, 95}}) {
    const Primitive column = lathe({{22, 150}, {14, 136}, {16, 14}, {22, 0}}, 8);
    stone.shape(moved(column, {at.x, plateau + 24, at.y}), {32, 48}, darker_below);
  }
  const Primitive roof = lathe({{0, 120}, {80, 42}, {190, 0}, {186, -6}, {0, -6}}, 8);
  stone.texture(textures.tiles, plain_tile).shape(moved(roof, {0, plateau + 180, 0}), {320, 256});
  List decal(room);
  decal.render(render_mode::decal).texture(textures.emblem, {i8, 32, 32, Tile::clamp}).op(0xFA000000, 0xE0A820FF);
  decal.combine(Equation::just(primitive), Equation::just(texel0));
  const Address translucent = decal.shape(quad({-70, plateau + 24, -70}, {140, 0, 0}, {0, 0, 140}), {31, 31}).end();
  set_lists(room, stone.end(), translucent);
  return room.bytes();
}

}  // namespace

Files samples() {
  LevelFile scene = scene_with_rooms(2);
  const Textures textures = add_textures(scene);
  add_daylight(scene);
  scene.list(0x00, 1, actor_record(0, {60, 40, 390}, {0, 0x8600, 0})).list(0x06, 0, halves({0}));
  scene.list(0x0E, 1, halves({0x00FF, 0x01FF, 0x0023, 0, 84, 130, 0, 0x003F}));
  const Address points = scene.add(halves({-200, 70, 200, 200, 70, 200, 200, 70, -200}));
  scene.list(0x0D, 0, words({0x03000000, points}));
  scene.list(0x1A, 0, words({0xFF000000, scene.add(words({0x01012020}))}));
  set_collision(scene,
                {{{{0, 8}, island(8)}, {{0, 2}, shrine_floor()}}, halves({-760, 0, -760, 1520, 1520, 0, 7, 0xE000})});
  return {{"penguin.zobj", penguin_object()},
          {"shrine_scene.zscene", scene.bytes()},
          {"shrine_room_0.zmap", island_room(textures)},
          {"shrine_room_1.zmap", shrine_room(textures)}};
}

Files workload(int size) {
  // A scene has at most 255 rooms, so each is large.
  const int rooms = std::min(size * 4, 240);
  const int patches = size * 16 / rooms;
  LevelFile scene = scene_with_rooms(rooms);
  const Textures textures = add_textures(scene);
  add_daylight(scene);
  Files files{{"hills_scene.zscene", scene.bytes()}};
  for (int number = 0; number < rooms; ++number) {
    LevelFile room(3);
    Textures own = textures;
    List list(room);
    for (int patch = 0; patch < patches; ++patch) {
      own.grass =
          room.add(rgba16_of(Canvas(32, 32, {112, 176, 72, 255}).grain(20, 1 + number * patches + patch).pixels()));
      const Primitive hills = surface(48, 48, [&](float u, float v) {
        const glm::vec2 at = (glm::vec2(number % 16 - 8, number / 16 - 8) + glm::vec2(u, v)) * 2000.F;
        return glm::vec3(at.x, 150 * std::sin(at.x / 300) * std::cos(at.y / 400) + 400.F * patch, at.y);
      });
      list.call(terrain_list(room, own).shape(hills, {512, 512}).end());
    }
    set_lists(room, list.end());
    files[fmt::format("hills_room_{}.zmap", number)] = room.bytes();
  }
  return files;
}

}  // namespace ripkit::build::zelda
