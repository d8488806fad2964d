#include <fmt/core.h>

#include <ranges>

#include "builders/canvas.hpp"
#include "builders/zelda/object_files.hpp"
#include "builders/zelda/rom.hpp"
#include "formats/zelda/support.hpp"
#include "model/geometry.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

constexpr float object_unit = 0.00025F;
constexpr int quarter_turn = 0x4000;

Parsed parse_object(const LevelFile& object, const Options& options = {}) {
  return parse("a.zobj", object_bytes(object), options);
}

std::string hex_name(std::string_view kind, Address address) {
  return fmt::format("{}_{:X}", kind, address & 0xFFFFFF);
}

std::vector<std::string> model_names(const Parsed& parsed) {
  return {std::from_range, parsed.assets | std::views::transform(&Loaded::member)};
}

/// In file units, as the joints have moved them.
std::vector<glm::vec3> corners_of(const Scene& scene) {
  std::vector<glm::vec3> corners;
  for (const Draw& draw : draws_of(scene)) {
    for (const std::uint32_t index : draw.primitive->indices) {
      corners.push_back(draw.primitive->positions[index] / object_unit);
    }
  }
  return corners;
}

Source animation_file(const std::string& name, Buffer bytes) { return {name, Blob::own(std::move(bytes))}; }

/// An arm whose second limb, 100 units along X, has the triangle.
LevelFile arm_object() {
  LevelFile object(6);
  add_skeleton(object, {{{7, 7, 7}}, {{100, 0, 0}, 0, {List(object).one_triangle().end()}}});
  return object;
}

/// Its head shows its eyes times the tunic's colour.
LevelFile player_object() {
  using enum Equation::Selector;
  LevelFile object(6);
  List head(object);
  head.texture(0x08000000, {}).combine(Equation::product(texel0, environment), Equation::just(one));
  add_skeleton(object, player_limbs(head.one_triangle().end()));
  return object;
}

TEST(ZeldaObject, HasAModelForEachSkeletonAndLooseList) {
  LevelFile object(6);
  const Address called = List(object).one_triangle().end();
  const Address caller = List(object).call(called).call(called).end();
  List(object).op(0xFA000000, 0xFF0000FF).end();
  List(object).triangle(0, 1, 2).end();
  const Address skeleton = add_skeleton(object, {{{}, -1, {List(object).one_triangle().end()}}});
  const Parsed parsed = parse_object(object);
  EXPECT_THAT(model_names(parsed), ElementsAre(hex_name("list", caller), hex_name("skeleton", skeleton)));
  EXPECT_EQ(corners_of(*parsed.assets[0].asset.scene).size(), 6U);
  EXPECT_EQ(parsed.warnings(), "");
}

TEST(ZeldaObject, AListDoesNotStartInTheVerticesBeforeIt) {
  LevelFile object(6);
  // The last half of the last vertex reads as G_SETENVCOLOR.
  const Address list = List(object).vertices({{}, {{9, 0, 0}}, {{0, 9, 0}, {-1280, 0}}}).triangle(0, 1, 2).end();
  EXPECT_THAT(model_names(parse_object(object)), ElementsAre(hex_name("list", list)));
}

TEST(ZeldaObject, ALooseListTakesTheMaterialBeforeItAndIsLit) {
  using enum Equation::Selector;
  LevelFile object(0x0A);
  List(object).combine(Equation::product(primitive, shade), Equation::just(one)).op(0xFA000000, 0xFF0000FF).end();
  List(object).one_triangle().end();
  const Parsed parsed = parse_object(object);
  EXPECT_EQ(parsed.scene().materials.at(0).base_color, glm::vec4(1, 0, 0, 1));
  EXPECT_FALSE(parsed.scene().materials[0].unlit);
  EXPECT_TRUE(is_near(parsed.scene().meshes[0].primitives[0].positions[1], {0.01F, 0, 0}));
}

