// Rooms are drawn side by side, and must give what they would in turn.
#include <atomic>
#include <thread>

#include "hardware/n64/command_budget.hpp"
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

TEST(CommandBudget, AVeryLongRunWaitsForThoseBeforeIt) {
  n64::CommandBudget budget(0, 2);
  std::atomic<int> taken = 0;
  std::jthread later;
  {
    const n64::CommandBudget::Allowance first(budget, 0, 7);
    later = std::jthread([&] {
      for (n64::CommandBudget::Allowance second(budget, 1, 60'000); second.take();) {
        ++taken;
      }
    });
    while (taken < 50'000) {
      std::this_thread::yield();
    }
    // Only to give a run that does not wait the time to show it.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EXPECT_EQ(taken, 50'000);
  }
  later.join();
  EXPECT_EQ(taken, 60'007);
}

TEST_P(Rooms, InheritTheCommandsThatEarlierOnesLeave) {
  // Each takes 98,302 of the 200,000.
  const Buffer room = room_that_wastes(7);
  const Parsed parsed = parse({{"scene", scene_with_rooms(4).bytes()},
                               {"room_0", room},
                               {"room_1", room},
                               {"room_2", room},
                               {"room_3", room_with_triangles(5)}},
                              "scene");
  EXPECT_THAT(parsed.errors(), testing::AllOf(testing::StartsWith("limit: room_2: "), Not(HasSubstr("room_3"))));
  EXPECT_EQ(parsed.triangles(), 7);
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

TEST_P(Rooms, MeetTheLimitOnPixelsInTheirOrder) {
  LevelFile room(3);
  List list(room);
  const Address texels = room.add(Writer().zeros(400 + 1024 * 1024 / 2));
  // Of 2^20 pixels each, where the limit is 2^26.
  for (Address i = 0; i < 33; ++i) {
    list.texture(texels + 8 * i, {i4, 1024, 1024}).one_triangle();
  }
  set_lists(room, list.end());
  const Parsed parsed = parse({{"scene", scene_with_rooms(3).bytes()},
                               {"room_0", room.bytes()},
                               {"room_1", room.bytes()},
                               {"room_2", room_with_triangles(2)}},
                              "scene");
  EXPECT_EQ(parsed.errors(), "limit: room_1: 68157440 texture pixels in one scene is past the limit of 67108864\n");
  EXPECT_EQ(parsed.triangles(), 35);
}

}  // namespace
}  // namespace ripkit::test
