#include "builders/shapes.hpp"
#include "builders/zelda/collection.hpp"
#include "builders/zelda/object_files.hpp"
#include "builders/zelda/rom.hpp"

namespace ripkit::build::zelda {
namespace {

using enum Equation::Selector;

Buffer textured_room() {
  LevelFile room(3);
  const Address texels = room.add(words({0x01234567, 0x89ABCDEF, 0xF801003F, 0x07C1FFFF}).zeros(512));
  List list(room);
  list.palette(texels, 16);
  for (const Texels format : {rgba16, rgba32, ci4, ci8, ia4, ia8, ia16, i4, i8}) {
    list.texture(texels, {format, 4, 2, format % 4 * Tile::mirror}, format == i8).one_triangle();
  }
  list.op(0xF5100200, 0x07000000).op(0xF4000000, 0x0700C004).texture(0x04000000, {rgba16, 4, 2, 1, 1, 256});
  list.one_triangle().texture(texels, {ia8, 8, 2, 1, 1, 256}).render(render_mode::decal).call(0x08000000);
  list.combine({texel1, texel0, env_alpha, texel0}, Equation::just(texel0), Equation::product(combined, shade));
  list.one_triangle().combine({primitive, texel0, shade, texel0}, Equation::just(shade)).one_triangle();
  set_lists(room, list.end());
  return room.bytes();
}

Buffer cullable_room() {
  LevelFile room(3);
  const Address near =
      List(room).set(geometry::texgen).one_triangle().op(0x02100000, 0xFF0000FF).op(0x07000204, 0x000402).end();
  const Address matrix = room.add(halves({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 9, 9, 9, 1}).zeros(32));
  List list(room);
  list.op(0xDA380000, matrix)
      .op(0xDB060028, near)
      .call(0x0A000000)
      .op(0xD8380002, 64)
      .op(0xE1000000, near)
      .op(0x04000000);
  const Address entry = room.add(halves({0, 0, 0, 99}).u32(0).u32(list.end()));
  room.list(0x0A, 0, words({0x02010000, entry, entry + 16})).list(0x01, 1, actor_record(0x0A, {1, 2, 3}));
  room.list(0x0B, 1, halves({0x0E})).list(0x0C, 1, halves({0, 1, 2, 3, -1, -1, 50}));
  room.command(0x05, 0, 1).command(0x08, 1, 0).command(0x10, 0, 0x0C000A00).command(0x12, 0, 0).command(0x16, 0, 5);
  return room.list(0x18, 0, words({0, room.add(room.header()), 0xFFFFFFFF})).bytes();
}

Buffer prerendered_room() {
  LevelFile room(3);
  const Address jpeg = room.add(jpeg_of(8, 8));
  Writer records = words({0, jpeg, 0, 0, 0x00080008, 0x00020000, 0});
  records.bytes(words({0x0100, jpeg + 8, 0, jpeg, 0x00040004, 0x02018000, 0x00100000}).data());
  const Address entry = room.add(words({List(room).one_triangle().end(), 0}));
  return room.list(0x0A, 0, words({0x01020000, entry, 0x02000000, room.add(records)})).bytes();
}

Buffer full_scene(bool majora) {
  LevelFile scene = scene_with_rooms(3);
  const Address pose = scene.add(halves({0, 90, 90, 0x1000, 0x8000, 0, 5000, -1, 0}));
  const Address cameras = scene.add(words({0x00190003, pose}));
  set_collision(scene,
                {{{{0x100, 2}, quad({0, 0, 0}, {9, 0, 0}, {0, 0, 9})}}, halves({0, 0, 0, 9, 9, 0, 0, 0}), cameras});
  scene.list(0x00, 1, actor_record(0, {1, 2, 3})).list(0x06, 0, halves({0})).list(0x13, 0, halves({0xCD}));
  scene.list(0x0E, 1, halves({0, 0x100, 9, 0, 0, 0, 0, 0})).list(0x0D, 0, words({0x02000000, pose}));
  scene.list(0x0F, 1, light_record({9, 9, 9, 9}, {0, 0, 99}, {99, 99, 99, 99}));
  scene.command(0x07, 1, 2).command(0x11, majora ? 1 : 0, 0x100).command(0x15, 0, 0).command(0x19, 0, 0);
  if (majora) {
    const Address parameters = scene.add(words({0x01020304, pose, pose, pose, 0, 1, pose, pose}));
    const Address schedule = scene.add(words({0, 0x00010000, pose, 0, 0, 0x00010000, pose}));
    Writer animations = big_endian();
    for (unsigned type = 0; type < 15; ++type) {
      animations.u8(type == 14 ? 0xFE : type < 5 ? 1 : 2).u8(0).u16(type).u32(type < 13 ? parameters : schedule);
    }
    scene.list(0x1A, 0, animations).list(0x1C, 0, words({pose, 0}));
    scene.command(0x02, 1, cameras).command(0x17, 1, pose).command(0x1B, 1, pose).command(0x1E, 1, pose);
  }
  return scene.bytes();
}

}  // namespace

Files seeds() {
  const std::vector rooms{textured_room(), cullable_room(), prerendered_room()};
  RomPlan plan{.levels = {{0, {full_scene(false), rooms, 19}}}, .objects = {3, Buffer(32, 0x5A)}};
  const Buffer plain_rom = rom_of(plan);
  plan.levels[0].scene = full_scene(true);
  plan.texture_files = {8, Buffer(16, 0xA5)};
  plan.game_code = "NZSE";
  plan.majora = plan.packed = true;
  Files files{{"ydan_scene.zscene", full_scene(false)},
              {"ydan_room_0.zmap", rooms[0]},
              {"ydan_room_1.zmap", rooms[1]},
              {"ydan_room_2.zmap", rooms[2]},
              {"majora/scene.zscene", full_scene(true)},
              {"majora/room_0.zroom.yaz", yaz0_of(rooms[0])},
              {"majora/config.toml", buffer_of("draw_func_index = 4\n")},
              {"plain.z64", plain_rom},
              {"packed.v64", byte_swapped(rom_of(plan), 2)}};
  files.merge(object_seeds());
  return files;
}

}  // namespace ripkit::build::zelda
