#include "builders/shapes.hpp"
#include "builders/zelda/object_files.hpp"
#include "builders/zelda/rom.hpp"
#include "formats/zelda/support.hpp"
#include "model/geometry.hpp"
#include "zelda/files/actor_models.hpp"

namespace ripkit::test {
namespace {

constexpr unsigned crate_actor = 0x01A0;
constexpr unsigned crate_object = 0x0170;
const Options with_actors{.layers = {Layer::actors}};

/// A list of `count` triangles that starts at `offset`.
void add_list_at(LevelFile& object, std::size_t offset, int count = 1) {
  List list(object);
  for (int i = 0; i < count; ++i) {
    list.one_triangle();
  }
  skip_to(object, offset);
  list.end();
}

Buffer object_with_list(unsigned segment, std::size_t offset) {
  LevelFile object(segment);
  add_list_at(object, offset);
  return object_bytes(object);
}

void set_actors(LevelFile& room, const std::vector<Writer>& actors) {
  Writer records;
  for (const Writer& actor : actors) {
    records.bytes(actor.data());
  }
  room.list(0x01, static_cast<unsigned>(actors.size()), records);
}

/// In game units.
glm::vec3 drawn_corner(const Parsed& parsed, std::string_view node, std::size_t corner) {
  const std::vector<Draw> draws = draws_of(parsed.scene());
  const Draw& draw = draws.at(std::ranges::find(draws, &parsed.node(node), &Draw::node) - draws.begin());
  return glm::vec3(draw.world * glm::vec4(draw.primitive->positions.at(corner), 1)) * 40.F;
}

TEST(ZeldaActors, TheWholeTableParses) {
  const std::vector<const ripkit::zelda::ActorModel*> rows = ripkit::zelda::all_actor_models();
  EXPECT_EQ(rows.size(), 474U);
}

TEST(ZeldaActors, ShareAMeshAndStandAsTheirCodeTurnsThem) {
  Stage stage;
  stage.list.one_triangle();
  set_actors(stage.room, {actor_record(crate_actor, {100, 0, 0}, {0, 0x4000, 0}),
                          actor_record(crate_actor, {0, 0, 50}, {0x4000, 0, 0}), actor_record(0x0037, {0, 0, 0})});
  stage.others["object_kibako2.zobj"] = object_with_list(6, 0x960);
  const Parsed plain = stage.convert();
  EXPECT_EQ(plain.triangles(), 1U);
  EXPECT_THAT(plain.notes(), HasSubstr("left out: the models of 3 actors (add --with actors)"));

  const Parsed parsed = stage.convert(with_actors);
  EXPECT_EQ(parsed.scene().meshes.size(), 2U);
  // A crate has a scale of 0.1, and ignores its angle about X.
  EXPECT_TRUE(is_near(drawn_corner(parsed, "Obj_Kibako2.0.0", 1), {100, 0, -4}, 1e-3F));
  EXPECT_TRUE(is_near(drawn_corner(parsed, "Obj_Kibako2.0.1_gLargeCrateDL", 2), {0, 4, 50}, 1e-3F));
  EXPECT_THAT(parsed.warnings(), HasSubstr("drew 2 of 3 actors; these objects would add the most: object_st.zobj (1)"));
  EXPECT_THAT(parsed.warnings(), HasSubstr("unconfirmed"));
}

TEST(ZeldaActors, NoNoteWithoutAKnownActor) {
  Stage stage;
  stage.list.one_triangle();
  set_actors(stage.room, {actor_record(0x0400, {0, 0, 0}), actor_record(0x0015, {0, 0, 0}, {}, 0x12)});
  EXPECT_EQ(stage.convert().notes(), "");
}

TEST(ZeldaActors, StayEmptyIfTheirObjectIsAnother) {
  Stage stage;
  stage.list.one_triangle();
  set_actors(stage.room, {actor_record(crate_actor, {0, 0, 0})});
  stage.others["object_kibako2.zobj"] = object_with_list(6, 0x958);
  const Parsed parsed = stage.convert(with_actors);
  EXPECT_FALSE(parsed.node("Obj_Kibako2.0.0").mesh);
  EXPECT_THAT(parsed.warnings(), HasSubstr("object_kibako2 has no display list at 0x0960"));
}

TEST(ZeldaActors, TakeTheReleaseThatTheirObjectFitsAndTheScenesDoor) {
  for (const std::size_t door : {0x4F510, 0x49FE0}) {
    Stage stage;
    stage.list.one_triangle();
    stage.scene.list(0x0E, 1, halves({0x00FF, 0x00FF, 0x002E, 0, 0, 0, 0, 0}));
    stage.others["gameplay_keep.zobj"] = object_with_list(4, door);
    EXPECT_TRUE(stage.convert(with_actors).node("Door_Shutter.0").mesh);
    EXPECT_THAT(stage.convert(with_actors, "ydan").warnings(), HasSubstr("object_ydan_objects.zobj (1)"));
  }
}

TEST(ZeldaActors, AChestIsPosedWithTheListsThatItsCodeDraws) {
  LevelFile box(6);
  add_animation(box, 1, {no_keys, no_keys, no_keys, {{{0}, {0}, {0x4000}}}}, 0x24C);
  add_list_at(box, 0x6F0);
  add_list_at(box, 0x10C0);
  add_skeleton(box, {{}, {{0, 1000, 0}, 0}, {{}, 1}}, 0x47D8);
  Stage stage;
  stage.list.one_triangle();
  set_actors(stage.room, {actor_record(0x000A, {0, 0, 0}, {}, 0)});
  stage.others["object_box.zobj"] = object_bytes(box);
  EXPECT_TRUE(is_near(drawn_corner(stage.convert(with_actors), "En_Box.0.0", 4), {0, 10.4F, 0}, 1e-3F));
  EXPECT_EQ(parse("a.zobj", object_bytes(box), {.select = {"skeleton*"}}).triangles(), 2U);
}

TEST(ZeldaActors, BushesDropOntoTheFloorInARing) {
  Stage stage;
  stage.list.one_triangle();
  set_collision(stage.scene, {{{{0, 0}, build::quad({-500, -20, -500}, {1000, 0, 0}, {0, 0, 1000})}}});
  set_actors(stage.room, {actor_record(0x0151, {0, 60, 0}, {}, 0)});
  stage.others["gameplay_field_keep.zobj"] = object_with_list(5, 0xB9D0);
  const Parsed parsed = stage.convert(with_actors);
  const std::vector<Draw> draws = draws_of(parsed.scene());
  ASSERT_EQ(draws.size(), 10U);
  EXPECT_TRUE(is_near(glm::vec3(draws[2].world[3]) * 40.F, {0, -20, 80}, 1e-3F));
}

TEST(ZeldaActors, AreNotDroppedPastTheLimit) {
  Stage stage;
  stage.list.one_triangle();
  Primitive floor = build::quad({0, 0, 0}, {9, 0, 0}, {0, 0, 9});
  while (floor.indices.size() < 3UZ * 33'000) {
    floor.indices.append_range(std::array{0U, 1U, 2U});
  }
  set_collision(stage.scene, {{{{0, 0}, floor}}});
  set_actors(stage.room, std::vector(255, actor_record(0x0151, {0, 60, 0}, {}, 1)));
  EXPECT_THAT(stage.convert(with_actors).warnings(), HasSubstr("100980000 tests is past the limit"));
}

TEST(ZeldaActors, ComeFromTheRomIfTheirCodeNamesTheList) {
  Stage stage;
  set_lists(stage.room, stage.list.one_triangle().end());
  set_actors(stage.room, {actor_record(crate_actor, {0, 0, 0})});
  for (const std::uint32_t low_half : {0x0960U, 0x0968U}) {
    RomPlan plan{.levels = {{0, {stage.scene.bytes(), {stage.room.bytes()}}}}};
    plan.objects.assign(crate_object, Buffer(16, 0x5A));
    plan.objects.back() = object_with_list(6, 0x960);
    plan.overlays = {words({crate_actor << 16U, 0x3C050600, 0x24A50000 | low_half}).data()};
    const Parsed parsed = parse("a.z64", rom_of(plan), with_actors);
    EXPECT_EQ(parsed.triangles(), low_half == 0x0960 ? 2U : 1U) << parsed.warnings();
  }
}

}  // namespace
}  // namespace ripkit::test