TEST(ZeldaObject, LimbsTurnAboutXThenYThenZ) {
  LevelFile object = arm_object();
  const AxisKeys root{{{0}, {10, 20, 30}, {0}}};
  const AxisKeys turns{{{0, 0, quarter_turn}, {0, 0, quarter_turn}, {quarter_turn, 0, 0}}};
  const std::string name = hex_name("animation", add_animation(object, 3, {root, turns, no_keys}));
  add_animation(object, 1, {no_keys, no_keys});
  const Parsed first = parse_object(object);
  ASSERT_EQ(first.scene().animations.size(), 1U);
  EXPECT_EQ(first.scene().animations[0].frames_per_second, 20);
  EXPECT_TRUE(is_near(corners_of(first.scene())[2], {-40, 110, 0}, 0.01F));
  // About X, (100, 40, 0) goes to (100, 0, 40), and about Y from there to (40, 0, -100).
  const Parsed last = parse_object(object, {.pose = Pose{name, 2}});
  EXPECT_TRUE(is_near(corners_of(last.scene())[2], {40, 30, -100}, 0.01F));
}

TEST(ZeldaObject, AStillAnimationKeepsItsLength) {
  LevelFile object = arm_object();
  add_animation(object, 9, {no_keys, no_keys, no_keys});
  EXPECT_EQ(parse_object(object).scene().animations.at(0).frame_count(), 9U);
}

TEST(ZeldaObject, MatrixSlotsCountOnlyLimbsWithAList) {
  LevelFile object(6);
  List across(object);
  across.vertices({{}}).op(0xDA380003, 0x0D000040).vertices({{}, {{0, 5, 0}}}, 1).triangle(0, 1, 2);
  const Address empty = List(object).op(0xE7000000).end();
  add_skeleton(object, {{}, {{100, 0, 0}, 0, {across.end()}}, {{0, 0, 30}, 1}, {{0, 200, 0}, 2, {empty}}});
  const Parsed parsed = parse_object(object);
  EXPECT_TRUE(is_near(corners_of(parsed.scene())[0], {100, 0, 0}, 0.01F));
  EXPECT_TRUE(is_near(corners_of(parsed.scene())[2], {100, 205, 30}, 0.01F));
  const std::vector<Influences>& influences = parsed.scene().meshes[0].primitives[0].influence_sets.at(0);
  EXPECT_EQ(influences[0].joints[0], 1);
  EXPECT_EQ(influences[2].joints[0], 3);
  EXPECT_THAT(parsed.notes(), HasSubstr("no animation has its 4 limbs"));
}

TEST(ZeldaObject, ASkinVertexBlendsItsLimbs) {
  const Parsed parsed = parse(object_seeds(), "objects/skin.zobj");
  // Half of (9, 0, 0) and half of (0, 50 + 9, 0), rounded as the game's vertices are.
  EXPECT_TRUE(is_near(corners_of(parsed.scene())[0], {5, 30, 0}, 0.01F));
  EXPECT_TRUE(is_near(corners_of(parsed.scene())[2], {0, 59, 0}, 0.01F));
  const Influences blend = parsed.scene().meshes[0].primitives[0].influence_sets.at(0)[0];
  EXPECT_EQ(blend.weights, glm::vec4(0.5F, 0.5F, 0, 0));
  EXPECT_EQ(blend.joints[0] + blend.joints[1], 1);
}

TEST(ZeldaObject, FarListsAreASecondLod) {
  LevelFile object(6);
  const Address near_list = List(object).one_triangle().one_triangle().end();
  add_skeleton(object, {{{}, -1, {0, 0}}, {{}, 0, {near_list, List(object).one_triangle().end()}}});
  EXPECT_EQ(parse_object(object).triangles(), 2U);
  EXPECT_EQ(parse_object(object, {.lod = 1}).triangles(), 1U);
}

TEST(ZeldaObject, TheEyeIsTheFirstFrameThatNothingPointsAt) {
  LevelFile object(6);
  List(object).texture(0x08000000, {rgba16, 16, 16}).one_triangle().end();
  object.add(
      rgba16_of(build::Canvas(16, 16, red).pixels()).bytes(rgba16_of(build::Canvas(16, 16, blue).pixels()).data()));
  const Parsed parsed = parse_object(object);
  EXPECT_EQ(colors_of(parsed.scene().images.at(0)).at(0), red);
  EXPECT_EQ(parsed.warnings(), "");
}

