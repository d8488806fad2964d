#include <gtest/gtest.h>

#include "builders/zelda/rom.hpp"
#include "model/geometry.hpp"
#include "ripkit/render.hpp"
#include "support.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

constexpr Rgba yellow{255, 255, 0, 255};
constexpr int red16 = 0xF801;
constexpr int green16 = 0x07C1;
constexpr int blue16 = 0x003F;
constexpr int yellow16 = 0xFFC1;

Options with_layers(std::set<Layer> layers) { return {.layers = std::move(layers)}; }

/// 16 x 12 pixels.
std::vector<Rgba> picture_of(const Scene& scene, Viewpoint viewpoint) {
  Diagnostics diagnostics;
  return {std::from_range, render(scene, {16, 12, viewpoint}, diagnostics).colors()};
}

/// What a narrow camera in the middle of the sky sees.
Rgba sky_towards(const Parsed& parsed, glm::vec3 direction) {
  Scene scene = parsed.scene();
  for (Node& node : scene.nodes) {
    node.camera.reset();
    node.mesh = node.name == "sky" ? node.mesh : std::nullopt;
  }
  const glm::vec3 back = -glm::normalize(direction);
  const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), back));
  const glm::vec3 centre = std::get<Trs>(parsed.node("sky").transform).translation;
  const glm::mat4 pose(glm::vec4(right, 0), glm::vec4(glm::cross(back, right), 0), glm::vec4(back, 0),
                       glm::vec4(centre, 1));
  scene.add(Node{.transform = pose, .camera = Camera{0.01F}});
  Diagnostics diagnostics;
  return render(scene, {128, 2, Viewpoint::camera}, diagnostics).colors()[64];
}

/// The top left quarter of face N has colour N + 1, and the rest colour 0. Indices are in the palette's upper half.
Buffer cube_texels() {
  Buffer texels(0xC000, 0x80);
  for (std::size_t face = 0; face < 5; ++face) {
    for (std::size_t row = 0; row < (face < 4 ? 32 : 64); ++row) {
      std::ranges::fill(std::span(texels).subspan(face * 0x2000 + row * 128, 64), 0x81 + face);
    }
  }
  return texels;
}

Buffer cube_palette(int ground = 0) {
  return halves({ground, red16, green16, blue16, yellow16, 0xFFFF}).zeros(0x100 - 12).data();
}

/// The left half of each wall is red, green, blue or yellow, and the right half black.
Files panorama_files(const std::string& name, std::size_t walls) {
  Writer texels;
  Writer palettes;
  for (std::size_t wall = 0; wall < walls; ++wall) {
    for (int row = 0; row < 256; ++row) {
      texels.bytes(Buffer(128, 1)).zeros(128);
    }
    palettes.bytes(halves({1, std::array{red16, green16, blue16, yellow16}.at(wall)}).data()).zeros(0x200 - 4);
  }
  return {{name + "_static", texels.data()}, {name + "_pal_static", palettes.data()}};
}

void add_fine_day(Stage& stage, std::uint32_t skybox = 0x01000000) {
  stage.scene.command(0x11, 0, skybox);
  stage.list.one_triangle();
  stage.others = {{"vr_fine1_static", cube_texels()}, {"vr_fine1_pal_static", cube_palette()}};
}

TEST(Sky, FacesLieAsInTheGameAndAreMirroredBelow) {
  Stage stage;
  add_fine_day(stage);
  const Parsed parsed = stage.convert(with_layers({Layer::sky}));
  EXPECT_EQ(parsed.errors() + parsed.warnings(), "");
  EXPECT_TRUE(parsed.material("sky").unlit);
  for (const float y : {0.8F, -0.8F}) {
    EXPECT_EQ(sky_towards(parsed, {-0.5F, y, -1}), red);
    EXPECT_EQ(sky_towards(parsed, {0.5F, y, 1}), green);
    EXPECT_EQ(sky_towards(parsed, {-1, y, 0.5F}), blue);
    EXPECT_EQ(sky_towards(parsed, {1, y, -0.5F}), yellow);
    EXPECT_EQ(sky_towards(parsed, {-0.4F, y, 0.4F}), white);
    EXPECT_EQ(sky_towards(parsed, {-0.5F, y / 4, -1}), black);
  }
  EXPECT_TRUE(is_near(parsed.primitive("sky").uv_sets[0][2], {124.5F / 125, 62.5F / 63}));
}

