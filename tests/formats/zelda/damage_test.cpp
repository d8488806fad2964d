// A file that is cut short fails. A stray pointer costs only what it points to.
#include "builders/shapes.hpp"
#include "support.hpp"

namespace ripkit::test {
namespace {

testing::AssertionResult fails_as_cut(const Parsed& parsed) {
  const std::string said = parsed.errors() + parsed.warnings();
  const bool right = parsed.errors().starts_with("truncated") && std::ranges::count(said, '\n') == 1;
  return testing::AssertionResult(right) << said;
}

Buffer first_bytes(const Buffer& file, std::size_t size) { return Writer().bytes(Bytes(file).first(size)).data(); }

/// Its mesh header comes first, as in real rooms. `last` says what ends it: a list, texels, a palette or vertices.
Buffer room_ending_with(std::size_t last) {
  constexpr Address first_part = 0x030000D8;
  constexpr Address part_size = 0x100;
  std::array<Address, 4> at{};
  for (std::size_t i = 0; i < at.size(); ++i) {
    at[(last + 1 + i) % at.size()] = first_part + static_cast<Address>(i) * part_size;
  }
  LevelFile scratch(3);
  const Address list = List(scratch)
                           .palette(at[2], 16)
                           .texture(at[1], {ci4, 16, 2})
                           .op(0x01003006, at[3])
                           .triangle(0, 1, 2)
                           .triangle(2, 1, 0)
                           .end();
  const Buffer commands = scratch.bytes();
  const std::array parts{Writer().bytes(Bytes(commands).subspan(list & 0xFFFFFFU)), words({~0U, ~0U, ~0U, ~0U}),
                         Writer().zeros(32), vertex_records({{{0, 0, 0}}, {{9, 0, 0}}, {{0, 9, 0}}})};
  LevelFile room(3);
  room.list(0x0A, 0, words({0x00010000, room.next() + 16, room.next() + 24, 0, at[0], 0}));
  for (std::size_t i = 0; i < at.size(); ++i) {
    room.add(Buffer(first_part + i * part_size - room.next()));
    room.add(parts[(last + 1 + i) % at.size()]);
  }
  return room.bytes();
}

TEST(Cut, ARoomFailsAtAnyLengthWithOneMessage) {
  const Buffer scene = scene_with_rooms(1).bytes();
  for (std::size_t last = 0; last < 4; ++last) {
    const Buffer room = room_ending_with(last);
    ASSERT_EQ(parse({{"a_scene", scene}, {"a_room_0", room}}, "a_scene").triangles(), 2);
    for (std::size_t size = 1; size < room.size(); size += size + 130 < room.size() && size > 20 ? 37 : 1) {
      const Files files{{"a_scene", scene}, {"a_room_0", first_bytes(room, size)}};
      ASSERT_TRUE(fails_as_cut(parse(files, "a_scene"))) << last << " " << size;
      // The first byte of this room is 0A. Alone, that is a line feed, and text is never taken for a room.
      ASSERT_TRUE(size == 1 || fails_as_cut(parse(files, "a_room_0"))) << last << " " << size;
    }
  }
}

TEST(Cut, EvenToOneByteIfItStartsAsRealRoomsDo) {
  for (const std::uint8_t first : Buffer{0x16, 0x18}) {
    EXPECT_TRUE(fails_as_cut(parse("a_room_0", Buffer{first})));
  }
}

TEST(Cut, SoDoesAPackedOne) {
  const Buffer packed = yaz0_of(room_ending_with(0));
  for (const std::size_t size : {std::size_t{6}, std::size_t{20}, packed.size() - 2}) {
    const Files files{{"a_scene", scene_with_rooms(1).bytes()}, {"a_room_0.yaz", first_bytes(packed, size)}};
    EXPECT_TRUE(fails_as_cut(parse(files, "a_scene"))) << size;
    EXPECT_TRUE(fails_as_cut(parse(files, "a_room_0.yaz"))) << size;
  }
}

TEST(Cut, ARoomMayLackOnlyTheEndOfItsLastList) {
  LevelFile room(3);
  const Address list = room.next() + 32 + 48;
  room.list(0x0A, 0, words({0x00010000, room.next() + 16, room.next() + 24, 0, list, 0, 0, 0}));
  ASSERT_EQ(List(room).one_triangle().end(), list);
  const Buffer whole = room.bytes();
  const Parsed parsed =
      parse({{"scene", scene_with_rooms(1).bytes()}, {"room_0", first_bytes(whole, whole.size() - 8)}}, "scene");
  EXPECT_EQ(parsed.errors() + parsed.warnings(), "");
  EXPECT_EQ(parsed.triangles(), 1);
}

TEST(Cut, ASceneFailsIfItLosesATextureOrItsLights) {
  Stage stage;
  stage.scene.list(0x0F, 1, light_record(red, {}, black));
  set_lists(stage.room, stage.list.texture(stage.plain_texture(1), {}).one_triangle().end());
  for (const std::size_t lost : {1, 32, 40, 60}) {
    Files files = stage.files();
    files["a_scene.zscene"].resize(files["a_scene.zscene"].size() - lost);
    EXPECT_TRUE(fails_as_cut(parse(files, "a_scene.zscene"))) << lost;
    EXPECT_THAT(parse(files, "a_room_0.zmap").errors(), HasSubstr("truncated: a_scene.zscene: ")) << lost;
  }
}

TEST(StrayPointers, InTheEntranceListSpareTheSpawn) {
  Stage stage;
  stage.scene.list(0x00, 1, actor_record(0, {})).command(0x06, 0, 0x02FFFF00);
  const Parsed parsed = stage.convert();
  EXPECT_TRUE(parsed.has_node("spawn_0"));
  EXPECT_THAT(parsed.warnings(), testing::AllOf(HasSubstr("header command 06"), Not(HasSubstr("header command 00"))));
}

TEST(StrayPointers, AreBlamedOnTheirCommand) {
  for (const auto& [tag, name] :
       std::map<unsigned, std::string>{{0x03, "03"}, {0x04, "04"}, {0x0D, "0D"}, {0x0E, "0E"}, {0x18, "18"}}) {
    Stage stage;
    stage.list.one_triangle();
    stage.scene.command(tag, 1, 0x02FFFF00);
    const Parsed parsed = stage.convert();
    EXPECT_THAT(parsed.warnings(), HasSubstr("header command " + name));
    EXPECT_EQ(parsed.triangles(), 1);
  }
}

TEST(StrayPointers, InTheCollisionSpareItsOtherLists) {
  Stage stage;
  set_collision(stage.scene, {{{{0, 8}, build::quad({}, {9, 0, 0}, {0, 0, 9})}}, halves({0, 0, 0, 9, 9, 0, 0, 0})});
  const std::size_t header = (stage.scene.next() & 0xFFFFFFU) - 48;
  set_lists(stage.room, 0);
  for (const auto& [field, lost, collision, water] : {std::tuple(16, "polygons", false, true),
                                                      {24, "polygons", false, true},
                                                      {28, "surface types", true, true},
                                                      {40, "water boxes", true, false}}) {
    Files files = stage.files();
    files["a_scene.zscene"][header + field + 1] = 0xFF;
    const Parsed parsed = parse(files, "a_scene.zscene", {.layers = {Layer::collision, Layer::water}});
    EXPECT_THAT(parsed.warnings(), HasSubstr(std::string(lost) + " is left out"));
    EXPECT_EQ(parsed.has_node("collision"), collision) << field;
    EXPECT_EQ(parsed.has_node("water_0"), water) << field;
  }
}

}  // namespace
}  // namespace ripkit::test
