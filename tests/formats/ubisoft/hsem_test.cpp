#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "builders/ubisoft/collection.hpp"
#include "formats/ubisoft/figures.hpp"

namespace ripkit::test {
namespace {

using testing::Pair;

Parsed parse_hsem(const Figure& figure, const HsemStyle& style = {}, const Options& options = {}) {
  return parse("a.xbg", hsem_of(figure, style), options);
}

/// For a file with one draw: where its vertices start, behind the tables of the SDOL chunk.
std::size_t vertex_block(const Buffer& file) { return (offset_of(file, "SDOL") + 20 + 64 + 15) / 16 * 16; }

TEST(Hsem, AVertexIsDecodedAsTheFormatSays) {
  Primitive shape = with_tangents(square());
  shape.uv_sets.push_back(shape.uv_sets[0]);
  shape.colors.assign(4, glm::vec4(1));
  Buffer file = hsem_of(figure_of(shape));
  Writer vertex;
  vertex.put(glm::i16vec4(8192, -16384, 4096, 1)).put(glm::i16vec4(32767, 0, -32767, 10922));
  vertex.bytes(Buffer{255, 127, 127, 128, 10, 20, 255, 51, 127, 127, 255, 128, 127, 0, 127, 128});
  std::ranges::copy(vertex.data(), &file[vertex_block(file)]);

  const Parsed parsed = parse("a.xbg", file);
  const Primitive& got = parsed.primitive("part");
  EXPECT_TRUE(is_near(got.positions[0], {-1, 0.5F, -2}, step));
  EXPECT_TRUE(is_near(got.uv_sets.at(0)[0], {2, 0.5F}, step));
  EXPECT_TRUE(is_near(got.uv_sets.at(1)[0], {-1, 1}, step));
  EXPECT_TRUE(is_near(got.normals[0], {0, 1, 0}, 0.01F));
  EXPECT_TRUE(is_near(glm::vec3(got.tangents[0]), {-1, 0, 0}, 0.01F));
  // In the file, N x T is +Y and the binormal is -Y.
  EXPECT_EQ(got.tangents[0].w, -1);
  EXPECT_EQ(got.tangents[1].w, 1);
  EXPECT_EQ(got.custom.at(0).name, "_COLOR_0");
  EXPECT_EQ(glm::round(got.custom[0].values[0] * 255.F), glm::vec4(255, 20, 10, 51));
  EXPECT_THAT(got.colors, IsEmpty());
  // Far Cry 4's layout is certain, so bounds that a mod tool left stale only warn.
  EXPECT_THAT(parsed.warnings(), HasSubstr("self-check 'bounds' failed"));
}

void expect_skinned_square(const HsemStyle& style) {
  Primitive shape = with_tangents(square());
  shape.influence_sets = {std::vector(4, Influences{{2, 1, 0, 0}, {0.8F, 0.2F, 0, 0}})};
  const Parsed parsed = parse_hsem(arm_of(shape), style);
  const Primitive& got = parsed.primitive("part");
  const auto corner = [&](Index i) { return got.positions[got.indices[i]]; };
  EXPECT_TRUE(is_near(corner(0), {0, 1, 0}, step));
  EXPECT_TRUE(is_near(face_normal(corner(0), corner(1), corner(2)), {0, 0, -1}, 0.001F));
  EXPECT_TRUE(is_near(got.normals[0], {0, 0, -1}, 0.01F));
  EXPECT_TRUE(is_near(glm::vec3(got.tangents.at(0)), {-1, 0, 0}, 0.01F));
  EXPECT_EQ(got.tangents[0].w, 1);
  EXPECT_THAT(weights_of(parsed.scene(), got, 0), ElementsAre(Pair("elbow", 51), Pair("wrist", 204)));
  EXPECT_TRUE(is_near(glm::vec3(parsed.scene().skins[0].inverse_binds[2][3]), {0.5F, 1, 0}));
  expect_bind_pose(parsed.scene());
  EXPECT_EQ(parsed.warnings().find("unconfirmed") == std::string::npos, style.game == FarCry::four);
  EXPECT_THAT(parsed.warnings(), Not(HasSubstr("repaired")));
}

TEST(Hsem, EveryVersionGivesTheSameModel) {
  for (const FarCry game : {FarCry::two, FarCry::three, FarCry::four, FarCry::primal, FarCry::five}) {
    SCOPED_TRACE(static_cast<int>(game));
    expect_skinned_square({game});
  }
}

TEST(Hsem, Ps3FilesAreBigEndian) { expect_skinned_square({FarCry::two, std::endian::big}); }

TEST(Hsem, TheBoxDecidesWhetherFloatPositionsAreScaled) {
  expect_skinned_square({.game = FarCry::two, .position = VertexStyle::Position::floats});
  expect_skinned_square({.game = FarCry::two, .position = VertexStyle::Position::scaled_floats});
}

TEST(Hsem, WithoutBinormalsMirroredUvsGiveTheOtherHandedness) {
  Primitive shape = square();
  for (glm::vec2& uv : shape.uv_sets[0]) {
    uv.x = 1 - uv.x;
  }
  const glm::vec4 tangent =
      parse_hsem(figure_of(with_tangents(shape)), {FarCry::five}).primitive("part").tangents.at(0);
  EXPECT_TRUE(is_near(glm::vec3(tangent), {1, 0, 0}, 0.01F));
  EXPECT_EQ(tangent.w, -1);
}

TEST(Hsem, AllEightInfluencesAreKept) {
  Primitive shape = square();
  shape.influence_sets = {std::vector(4, Influences{{0, 1, 2, 3}, glm::vec4(80, 60, 40, 30) / 255.F}),
                          std::vector(4, Influences{{4, 5, 6, 7}, glm::vec4(20, 15, 7, 3) / 255.F})};
  Figure figure = figure_of(shape);
  for (const char* name : {"a", "b", "c", "d", "e", "f", "g"}) {
    figure.bones.push_back({name, 0});
  }
  const Parsed parsed = parse_hsem(figure);
  EXPECT_THAT(weights_of(parsed.scene(), parsed.primitive("part"), 3),
              ElementsAre(Pair("a", 60), Pair("b", 40), Pair("c", 30), Pair("d", 20), Pair("e", 15), Pair("f", 7),
                          Pair("g", 3), Pair("root", 80)));
}

TEST(Hsem, APlacedPartHangsOnItsNode) {
  Figure figure = arm_of(square());
  figure.lods[0][0].bone = 2;
  const Parsed parsed = parse_hsem(figure, {FarCry::two});
  const Box box = box_of(draws_of(parsed.scene()));
  EXPECT_EQ(parsed.scene().nodes[parsed.node("part").parent.value()].name, "wrist");
  EXPECT_TRUE(is_near(box.min, {-1, 0.5F, 0}, step));
  EXPECT_TRUE(is_near(box.max, {0, 1.5F, 0}, step));
}

TEST(Hsem, ASkinInTheFrameOfARaisedRootIsLiftedWithIt) {
  Figure figure = arm_of(bound_to(square(), 1));
  figure.bones[0].transform.translation = {0, 1, 0};
  figure.bind_shift = matrix_of(figure.bones[0].transform);
  const Parsed parsed = parse_hsem(figure, {FarCry::two});
  EXPECT_TRUE(is_near(parsed.primitive("part").positions[0], {0, 2, 0}, step));
  expect_bind_pose(parsed.scene());
}

TEST(Hsem, BindMatricesThatDisagreeGiveWayToTheRestPose) {
  const Buffer file = hsem_of(arm_of(bound_to(square(), 1)));
  const Parsed parsed = parse("a.xbg", patched(file, offset_of(file, "MB2O") + 24 + 48, 9.F));
  EXPECT_THAT(parsed.warnings(), HasSubstr("repaired: the bind matrices"));
  expect_bind_pose(parsed.scene());
}

Figure car() {
  Figure figure;
  figure.lods = {{}, {{"CAR_LOD1", square()}}};
  for (const char* name : {"BODY_STATE01", "BODY_STATE03", "DOOR_STATE02", "DOOR_STATE04", "WHEEL"}) {
    figure.lods[0].push_back({name, square()});
  }
  return figure;
}

std::vector<std::string> parts_in_state(const std::string& variant) {
  const Parsed parsed = parse_hsem(car(), {}, {.variant = variant});
  std::vector<std::string> names;
  std::ranges::transform(parsed.scene().meshes, std::back_inserter(names), &Mesh::name);
  return names;
}

TEST(Hsem, EachPartIsIntactByDefault) {
  EXPECT_THAT(parts_in_state(""), ElementsAre("BODY_STATE01", "DOOR_STATE02", "WHEEL"));
  EXPECT_THAT(parts_in_state("state3"), ElementsAre("BODY_STATE03", "DOOR_STATE02", "WHEEL"));
  EXPECT_THAT(parts_in_state("state4"), ElementsAre("BODY_STATE03", "DOOR_STATE04", "WHEEL"));
  EXPECT_THAT(parse_hsem(car()).notes(), HasSubstr("--variant state3 or state4"));
}

TEST(Hsem, EveryLevelOffersEveryState) {
  EXPECT_TRUE(parse_hsem(car(), {}, {.lod = 1}).has_node("CAR_LOD1"));
  const Workspace work({{"a.xbg", hsem_of(car())}});
  Batch batch = work.batch({"a.xbg"});
  batch.options = {.variant = "all", .all_lods = true};
  EXPECT_TRUE(convert(batch).succeeded());
  EXPECT_EQ(work.names("out").size(), 6U);
}

TEST(Hsem, OnlyTheVertexColourMaterialShowsItsColours) {
  Figure figure = figure_of(square());
  figure.lods[0][0].shape.colors.assign(4, {128 / 255.F, 1, 0, 0});
  figure.materials[0].name = "VC_GenericVertexColor";
  const Parsed parsed = parse_hsem(figure);
  EXPECT_TRUE(is_near(glm::vec3(parsed.primitive("part").colors.at(0)), {0.21586F, 1, 0}));
  EXPECT_EQ(parsed.material("part").base_color, glm::vec4(1));
}

TEST(Hsem, AFailedCheckIsRefusedWithTheVersionAndItsName) {
  const Buffer file = hsem_of(arm_of(bound_to(square(), 1)), {FarCry::three});
  const std::size_t lod = offset_of(file, "SDOL") + 20;
  const std::size_t cluster = offset_of(file, "SULC") + 24;
  const std::size_t vertices = vertex_block(file);
  const std::map<std::string, Buffer> damaged{
      {"stride", patched(file, lod + 16, 28U)},
      {"buffer", patched(file, lod + 44, 3U)},
      {"references", patched(file, lod + 36, 7U)},
      {"indices", patched(file, offset_of(file, "XOBB") - 2, std::uint16_t{4})},
      {"index count", patched(file, cluster + 6, std::uint16_t{7})},
      {"record size", patched(file, cluster - 4, 2U)},
      {"bounds", patched(file, offset_of(file, "PMCP") + 24, 2 * position_scale)},
      {"weights", patched(file, vertices + 12, std::uint8_t{100})},
      {"palette", patched(file, vertices + 16, std::uint8_t{40})},
      {"normals", patched(file, vertices + 20, 0x80808080U)}};
  for (const auto& [check, bytes] : damaged) {
    const Parsed parsed = parse("a.xbg", bytes);
    EXPECT_THAT(parsed.errors(), HasSubstr("HSEM 52.3 (Far Cry 3): self-check '" + check + "' failed"));
    EXPECT_THAT(parsed.assets, IsEmpty());
  }
}

TEST(Hsem, AnUnknownVersionIsRefusedButItsChunksAreDumped) {
  const Workspace work({{"a.xbg", patched(hsem_of(figure_of(square())), 4, 73U | 19U << 16U)}});
  const std::string dump = work.dump("a.xbg");
  EXPECT_THAT(dump, HasSubstr("error: HSEM version 73.19, probably Far Cry 6,"));
  EXPECT_THAT(dump, HasSubstr("SDOL"));
  EXPECT_THAT(parse("a.xbg", Buffer{0, 9, 1, 1, 0}).errors(), HasSubstr("Far Cry Instincts"));
}

TEST(Hsem, EveryTruncationFails) {
  const Buffer file = hsem_of(arm_of(bound_to(square(), 1)));
  for (auto end = file.begin(); end != file.end(); ++end) {
    ASSERT_NE(parse("a.xbg", Buffer(file.begin(), end)).errors(), "") << end - file.begin();
  }
}

RC_GTEST_PROP(Xbg, ADamagedSeedGivesAResultOrAnError, ()) {
  static const Files seeds = collection().seeds();
  const auto chosen = std::next(seeds.begin(), *rc::gen::inRange<int>(0, static_cast<int>(seeds.size())));
  Files files = seeds;
  Buffer& bytes = files[chosen->first];
  bytes[*rc::gen::resize(100, rc::gen::inRange<Index>(4, bytes.size()))] = *rc::gen::arbitrary<std::uint8_t>();
  RC_ASSERT(parse(files, chosen->first).errors().find("internal") == std::string::npos);
}

TEST(Hsem, TheFingersOfARealHandFollowTheirOwnBones) {
  if (!corpus_folder()) {
    GTEST_SKIP() << "no corpus";
  }
  const Blob hand = open_file((*corpus_folder() / "xbg/fc4/army_shar_hand01.xbg").string()).read();
  const Parsed parsed = parse("a.xbg", buffer_of(chars_of(hand.bytes())));
  const Primitive& skin = parsed.primitive("ARMY_SHAR_HAND01_LOD-1");
  for (const std::string finger : {"Thumb", "Index", "Middle", "Ring", "Pinky"}) {
    const Index end = &parsed.node("LeftHand" + finger + "4") - parsed.scene().nodes.data();
    const glm::vec3 tip = world_matrices(parsed.scene())[end][3];
    const auto nearest = std::ranges::min_element(skin.positions, {}, [&](glm::vec3 at) { return distance(at, tip); });
    EXPECT_GT(weights_of(parsed.scene(), skin, nearest - skin.positions.begin())["LeftHand" + finger + "3"], 200);
  }
}

}  // namespace
}  // namespace ripkit::test