TEST(ZeldaObject, TakesTexturesFromGameplayKeep) {
  LevelFile object(6);
  List(object).texture(0x04000000, {}).one_triangle().end();
  EXPECT_THAT(parse_object(object).warnings(), HasSubstr("it is gameplay_keep, which was not found"));
  const Files files{{"a.zobj", object_bytes(object)},
                    {"gameplay_keep", rgba16_of(build::Canvas(4, 4, blue).pixels()).data()}};
  EXPECT_EQ(colors_of(parse(files, "a.zobj").scene().images.at(0)).at(0), blue);
}

TEST(ZeldaPlayer, StandsOnTheGroundInATunic) {
  Buffer bytes = object_bytes(player_object());
  std::fill_n(bytes.begin(), 32, 0xFF);
  const Parsed parsed = parse("a.zobj", bytes, {.variant = "goron"});
  EXPECT_EQ(parsed.scene().nodes.at(*parsed.node("hat").parent).name, "head");
  EXPECT_NEAR(box_of(draws_of(parsed.scene())).min.y, 0, 1e-6F);
  EXPECT_EQ(colors_of(parsed.scene().images.at(0)).at(0), white);
  // (100, 20, 0) in sRGB.
  EXPECT_TRUE(is_near(glm::vec3(parsed.scene().materials[0].base_color), {0.1274F, 0.007F, 0}, 1e-3F));
}

TEST(ZeldaPlayer, TablesNameEquipmentAndMakeAChild) {
  const Options options{.animations = {animation_file("jump.bin", link_frames({1000, 2000}))}};
  Files files = object_seeds();
  const Parsed parsed = parse(files, "objects/player.zobj", options);
  EXPECT_EQ(parsed.assets.at(0).member, "list_F0_Bow");
  const Animation& jump = parsed.assets.at(1).asset.scene->animations.at(0);
  EXPECT_EQ(jump.name, "jump");
  EXPECT_TRUE(is_near(jump.channels[0].translations.at(1), {0, 1280 * object_unit, 0}));
  files["objects/player.zobj"].resize(0x5800);
  EXPECT_EQ(parse(files, "objects/player.zobj").assets.at(0).member, "list_F0_deku_shield");
}

TEST(ZeldaObject, TakesTheAnimationsOfAnother) {
  LevelFile other(6);
  const Address address = add_animation(other, 2, {no_keys, {{{0}, {0}, {quarter_turn}}}, no_keys});
  const Parsed parsed = parse_object(arm_object(), {.animations = {animation_file("b.zobj", object_bytes(other))}});
  EXPECT_EQ(parsed.scene().animations.at(0).name, hex_name("b", address));
  EXPECT_TRUE(is_near(corners_of(parsed.scene())[0], {0, 100, 0}, 0.01F));
  EXPECT_TRUE(parsed.diagnostics.applied().contains("--animation"));
  EXPECT_THAT(parse_object(other).warnings(), HasSubstr("nothing to draw, only 1 animation"));
  EXPECT_THAT(parse_object(arm_object(), {.animations = {animation_file("c.bin", Buffer(134, 1))}}).warnings(),
              HasSubstr("--animation c.bin is left out: it is neither an object nor a raw animation"));
}

TEST(ZeldaObject, IsLookedForOnlyWhereOneMayBe) {
  const Buffer bytes = object_bytes(arm_object());
  EXPECT_EQ(format_of("object_arm", bytes), "oot-object");
  EXPECT_EQ(format_of("object_none", Buffer(4096, 6)), "foreign");
  EXPECT_EQ(detect(Source("a.xyz", Blob::own(bytes)), false), nullptr);
  EXPECT_EQ(detect(Source("a.xyz", Blob::own(bytes)), true), find_format("oot-object"));
  EXPECT_EQ(detect(Source("a.zmap", Blob::own(bytes)), true), find_format("oot-room"));
  EXPECT_EQ(parse("a.zobj.yaz0", yaz0_of(bytes)).triangles(), 1U);
  EXPECT_THAT(parse("a.zobj", Buffer(64)).warnings(), HasSubstr("empty: has nothing to draw"));
}