TEST(Sky, LeavesTheFramingAsItIs) {
  Stage stage;
  add_fine_day(stage);
  const auto is_white = std::views::transform([](Rgba color) { return color == white; });
  const std::vector<Rgba> plain = picture_of(stage.convert().scene(), Viewpoint::front);
  const std::vector<Rgba> with_sky = picture_of(stage.convert(with_layers({Layer::sky})).scene(), Viewpoint::front);
  EXPECT_THAT(plain, Contains(white));
  EXPECT_NE(plain, with_sky);
  EXPECT_TRUE(std::ranges::equal(plain | is_white, with_sky | is_white));
}

TEST(Sky, IsOfferedOnlyWhereTheGameShowsOne) {
  Stage stage;
  add_fine_day(stage);
  EXPECT_THAT(stage.convert().notes(), HasSubstr("left out: the sky (add --with sky)"));
  EXPECT_FALSE(stage.convert().has_node("sky"));
  stage.room.command(0x12, 0, 0x01000000);
  EXPECT_THAT(stage.convert().notes(), Not(HasSubstr("sky")));
  stage.room.command(0x12, 0, 0);
  stage.scene.command(0x11, 0, 0x1D000000);
  EXPECT_THAT(stage.convert().notes(), Not(HasSubstr("sky")));
}

TEST(Sky, AMissingOneIsNamedAndAnotherCubeMayStandIn) {
  Stage stage;
  add_fine_day(stage, 0x03000000);
  const Parsed stand_in = stage.convert(with_layers({Layer::sky}));
  EXPECT_TRUE(stand_in.has_node("sky"));
  EXPECT_THAT(stand_in.warnings(), HasSubstr("vr_fine1_static stands in; looked for vr_cloud2_static"));
  stage.others.clear();
  const Parsed missing = stage.convert(with_layers({Layer::sky}));
  EXPECT_FALSE(missing.has_node("sky"));
  EXPECT_THAT(missing.warnings(), HasSubstr("vr_cloud2_pal_static, or z64rom's skybox/0x06-*/skybox.tex"));
}

TEST(Sky, ADamagedOneCostsOnlyItself) {
  Stage stage;
  add_fine_day(stage);
  stage.others["vr_fine1_pal_static"].resize(10);
  EXPECT_THAT(stage.convert(with_layers({Layer::sky})).warnings(),
              HasSubstr("256 bytes in its palette file, found 10"));
  stage.others["vr_fine1_static"].resize(99);
  const Parsed parsed = stage.convert(with_layers({Layer::sky}));
  EXPECT_THAT(parsed.warnings(), HasSubstr("expected a cube sky of 49152 or 65536 bytes, found 99"));
  EXPECT_EQ(parsed.triangles(), 1);
}

TEST(Sky, IsFoundByItsNumberInAZ64romProject) {
  Stage stage;
  stage.scene.command(0x11, 0, 0x01010000);
  set_lists(stage.room, stage.list.one_triangle().end());
  const Workspace workspace({{"rom/scene/0x01-A/scene.zscene", stage.scene.bytes()},
                             {"rom/scene/0x01-A/room_0.zroom", stage.room.bytes()},
                             {"rom/system/skybox/0x01-Clear/skybox.tex", Buffer(1)},
                             {"rom/system/skybox/0x01-Clear/skybox.pal", Buffer(1)},
                             {"rom/system/skybox/0x05-Any name/skybox.tex", cube_texels()},
                             {"rom/system/skybox/0x05-Any name/skybox.pal", cube_palette()}});
  Batch batch = workspace.batch({"rom/scene/0x01-A/scene.zscene"});
  batch.options.layers = {Layer::sky};
  batch.target = Target::png;
  convert(batch);
  EXPECT_THAT(workspace.names("out"), Contains("scene_zscene/sky_4.png"));
}

