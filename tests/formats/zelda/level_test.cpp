#include <fmt/core.h>

#include <glm/gtc/quaternion.hpp>

#include "builders/shapes.hpp"
#include "builders/zelda/collection.hpp"
#include "model/geometry.hpp"
#include "support.hpp"
#include "support/memory_companions.hpp"
#include "support/workspace.hpp"
#include "zelda/scene/staging.hpp"

namespace ripkit::test {
namespace {

using enum Equation::Selector;

glm::vec3 turned(const Node& node, glm::vec3 direction) { return std::get<Trs>(node.transform).rotation * direction; }

Buffer textured_scene(unsigned rooms, std::uint16_t texel, Address& texture) {
  LevelFile scene = scene_with_rooms(rooms);
  texture = scene.add(big_endian().u16(texel).zeros(30));
  return scene.bytes();
}

TEST(Detection, GoesByContent) {
  EXPECT_EQ(format_of("x", scene_with_rooms(1).bytes()), "oot-scene");
  EXPECT_EQ(format_of("x.zscene", room_with_triangles(1)), "oot-room");
  EXPECT_EQ(format_of("x.bin", Buffer(256)), "foreign");
  EXPECT_EQ(format_of("x.zscene", buffer_of("{\n  \"entities\": []\n}\n")), "foreign");
  EXPECT_THAT(parse("x.zscene", Buffer(256, 0x1F)).errors(), HasSubstr("malformed: offset 0x0: expected a header"));
  EXPECT_THAT(parse("x.zmap", Buffer(12)).errors(), HasSubstr("truncated"));
}

TEST(Companions, AreFoundFromEitherSideUnderEveryHabit) {
  Address texture = 0;
  const Buffer scene = textured_scene(1, 0xF801, texture);
  const Buffer room = room_with_triangles(1, texture);
  for (const auto& [scene_name, room_name] :
       std::vector<std::pair<std::string, std::string>>{{"spot_scene", "spot_room_0"},
                                                        {"Z2_TOWN", "Z2_TOWN_room_00"},
                                                        {"a_scene.zscene", "A_ROOM_0.ZMAP"},
                                                        {"Old Inn.zscene", "Old Inn Room 0.zmap"},
                                                        {"St. Anne_scene", "St. Anne_room_0"},
                                                        {"scene.zscene", "room_0.zroom"},
                                                        {"test_scene.zscene", "test_room0.zmap"},
                                                        {"a_scene.zscene", "a_scene Room 0.zmap"},
                                                        {"only.zscene", "room 00.zmap"},
                                                        {"a_scene.bin", "a_room_0.bin"},
                                                        {"scene.zscene.yaz", "room_0.zroom.yaz"}}) {
    const bool packed = scene_name.ends_with(".yaz");
    const Files files{{scene_name, packed ? yaz0_of(scene) : scene}, {room_name, packed ? yaz0_of(room) : room}};
    for (const std::string& input : {scene_name, room_name}) {
      const Parsed parsed = parse(files, input);
      EXPECT_EQ(parsed.warnings(), "") << input;
      EXPECT_EQ(colors_of(image_of(parsed))[0], red) << input;
    }
    const Workspace workspace(files);
    EXPECT_EQ(convert(workspace.batch({""})).count(Status::part), 1) << scene_name;
  }
}

TEST(Companions, APrefixMustMatchWhole) {
  const Files files{
      {"Grove.zscene", scene_with_rooms(11).bytes()},    {"Grove Inn.zscene", scene_with_rooms(1).bytes()},
      {"Grove Inn Room 0.zmap", room_with_triangles(1)}, {"Grove Room 10.zmap", room_with_triangles(2)},
      {"Grove Room 2.zmap", room_with_triangles(4)},     {"Grove Room 3.png", buffer_of("a picture")}};
  const Parsed parsed = parse(files, "Grove.zscene");
  EXPECT_EQ(parsed.triangles(), 6);
  EXPECT_EQ(parsed.scene().nodes.at(1).name, "room_2");
  EXPECT_THAT(parsed.warnings(), HasSubstr("missing-companion: rooms 0, 1, 3, 4, 5, 6, 7, 8, 9 of 11 not found"));
  EXPECT_EQ(parse(files, "Grove Room 2.zmap").triangles(), 4);
}

TEST(Companions, AStrayRoomDoesNotTakeAnotherLevelsTextures) {
  Address texture = 0;
  Files files{{"a_scene.zscene", textured_scene(1, 0xF801, texture)}};
  files["a_room_0.zmap"] = files["b_room_0.zmap"] = room_with_triangles(1, texture);
  const Parsed parsed = parse(files, "b_room_0.zmap");
  EXPECT_THAT(parsed.warnings(), HasSubstr("b_scene.zscene"));
  EXPECT_THAT(parsed.scene().images, IsEmpty());
  EXPECT_EQ(parsed.triangles(), 1);
}

TEST(Companions, SearchFoldersAreTried) {
  const Workspace workspace(
      {{"a/x_scene.zscene", scene_with_rooms(1).bytes()}, {"b/x_room_0.zmap", room_with_triangles(1)}});
  Batch batch = workspace.batch({"a"});
  batch.options.search = {workspace.path("b")};
  EXPECT_EQ(convert(batch).count(Status::ok), 1);
}

TEST(Damage, InOneRoomOrListSparesTheRest) {
  LevelFile scene = scene_with_rooms(2);
  scene.command(0x0F, 4, 0x02FFFF00);
  Buffer cut = room_with_triangles(1);
  cut.resize(cut.size() - 12);
  const Parsed parsed = parse(
      {{"scene.zscene", scene.bytes()}, {"room_0.zmap", cut}, {"room_1.zmap", room_with_triangles(2)}}, "scene.zscene");
  EXPECT_THAT(parsed.errors(), HasSubstr("truncated: room_0.zmap: offset"));
  EXPECT_THAT(parsed.warnings(), HasSubstr("header command 0F is left out"));
  EXPECT_EQ(parsed.triangles(), 2);
}

TEST(Nodes, MarkActorsSpawnsAndTransitions) {
  Stage stage;
  stage.scene.list(0x00, 1, actor_record(0, {40, 80, 120}, {0, 0x4000, 0})).list(0x06, 0, halves({0}));
  stage.scene.list(0x0E, 1, halves({0x00FF, 0xFF02, 0x2009, 1, 2, 3, 0x8000, 0x3F}));
  stage.room.list(0x01, 2, actor_record(0x0A, {}, {}, 0x1234).bytes(actor_record(0x7777, {}).data()));
  const Parsed parsed = stage.convert();
  EXPECT_TRUE(parsed.node("spawn_0").spawn);
  EXPECT_TRUE(is_near(std::get<Trs>(parsed.node("spawn_0").transform).translation, {1, 2, 3}));
  EXPECT_TRUE(is_near(turned(parsed.node("spawn_0"), {0, 0, 1}), {1, 0, 0}));
  EXPECT_THAT(to_json(parsed.node("En_Box.0.0").extras), HasSubstr(R"("id":"0x000A","params":"0x1234")"));
  EXPECT_TRUE(parsed.has_node("actor_0x7777.0.1"));
  EXPECT_THAT(to_json(parsed.node("En_Door.0").extras), HasSubstr(R"("rooms":[0,-1],"cameras":[-1,2])"));
}

TEST(Nodes, MajorasMaskPacksDegreesAndHalfDays) {
  Stage stage;
  stage.scene.command(0x1B, 0, 0);
  stage.room.list(0x01, 1, actor_record(0x4006, {}, {45 << 7 | 5, 90 << 7 | 3, 0x21}));
  const Parsed parsed = stage.convert();
  EXPECT_TRUE(is_near(turned(parsed.node("En_Box.0.0"), {0, 0, 1}), {1, 0, 0}));
  EXPECT_THAT(to_json(parsed.node("En_Box.0.0").extras), HasSubstr(R"("cutscene":3,"half_days":"0x2A1")"));
}

TEST(Extras, HoldTheHeadersSettings) {
  Stage stage;
  set_collision(stage.scene, {{{{0x200, 0}, build::quad({}, {9, 0, 0}, {0, 0, 9})}}});
  stage.scene.list(0x13, 0, halves({0x00CD, 0x7FFF, 0x1111})).command(0x15, 2, 0x133C).command(0x11, 0, 0x1D000100);
  stage.scene.list(0x0F, 1, light_record({1, 2, 3, 0}, {-4, 5, 6}, {7, 8, 9, 0}));
  stage.room.command(0x10, 0, 0x0C1EFF00).command(0x05, 0, 0xFF000228).list(0x0B, 1, halves({0x0E}));
  const Parsed parsed = stage.convert();
  for (const char* text : {R"("exits":["0x00CD","0x7FFF"])", R"("night_ambience":"none","music":60)", R"("id":29)",
                           R"("light1_direction":[-4,5,6],"light1_color":[7,8,9])", R"("fog_near":996)"}) {
    EXPECT_THAT(to_json(parsed.scene().extras), HasSubstr(text));
  }
  EXPECT_EQ(to_json(parsed.node("room_0").extras),
            R"({"wind":{"direction":[-1,0,2],"strength":40},"objects":["0x000E object_box"],)"
            R"("time":{"clock":"12:30","speed":0}})");
}

TEST(Variants, AreTheHeaderLayers) {
  Stage stage;
  stage.list.set(geometry::lighting).one_triangle({0, 127, 0, 255});
  Writer settings;
  for (const Rgba ambient : {black, green, black, blue}) {
    settings.bytes(light_record(ambient, {}, black).data());
  }
  stage.scene.list(0x0F, 4, settings);
  set_lists(stage.room, stage.list.end());
  const Address adult = stage.room.add(stage.room.list(0x01, 1, actor_record(0x0A, {})).header());
  stage.room.command(0x01, 0, 0).list(0x18, 0, words({0, adult, 0, adult, 0, 0xFFFFFFFF}));
  const auto variant = [&](const char* name) { return parse(stage.files(), "a_scene.zscene", {.variant = name}); };
  EXPECT_FALSE(variant("").has_node("En_Box.0.0"));
  EXPECT_EQ(variant("adult-day").primitive("room_0").colors[0], glm::vec4(0, 1, 0, 1));
  EXPECT_TRUE(variant("adult-night").has_node("En_Box.0.0"));
  EXPECT_EQ(variant("adult-night").primitive("room_0").colors[0], glm::vec4(0, 0, 1, 1));
  EXPECT_THAT(variant("child-night").notes(), HasSubstr("it has child-day, adult-day, adult-night, cutscene-0\n"));
}

TEST(Layers, ComeOnRequest) {
  Stage stage;
  Primitive reversed = build::quad({}, {40, 0, 0}, {0, 0, 40});
  reverse_winding(reversed);
  set_collision(stage.scene, {{{{0, 8}, reversed}, {{0, 7}, reversed}}, halves({40, 80, 0, 40, 120, 0, 7, 0xE000})});
  const Address points = stage.scene.add(halves({40, 0, 0, 40, 0, 80}));
  stage.scene.list(0x0D, 0, words({0x02000000, points})).list(0x13, 0, words({0x02000000, points}));
  EXPECT_THAT(stage.convert().notes(), HasSubstr("left out: 1 path (add --with paths)"));

  const Parsed parsed = stage.convert({.layers = {Layer::collision, Layer::water, Layer::paths}});
  EXPECT_EQ(parsed.triangles(), 6);
  EXPECT_TRUE(is_near(computed_normals(parsed.primitive("collision"))[0], {0, 1, 0}));
  EXPECT_EQ(parsed.material("collision").name, "surface_0_grass");
  EXPECT_NE(parsed.scene().materials[0].base_color, parsed.scene().materials[1].base_color);
  EXPECT_TRUE(is_near(parsed.primitive("water_0").positions[2], {2, 2, 3}));
  EXPECT_THAT(to_json(parsed.node("water_0").extras), HasSubstr(R"("room":"all")"));
  EXPECT_TRUE(is_near(parsed.primitive("path_0").positions[1], {0, 0, 2}));
}

TEST(Backgrounds, AJpegGoesBesideTheModelUnchanged) {
  Stage stage;
  const Buffer jpeg = jpeg_of(32, 24);
  const Address picture = stage.room.add(Writer().bytes(jpeg).zeros(99));
  const Address entry = stage.room.add(words({stage.list.one_triangle().end(), 0}));
  stage.room.list(0x0A, 0, words({0x01010000, entry, picture, 0, 0, 0x014000F0, 0x00020000, 0}));
  const Workspace workspace(stage.files());
  Batch batch = workspace.batch({"a_scene.zscene"});
  convert(batch);
  EXPECT_EQ(workspace.read("out/a_scene.zscene.room_0_background.jpg"), chars_of(jpeg));
  batch.target = Target::png;
  convert(batch);
  EXPECT_THAT(workspace.names("out"), Contains("a_scene_zscene/room_0_background.png"));
}

TEST(Backgrounds, SeveralComeWithTheirCamerasAndMayBeRaw) {
  Stage stage;
  const Address pose = stage.scene.add(halves({40, 0, 0, 0x2000, 0x4000, 0, 4500, -1, 0}));
  set_collision(stage.scene, {.cameras = stage.scene.add(words({0x00010000, 0, 0x00190003, pose}))});
  Writer records = words({0x0100, stage.room.add(halves({0xF801, 0x003F})), 0, 0, 0x00020001, 0x00020000, 0});
  records.bytes(words({0x0700, stage.room.add(words({0x01000000})), 0, stage.room.add(halves({0xFFFF, 0x07C1})),
                       0x00020001, 0x02018000, 0x00020000})
                    .data());
  stage.room.list(0x0A, 0, words({0x01020000, stage.room.add(words({0, 0})), 0x02000000, stage.room.add(records)}));
  const Parsed parsed = parse(stage.files(), "a_scene.zscene");
  ASSERT_EQ(parsed.asset().images.size(), 2);
  EXPECT_THAT(colors_of(parsed.asset().images[0]), ElementsAre(red, blue));
  EXPECT_THAT(colors_of(parsed.asset().images[1]), ElementsAre(green, white));
  const Node& camera = parsed.node("camera_1");
  EXPECT_FLOAT_EQ(camera.camera->vertical_fov, glm::radians(45.F));
  EXPECT_TRUE(is_near(turned(camera, {0, 0, -1}), {0.70711, -0.70711, 0}, 1e-4F));
  EXPECT_THAT(to_json(camera.extras), HasSubstr("room_0_background_0"));
}

TEST(Meshes, Type3DrawsNothingAndOthersAreRefused) {
  Stage stage;
  stage.room.list(0x0A, 0, words({0x03000000}));
  EXPECT_EQ(parse(stage.files(), "a_scene.zscene").errors(), "");
  EXPECT_THAT(parse(stage.files(), "a_scene.zscene").warnings(), testing::StartsWith("unconfirmed"));
  EXPECT_EQ(parse(stage.files(), "a_scene.zscene").triangles(), 0);
  stage.room.list(0x0A, 0, words({0x04000000}));
  EXPECT_THAT(parse(stage.files(), "a_scene.zscene").errors(), HasSubstr("expected a mesh type from 0 to 3, found 4"));
}

Parsed animated(Stage& stage, unsigned type, const Writer& parameters) {
  stage.scene.list(0x1A, 0, words({0xFF000000 | type, stage.scene.add(parameters)}));
  return stage.convert();
}

TEST(Animation, ScrollSpeedsGoIntoExtras) {
  Stage stage;
  stage.scene.command(0x1B, 0, 0);
  stage.list.texture(stage.plain_texture(1), {}).call(0x08000000).one_triangle().tile({}).one_triangle();
  for (const unsigned type : {0, 1, 8}) {
    const Parsed parsed = animated(stage, type, words({0x02010404, 0}));
    EXPECT_EQ(to_json(parsed.scene().materials.at(0).extras),
              R"({"animated_by_segments":[8],"uv_scroll":[-2.5,1.25]})");
    EXPECT_THAT(parsed.scene().materials.at(1).extras, IsEmpty());
  }
}

TEST(Animation, ColoursStandAtTheirFirstKey) {
  Stage stage;
  stage.list.call(0x08000000).combine(Equation::product(primitive, environment), Equation::just(one)).one_triangle();
  const Address primitives = stage.scene.add(words({0xFFFF00FF, 0}));
  const Address environments = stage.scene.add(words({0x00FFFFFF}));
  for (const unsigned type : {2, 3, 4}) {
    EXPECT_EQ(animated(stage, type, words({0x00010001, primitives, environments, 0})).material("room_0").base_color,
              glm::vec4(0, 1, 0, 1));
  }
  EXPECT_EQ(animated(stage, 9, words({0x02000001, 0, 0xFF0000FF, 0})).material("room_0").base_color,
            glm::vec4(1, 0, 0, 1));
  for (const unsigned type : {6, 10, 15, 16}) {
    EXPECT_NEAR(animated(stage, type, Writer().zeros(16).text("\3\1\1\1\1\1\1\1\1\1\1\1\1\1\1\1"))
                    .material("room_0")
                    .base_color.r,
                0.21586, 1e-4);
  }
}

TEST(Animation, TexturesStandAtTheirFirstFrame) {
  Stage stage;
  stage.list.texture(0x08000000, {}).one_triangle();
  const Address first = stage.plain_texture(0xF801);
  const Address other = stage.plain_texture(0x003F);
  const std::map<unsigned, Writer> parameters{
      {5, words({0x00020000, stage.scene.add(words({other, first})), stage.scene.add(halves({0x0100}))})},
      {7, words({first, other, 0, 0, 0, 0})},
      {11, words({0, 0, first, other})},
      {12, words({0, 0, 0, 0, 0, 0, first, other})},
      {13, words({0, 0x00020000, 0x00050000, first})},
      {14, words({0, 0, 0, 0, 0, 0x00030000, 0x00050009, first, other})}};
  for (const auto& [type, fields] : parameters) {
    EXPECT_EQ(colors_of(image_of(animated(stage, type, fields)))[0], red) << type;
  }
}

TEST(HackerOot, IsOcarinaOfTimeAndHasItsAnimationsRead) {
  for (const bool f3dex3 : {false, true}) {
    for (const bool wide_type : {false, true}) {
      Stage stage;
      stage.list.texture(stage.plain_texture(1), {}).call(0x09000000).one_triangle();
      const Address steps = stage.scene.add(words({0x02010404}));
      const Writer records = wide_type ? words({0x01000000, 0, steps, 0xFE000000, 0, steps})
                                       : words({0x01000000, steps, 0xFE000000, steps});
      unsigned tag = 0x1A;
      if (f3dex3) {
        stage.scene.list(tag++, 1, Writer().text("\1\1\1\1", 28));
      }
      stage.scene.list(tag, 0, records).list(tag + 1, 1, halves({700, -1, -3, -1}).zeros(8));
      stage.scene.list(tag + 2, 1, words({0x00010003, steps}));
      const Parsed parsed = stage.convert();
      EXPECT_EQ(parsed.warnings(), "");
      EXPECT_THAT(to_json(parsed.scene().extras), HasSubstr("Ocarina of Time"));
      EXPECT_THAT(to_json(parsed.material("room_0").extras), HasSubstr(R"("uv_scroll":[-2.5,1.25])"));
    }
  }
}

TEST(HackerOot, IsToldFromMajorasMaskByWhatCommand1BPointsTo) {
  Stage stage;
  stage.scene.list(0x1B, 0, words({0xFF000000, stage.scene.add(words({0}))}));
  EXPECT_THAT(to_json(stage.convert().scene().extras), HasSubstr("Ocarina of Time"));
  stage.scene.list(0x1B, 1, halves({700, -1, -3, -1}).zeros(8));
  EXPECT_THAT(to_json(stage.convert().scene().extras), HasSubstr("Majora's Mask"));
}

/// Gives the room the headers of all four ages, and converts one.
Parsed convert_at(Stage& stage, unsigned draw_config, const char* variant) {
  stage.others = {{"conf.txt", buffer_of(fmt::format("config {}", draw_config))}};
  const Address header = stage.scene.add(stage.scene.header());
  stage.scene.list(0x18, 0, words({header, header, header, 0xFFFFFFFF}));
  return stage.convert({.variant = variant});
}

TEST(DrawConfigs, SetColoursByAge) {
  const auto alpha = [](unsigned draw_config, Address segment, const char* variant) {
    Stage stage;
    stage.list.call(segment << 24U).render(render_mode::translucent);
    stage.list.combine(Equation::just(one), Equation::just(environment)).one_triangle();
    const Parsed parsed = convert_at(stage, draw_config, variant);
    EXPECT_THAT(parsed.warnings(), testing::StartsWith("unconfirmed"));
    return std::lround(parsed.material("room_0").base_color.a * 255);
  };
  EXPECT_EQ(alpha(5, 8, "child-day"), 168);
  EXPECT_EQ(alpha(5, 9, "adult-day"), 255);
  EXPECT_EQ(alpha(4, 11, "adult-day"), 215);
  EXPECT_EQ(alpha(23, 8, "adult-day"), 160);
  EXPECT_EQ(alpha(23, 11, "adult-day"), 180);
  EXPECT_EQ(alpha(29, 8, "adult-day"), 160);
}

TEST(DrawConfigs, PickTexturesByTimeAndAge) {
  const auto offset = [](unsigned draw_config, const char* variant) {
    Stage stage;
    stage.scene.add(Buffer(0x10000));
    stage.list.texture(0x08000000, {}).one_triangle();
    return image_of(convert_at(stage, draw_config, variant)).name;
  };
  EXPECT_EQ(offset(11, "child-day"), "scene_009678_RGBA16");
  EXPECT_EQ(offset(11, "adult-night"), "scene_00DE78_RGBA16");
  EXPECT_EQ(offset(45, "child-day"), "scene_002350_RGBA16");
  EXPECT_EQ(offset(45, "adult-day"), "scene_001350_RGBA16");
}

TEST(DrawConfigs, ASegmentMayBeAListInOnePassAndATextureInTheOther) {
  Stage stage;
  stage.scene.add(Buffer(0x02009808 - stage.scene.next()));
  stage.plain_texture(0x4243);
  const Address window = List(stage.room).texture(0x08000000, {}).one_triangle().end();
  set_lists(stage.room, stage.list.call(0x08000000).one_triangle().end(), window);
  const Parsed parsed = parse(stage.files("spot18"), "spot18_scene.zscene");
  EXPECT_THAT(parsed.warnings(), Not(HasSubstr("F3DZEX2")));
  EXPECT_EQ(parsed.scene().images.at(0).name, "scene_009808_RGBA16");
}

TEST(DrawConfigs, CallOneMoreListAtNight) {
  for (const auto& [draw_config, segment, list] : {std::array{1U, 10U, 0x03012B20U}, {14U, 8U, 0x0300AA48U}}) {
    Stage stage;
    stage.list.call(segment << 24U).one_triangle();
    EXPECT_THAT(convert_at(stage, draw_config, "child-night").warnings(), HasSubstr("the room has no list at"));
    List lights(stage.room);
    lights.one_triangle();
    stage.room.add(Buffer(list - stage.room.next()));
    ASSERT_EQ(lights.end(), list);
    EXPECT_EQ(convert_at(stage, draw_config, "adult-day").triangles(), 1);
    EXPECT_EQ(convert_at(stage, draw_config, "child-night").triangles(), 2);
  }
}

TEST(DrawConfigs, ComeFromTheNameOrTheProjectsSettings) {
  Stage stage;
  stage.list.call(0x0B000000).render(render_mode::translucent);
  stage.list.combine(Equation::just(one), Equation::just(environment)).one_triangle();
  const auto alpha_as = [&](const char* name) { return stage.convert({}, name).material("room_0").base_color.a * 255; };
  EXPECT_NEAR(alpha_as("a"), 128, 0.01);
  EXPECT_NEAR(alpha_as("spot04"), 50, 0.01);
  EXPECT_NEAR(alpha_as("kokiri_forest"), 50, 0.01);
  stage.others = {{"config.toml", buffer_of("\xEF\xBB\xBF# fire\r\n  DRAW_FUNC_INDEX=0x12 # 4\r\n")}};
  EXPECT_NEAR(alpha_as("spot04"), 64, 0.01);
  stage.others = {{"conf.txt", buffer_of("unk-a 0\nconfig\t4\n")}};
  EXPECT_NEAR(alpha_as("a"), 50, 0.01);
  stage.others = {{"conf.txt", {'c', 0}}};
  EXPECT_THAT(stage.convert().warnings(), HasSubstr("bad-companion: conf.txt is left out: offset 0x1"));
}

TEST(DrawConfigs, GiveScrollSpeeds) {
  Stage stage;
  stage.list.texture(stage.plain_texture(1), {}).call(0x08000000).one_triangle();
  const auto extras_as = [&](const char* name) {
    return to_json(stage.convert({}, name).scene().materials.at(0).extras);
  };
  // Kokiri Forest's waterfall moves its tile by (-1, 10) quarter texels, 20 times a second, over 4 x 4 texels.
  EXPECT_EQ(extras_as("spot04"), R"({"animated_by_segments":[8],"uv_scroll":[1.25,-12.5]})");
  EXPECT_EQ(extras_as("a"), R"({"animated_by_segments":[8]})");
}

TEST(DrawConfigs, ZorasDomainIsFrozenForTheAdult) {
  EXPECT_EQ(zelda::retail_scrolls(6, false)[12][1], glm::vec2(0, -5));
  EXPECT_EQ(zelda::retail_scrolls(6, true)[12][1], glm::vec2(0));
}

TEST(DrawConfigs, ADayTextureIsTakenOnlyIfNoOtherLiesThere) {
  Stage stage;
  stage.scene.add(Buffer(0x02005210 - stage.scene.next()));
  const Address day = stage.plain_texture(0xF801);
  stage.scene.add(Buffer(8));  // or the scene would end inside the other texture
  stage.list.texture(0x08000000, {}).one_triangle();
  EXPECT_EQ(colors_of(image_of(stage.convert({}, "souko")))[0], red);
  stage.list.texture(day + 8, {}).one_triangle();
  EXPECT_THAT(stage.convert({}, "souko").warnings(), HasSubstr("segment 8: textures are left white"));
}

TEST(Extras, HoldTheListsOfMajorasMask) {
  Stage stage;
  const Address map_rooms = stage.scene.add(halves({0x0100, 1, -2, 3, 4}));
  stage.scene.list(0x02, 1, halves({5, 3, 0x0200, 0x0010})).list(0x17, 1, halves({0x0200, 0x0020, -1, 0x0102}));
  stage.scene.list(0x1B, 1, halves({700, -1, -3, 2, 4}).zeros(6)).list(0x1C, 0, words({map_rooms, 0x00140000}));
  stage.scene.list(0x1E, 1, halves({1, 2, 3, 4, -5}));
  stage.room.list(0x0C, 2, halves({0x0100, 0xFF02, 0x0304, 0x0506, 0, 0, 0, 0x0200, 1, 2, 3, 0x0405, 0x0607, 8}));
  const Parsed parsed = stage.convert();
  for (const char* text : {R"("cutscene_cameras":[{"setting":5,"points":3,"address":"0x02000010"}])",
                           R"("cutscenes":[{"script":"0x02000020","next_entrance":-1,"spawn":1,"flags":2}])",
                           R"("actor_cutscenes":[{"priority":700,"length":-1,"camera":-3,"script":2,"next":4}])",
                           R"("minimap_scale":20,"minimap_rooms":[{"map":256,"offset":[1,-2,3],"flags":4}])",
                           R"("minimap_chests":[{"room":1,"flag":2,"position":[3,4,-5]}])"}) {
    EXPECT_THAT(to_json(parsed.scene().extras), HasSubstr(text));
  }
  EXPECT_EQ(to_json(parsed.node("room_0").extras),
            R"({"lights":[{"type":"directional","direction":[-1,2,3],"color":[4,5,6]},)"
            R"({"type":"glowing point","position":[1,2,3],"color":[4,5,6],"glow":7,"radius":8}]})");
}

TEST(Documents, GiveTheSameModelEachTimeTheyAreBuilt) {
  const Files files = build::zelda::seeds();
  const MemoryCompanions companions(files, "ydan_scene.zscene");
  const Source source = companions.open("ydan_scene.zscene");
  Diagnostics diagnostics;
  const auto document = reader_as<DocumentReader>(detect(source))->read({source, diagnostics});
  document->link({companions, diagnostics});
  const BuildOptions options(Options{.layers = {Layer::collision, Layer::water, Layer::paths}});
  std::array<Diagnostics, 2> messages;
  const Asset first = document->build({options, {}, messages[0]});
  document->build({options, {.variant = document->variants().size() - 1}, diagnostics});
  const Asset second = document->build({options, {}, messages[1]});
  expect_same_model(first.scene.value(), second.scene.value());
  EXPECT_EQ(to_json(first.scene->extras), to_json(second.scene->extras));
  EXPECT_EQ(messages[0].messages().size(), messages[1].messages().size());
}

TEST(Dump, NamesThingsAndDisassemblesOnRequest) {
  const Workspace workspace(build::zelda::samples());
  const std::string brief = workspace.dump("shrine_scene.zscene");
  EXPECT_THAT(brief, testing::AllOf(HasSubstr("En_Kusa"), HasSubstr("object_kusa"), Not(HasSubstr("G_VTX"))));
  EXPECT_THAT(workspace.dump("shrine_scene.zscene", {.verbose = true}),
              testing::AllOf(HasSubstr("G_TRI1 = (0, 1, 2)"), HasSubstr("G_DL = call 0x8000000")));
}

TEST(Samples, AndSeedsConvertWithoutErrors) {
  const Parsed shrine = parse(build::zelda::samples(), "shrine_scene.zscene");
  EXPECT_EQ(shrine.errors() + shrine.warnings(), "");
  const Files seeds = build::zelda::seeds();
  for (const char* name : {"ydan_scene.zscene", "plain.z64", "packed.v64"}) {
    const Parsed parsed = parse(seeds, name);
    EXPECT_EQ(parsed.errors(), "") << name;
    EXPECT_THAT(parsed.warnings(), testing::MatchesRegex("(unconfirmed: [^\n]*\n)+")) << name;
    EXPECT_EQ(parsed.asset().images.size(), 2) << name;
  }
}

}  // namespace
}  // namespace ripkit::test
