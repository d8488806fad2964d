// Rooms are drawn in parallel, and the result must not depend on which is done first.
#include <fmt/core.h>

#include "ripkit/batch.hpp"
#include "support.hpp"

namespace ripkit::test {
namespace {

class Rooms : public testing::TestWithParam<unsigned> {
 protected:
  void SetUp() override { set_thread_count(GetParam()); }
  void TearDown() override { set_thread_count(0); }
};

INSTANTIATE_TEST_SUITE_P(OnThreads, Rooms, testing::Values(1, 3));

/// Runs 6 * 4^depth - 2 commands, counting each call and return, from a few hundred bytes.
void waste_commands(LevelFile& room, List& list, int depth) {
  Address inner = List(room).op(0).op(0).op(0).end();
  for (int i = 0; i < depth; ++i) {
    inner = List(room).op(0).call(inner).call(inner).call(inner).call(inner).end();
  }
  list.call(inner);
}

Buffer room_that_wastes(int depth) {
  LevelFile room(3);
  List list(room);
  waste_commands(room, list, depth);
  set_lists(room, list.one_triangle().end());
  return room.bytes();
}

TEST_P(Rooms, EachHaveAnEqualShareOfTheCommands) {
  // This one takes 98,302 of the 200,000, which fits into a half but not into a quarter.
  const Buffer greedy = room_that_wastes(7);
  Files files{{"scene", scene_with_rooms(4).bytes()}, {"room_0", greedy}, {"room_2", greedy}};
  EXPECT_EQ(parse(files, "scene").errors(), "");

  files["room_1"] = room_that_wastes(6);
  files["room_3"] = room_with_triangles(5);
  const Parsed parsed = parse(files, "scene");
  EXPECT_THAT(parsed.errors(), testing::MatchesRegex("limit: room_0: [^\n]*\nlimit: room_2: [^\n]*\n"));
  EXPECT_EQ(parsed.triangles(), 6);
}

TEST_P(Rooms, ThatAllLoopStayWithinTheScenesLimitTogether) {
  LevelFile room(3);
  set_lists(room, List(room).op(0xDE010000, room.next()).end());
  Files files{{"scene", scene_with_rooms(255).bytes()}, {"room_254", room_with_triangles(3)}};
  for (int i = 0; i < 254; ++i) {
    files[fmt::format("room_{}", i)] = room.bytes();
  }
  const Parsed parsed = parse(files, "scene");
  const std::size_t share = (200'000 + files["scene"].size()) / 255 + files["room_0"].size();
  EXPECT_THAT(parsed.errors(), HasSubstr(fmt::format("the limit of {} commands", share)));
  EXPECT_EQ(parsed.triangles(), 3);
}

TEST_P(Rooms, NameAndOrderTexturesByTheEarliestRoomThoughItIsSlowest) {
  const auto room_with = [](int waste, std::initializer_list<std::uint32_t> colors) {
    LevelFile room(3);
    List list(room);
    waste_commands(room, list, waste);
    for (const std::uint32_t two : colors) {
      list.texture(room.add(words({two, two, two, two, two, two, two, two})), {}).one_triangle();
    }
    set_lists(room, list.end());
    return room.bytes();
  };
  const Parsed parsed = parse({{"scene", scene_with_rooms(2).bytes()},
                               {"room_0", room_with(7, {0xF801F801})},
                               {"room_1", room_with(0, {0x003F003F, 0xF801F801})}},
                              "scene");
  for (const std::vector<Image>& images : {parsed.scene().images, parsed.scene().source_images}) {
    ASSERT_EQ(images.size(), 2);
    EXPECT_THAT(images[0].name, testing::StartsWith("room_0_"));
    EXPECT_EQ(colors_of(images[0])[0], red);
    EXPECT_THAT(images[1].name, testing::StartsWith("room_1_"));
    EXPECT_EQ(colors_of(images[1])[0], blue);
  }
}

TEST_P(Rooms, EachHaveAnEqualShareOfThePixels) {
  // Each texture has 2^20 pixels. A third of the limit of 2^26 holds 21 of them.
  const auto room_with = [](Address textures) {
    LevelFile room(3);
    List list(room);
    const Address texels = room.add(Writer().zeros(400 + 1024 * 1024 / 2));
    for (Address i = 0; i < textures; ++i) {
      list.texture(texels + 8 * i, {i4, 1024, 1024}).one_triangle();
    }
    set_lists(room, list.end());
    return room.bytes();
  };
  const Parsed parsed = parse({{"scene", scene_with_rooms(3).bytes()},
                               {"room_0", room_with(22)},
                               {"room_1", room_with(21)},
                               {"room_2", room_with_triangles(2)}},
                              "scene");
  EXPECT_EQ(parsed.errors(), "limit: room_0: 23068672 texture pixels is past the limit of 22369621\n");
  EXPECT_EQ(parsed.triangles(), 23);
}

}  // namespace
}  // namespace ripkit::test