TEST(Sky, ComesFromTheRomByDayAndByNight) {
  LevelFile scene = scene_with_rooms(1);
  scene.command(0x11, 0, 0x01000000);
  scene.list(0x18, 0, words({scene.add(scene.header())}));
  RomPlan plan{.levels = {{0, RomLevel{scene.bytes(), {room_with_triangles(1)}}}}};
  for (const int ground : {0, green16, 0, blue16, 0, 0, 0, 0}) {
    plan.last_files.push_back(cube_texels());
    plan.last_files.push_back(cube_palette(ground));
  }
  const Buffer rom = rom_of(plan);
  Options options = with_layers({Layer::sky});
  EXPECT_EQ(sky_towards(parse("game.z64", rom, options), {0, 0.1F, 1}), green);
  options.variant = "child-night";
  EXPECT_EQ(sky_towards(parse("game.z64", rom, options), {0, 0.1F, 1}), blue);
}

void set_cameras(Stage& stage, const std::vector<std::pair<std::uint32_t, Writer>>& cameras) {
  Writer records = big_endian();
  for (const auto& [setting, pose] : cameras) {
    records.u16(setting).u16(3).u32(stage.scene.add(pose));
  }
  set_collision(stage.scene, {.cameras = stage.scene.add(records)});
}

/// Looks along -Z.
Writer pose_at(int x, int y, int z) { return halves({x, y, z, 0, 0x8000, 0, 60, -1, 0}); }

void add_market(Stage& stage) {
  stage.scene.command(0x11, 0, 0x09000000);
  set_cameras(stage, {{0x1A, pose_at(20, 10, 80)}});
  stage.list.op(0xD7000000).one_triangle();
}

TEST(Panorama, ANoteExplainsTheBlocksUntilItCoversThem) {
  Stage stage;
  add_market(stage);
  EXPECT_THAT(stage.convert().notes(), testing::ContainsRegex("panorama.*plain blocks.*--with sky"));
  EXPECT_EQ(stage.convert(with_layers({Layer::sky})).triangles(), 1);
  stage.others = panorama_files("vr_MDVR", 4);
  const Parsed parsed = stage.convert(with_layers({Layer::sky}));
  EXPECT_EQ(parsed.triangles(), 8);
  EXPECT_THAT(parsed.warnings(), testing::StartsWith("unconfirmed"));
  EXPECT_TRUE(is_near(std::get<Trs>(parsed.node("sky").transform).translation, {0.5F, 0.25F, 2}));
  EXPECT_EQ(sky_towards(parsed, {0.5F, 0, 1}), blue);
  EXPECT_EQ(sky_towards(parsed, {1, 0, -0.5F}), green);
  EXPECT_EQ(sky_towards(parsed, {-1, 0, 0.5F}), yellow);
  const std::vector<Rgba> view = picture_of(parsed.scene(), Viewpoint::corner);
  EXPECT_THAT((std::vector{view.front(), view.back()}), ElementsAre(red, black));
  EXPECT_EQ(stage.convert(with_layers({Layer::sky, Layer::hidden})).triangles(), 9);
}

TEST(Panorama, TheTwoWallsOfAShopMeetStraightAhead) {
  Stage stage;
  add_market(stage);
  stage.scene.command(0x11, 0, 0x02000000);
  stage.others = panorama_files("vr_SP1a", 2);
  const Parsed parsed = stage.convert(with_layers({Layer::sky}));
  EXPECT_EQ(sky_towards(parsed, {-0.2F, 0, -1}), black);
  EXPECT_EQ(sky_towards(parsed, {0.2F, 0, -1}), green);
}