TEST(ZeldaObject, IgnoresLimbCyclesAndIndicesPastTheirValues) {
  LevelFile object(6);
  const Address list = List(object).one_triangle().end();
  const Address limb = object.add(halves({0, 0, 0, 0x00FF}).u32(list));
  object.add(words({object.add(words({limb})), 0x01000000}));
  EXPECT_THAT(model_names(parse_object(object)), ElementsAre(hex_name("list", list)));

  LevelFile arm = arm_object();
  add_animation(arm, 3, {no_keys, no_keys, {{{0}, {0}, {1, 2}}}});
  EXPECT_THAT(parse_object(arm).scene().animations, IsEmpty());
}

TEST(ZeldaObject, StopsAtItsLimits) {
  LevelFile many(6);
  const Address list = List(many).one_triangle().end();
  for (int i = 0; i < 4097; ++i) {
    List(many).call(list).end();
  }
  EXPECT_THAT(parse_object(many).errors(), HasSubstr("4097 loose lists is past the limit of 4096"));

  LevelFile skin(6);
  add_skeleton(skin, {{{}, -1, {4, skin.add(halves({-1, 0}).zeros(8))}}});
  EXPECT_THAT(parse_object(skin).errors(), HasSubstr("65535 vertices in a skin limb is past the limit"));

  LevelFile long_arm = arm_object();
  for (int i = 0; i < 102; ++i) {
    add_animation(long_arm, 32767, {no_keys, no_keys, no_keys});
  }
  EXPECT_THAT(parse_object(long_arm).errors(), HasSubstr("animation keys is past the limit"));

  LevelFile loops(6);
  const Address loop = loops.add(words({0xDE010000, loops.next()}));
  for (int i = 0; i < 16; ++i) {
    List(loops).one_triangle().call(i == 0 ? loop : 0x08000000).end();
  }
  const Parsed parsed = parse_object(loops);
  EXPECT_EQ(parsed.assets.size(), 15U);
  const std::size_t share = (200'000 + object_bytes(loops).size()) / 2;
  EXPECT_THAT(parsed.errors(), HasSubstr(fmt::format("limit of {} commands", share)));
}

TEST(ZeldaObject, DumpListsWhatWasFound) {
  const std::string text = Workspace({{"a.zobj", penguin_object()}}).dump("a.zobj", {.verbose = true});
  for (const char* part : {"limbs: 6", "frames: 21", "frames: 13", "limb 5", "G_VTX"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST(ZeldaObject, OfARomConvertsOnlyWhenSelected) {
  RomPlan plan{.levels = {{0, {scene_with_rooms(1).bytes(), {room_with_triangles(1)}}}}, .packed = true};
  plan.objects.assign(0x14, Buffer(16, 0x5A));
  // Link's frames are a file of their own, which gameplay_keep lists.
  plan.objects[0] = words({0x00010000, 0x07000000, 0x00020000, 0x07000086}).data();
  plan.objects[3] = link_frames({1, 2, 3});
  plan.objects[0x13] = object_bytes(player_object());
  const Buffer rom = rom_of(plan);
  EXPECT_EQ(parse("a.z64", rom).assets.size(), 1U);
  const Parsed parsed = parse("a.z64", rom, {.select = {"object_link_boy*"}});
  EXPECT_THAT(parsed.assets.at(0).member, testing::StartsWith("objects/object_link_boy.zobj/skeleton_"));
  EXPECT_EQ(parsed.scene().animations.at(1).name, "link_86");
  EXPECT_TRUE(is_near(parsed.scene().animations[1].channels[0].translations.at(1), {0, 3 * object_unit, 0}));
}

}  // namespace
}  // namespace ripkit::test