/// 4 x 3 texels: `corner` at the top left, and blue elsewhere.
Writer background_record(Stage& stage, std::uint32_t camera, int corner) {
  Writer texels = halves({corner});
  for (int i = 1; i < 12; ++i) {
    texels.u16(blue16);
  }
  return words({camera << 8U, stage.room.add(texels), 0, 0, 0x00040003, 0x00020000, 0});
}

/// Two backgrounds whose cameras look the same way, and a mask in front of both.
Files prerendered_room(Stage& stage) {
  set_cameras(stage, {{0x19, pose_at(10, 10, 200)}, {0x19, pose_at(10, 10, 50)}});
  const Writer first = background_record(stage, 0, red16);
  const Writer second = background_record(stage, 1, green16);
  const Address entry = stage.room.add(words({stage.list.op(0xD7000000).one_triangle().end(), 0}));
  const Address records = stage.room.add(Writer().bytes(first.data()).bytes(second.data()));
  stage.room.list(0x0A, 0, words({0x01020000, entry, 0x02000000, records}));
  return stage.files();
}

TEST(Backgrounds, FillTheViewOfTheirCameraWithoutTheMasks) {
  Stage stage;
  const Files files = prerendered_room(stage);
  const Parsed parsed = parse(files, "a_scene.zscene");
  EXPECT_EQ(parsed.triangles(), 4);
  EXPECT_THAT(parsed.notes(), HasSubstr("--with hidden"));
  const std::vector<Rgba> view = picture_of(parsed.scene(), Viewpoint::camera);
  EXPECT_THAT((std::vector{view[0], view[15], view[6 * 16 + 8], view.back()}), ElementsAre(red, blue, blue, blue));
  EXPECT_EQ(picture_of(parsed.scene(), Viewpoint::corner), view);
  const glm::vec3 top_left = parsed.primitive("room_0_background_0").positions[0];
  EXPECT_TRUE(is_near(top_left / -top_left.z, {-0.7698F, 0.57735F, -1}, 1e-4F));

  const Parsed masked = parse(files, "a_scene.zscene", with_layers({Layer::hidden}));
  EXPECT_EQ(masked.primitive("room_0_masks").indices.size(), 3);
  EXPECT_NE(picture_of(masked.scene(), Viewpoint::camera), view);
}

TEST(Backgrounds, ShareOneFileWithTheTextureOfAGltfOrObj) {
  Stage stage;
  const Workspace workspace(prerendered_room(stage));
  Batch batch = workspace.batch({"a_scene.zscene"});
  for (const Target target : {Target::gltf, Target::obj}) {
    batch.target = target;
    convert(batch);
  }
  const std::string picture = "a_scene.zscene.room_0_background_0.png";
  EXPECT_THAT(workspace.read("out/a_scene.zscene.gltf"), HasSubstr(picture));
  EXPECT_THAT(workspace.read("out/a_scene.zscene.mtl"), HasSubstr(picture));
  EXPECT_THAT(workspace.names("out"), Contains(testing::EndsWith(".png")).Times(2));
}

TEST(Backgrounds, StandBehindTexturedGeometry) {
  Stage stage;
  stage.list.texture(stage.plain_texture(green16), {}).one_triangle();
  const Parsed parsed = parse(prerendered_room(stage), "a_scene.zscene");
  EXPECT_EQ(parsed.triangles(), 5);
  EXPECT_LT(parsed.primitive("room_0_background_0").positions[0].z, -5);
  EXPECT_NE(picture_of(parsed.scene(), Viewpoint::corner), picture_of(parsed.scene(), Viewpoint::camera));
}

TEST(Backgrounds, GetACameraIfTheSceneIsMissing) {
  Stage stage;
  const Parsed parsed = parse("a_room_0.zmap", prerendered_room(stage).at("a_room_0.zmap"));
  EXPECT_THAT(parsed.notes(), HasSubstr("room_0_background_0 has no camera"));
  const std::vector<Rgba> view = picture_of(parsed.scene(), Viewpoint::corner);
  EXPECT_THAT((std::vector{view.front(), view.back()}), ElementsAre(red, blue));
}

}  // namespace
}  // namespace ripkit::test
