#include <random>

#include "base/text.hpp"
#include "formats/ubisoft/figures.hpp"

namespace ripkit::test {
namespace {

using testing::Pair;

/// One triangle, written out field by field as docs/layouts/ubisoft.md has it. Two other importers accept it.
Buffer worked_example() {
  constexpr std::string_view words =
      "4d4f4547 61003200 00000000 00000000 00000000 00000000 01000000 00000000 "
      "00000000 00000000 00008038 0000803e 00000000 00008038 0000003f 00000000 "
      "0000803e 295c0f3f 00000000 00000000 00000000 0000803f 00000000 0000003f "
      "00000000 00000000 00000000 00000000 01000000 0000f041 0000c842 0101ff00 "
      "00000000 0000f041 01000000 a0570d4f 23000000 67726170 68696373 5c5f6d61 "
      "74657269 616c735c 612e6d61 74657269 616c2e62 696e0000 01000000 a26ec094 "
      "04000000 6d617400 00000000 01000000 16dbde85 04000000 74726900 00000000 "
      "01000000 01000000 64000000 00000000 00000000 00000000 00000000 00000000 "
      "00000000 0000803f ffff0000 16dbde85 04000000 74726900 00000000 01000000 "
      "0000803f 00000000 00000000 00000000 00000000 0000803f 00000000 00000000 "
      "00000000 00000000 0000803f 00000000 00000000 00000000 00000000 0000803f "
      "00000000 00000000 00000000 01000000 0000003f 00000000 0000803e 295c0f3f "
      "00000000 00000000 00000000 0000803f 00000000 0000003f 00000000 00008a01 "
      "14000000 ffffffff 00000000 01000000 03000000 00000000 03000000 02000000 "
      "01000000 01000000 00000000 00000000 01000000 03000000 00000000 03000000 "
      "02000000 0000003f 00000000 0000803e 295c0f3f 00000000 00000000 00000000 "
      "0000803f 00000000 0000003f 16dbde85 04000000 74726900 0000ffff 00000000 "
      "01000000 3c000000 00000000 00000100 00000040 80018080 ffffffff 00000000 "
      "00200100 00000000 80018080 ffffffff 00400000 00000100 00400040 80018080 "
      "ffffffff 06000000 00000100 02000000 00000000 00000000 ";
  Writer file(std::endian::big);
  for (const std::string_view word : split_words(words)) {
    file.u32(parse_integer(word, 16).value());
  }
  return file.data();
}

Parsed parse_moeg(const Figure& figure, const MoegStyle& style = {}, const Options& options = {}) {
  return parse("a.xbg", moeg_of(figure, style), options);
}

Primitive hill(int columns, glm::vec3 corner) {
  return build::surface(columns, columns,
                        [&](float u, float v) { return corner + glm::vec3(u, 0.3F * std::sin(3 * u), 2 * v); });
}

/// 208 triangles at best, and 2 from afar.
Figure hills() {
  return {{{{"near", hill(10, {-1, 0, -1})}, {"far", hill(2, {1, 1, 1}), 1}}, {{"low", hill(1, {-1, 0, -1})}}},
          {{"root"}},
          {{"grass", R"(graphics\_materials\a.material.bin)"}, {"rock", R"(graphics\_materials\bb.material.bin)"}}};
}

void expect_hills(const Parsed& parsed) {
  EXPECT_EQ(parsed.triangles(), 208U);
  EXPECT_EQ(parsed.material("near").name, "grass");
  EXPECT_EQ(parsed.material("far").name, "rock");
  const Box box = box_of(parsed.primitive("far").positions);
  EXPECT_TRUE(is_near(box.min, {-2, 1, -3}, step));
  EXPECT_TRUE(is_near(box.max, {-1, 1 + 0.3F * std::sin(1.5F), -1}, step));
  EXPECT_GT(parsed.primitive("near").normals.at(0).y, 0.7F);
}

TEST(WatchDogs, TheWorkedExampleConverts) {
  const Parsed parsed = parse("a.xbg", worked_example());
  const Primitive& triangle = parsed.scene().meshes.at(0).primitives.at(0);
  std::vector<std::array<float, 5>> corners;
  for (const std::uint32_t i : triangle.indices) {
    const glm::vec3 point = triangle.positions[i];
    corners.push_back({point.x, point.y, point.z, triangle.uv_sets.at(0)[i].x, triangle.uv_sets[0][i].y});
    EXPECT_TRUE(is_near(triangle.normals[i], {0, 0, -1}, 0.01F));
  }
  using Corner = std::array<float, 5>;
  EXPECT_THAT(corners, ElementsAre(Corner{0, 0, 0, 0, 1}, Corner{-1, 0, 0, 1, 1}, Corner{0, 0.5F, 0, 0, 0}));
  EXPECT_EQ(parsed.scene().materials.at(0).name, "mat");
  EXPECT_EQ(parsed.scene().meshes[0].name, "tri");
  EXPECT_THAT(parsed.warnings(), HasSubstr("no real file has confirmed MOEG 97.50"));
  EXPECT_THAT(parsed.warnings(), Not(HasSubstr("self-check")));
}

TEST(WatchDogs, WhatIsNotUnderstoodIsRefusedByName) {
  const auto error_with = [](std::size_t offset, std::uint16_t value) {
    return parse("a.xbg", patched(worked_example(), offset, value)).errors();
  };
  EXPECT_THAT(error_with(4, 98), HasSubstr("MOEG version 98.50 is not one"));
  EXPECT_THAT(error_with(0x198, 1), HasSubstr("primitive type 1"));
  EXPECT_THAT(error_with(0x19E, 0x098A), HasSubstr("flag 0x0800 is unknown"));
  EXPECT_THAT(error_with(0x1A0, 24), HasSubstr("MOEG 97.50 (Watch Dogs): self-check 'stride'"));
  EXPECT_THAT(error_with(0x26C, 3), HasSubstr("self-check 'indices'"));
  EXPECT_THAT(error_with(0x108, 0), HasSubstr("its own ancestor"));
}

TEST(WatchDogs, ASlotLeadsThroughThePaletteToAMatrixIndex) {
  Primitive shape = square();
  shape.influence_sets = {std::vector(4, Influences{{2, 1, 0, 3}, glm::vec4(100, 70, 40, 25) / 255.F}),
                          std::vector(4, Influences{{4, 5, 0, 0}, glm::vec4(15, 5, 0, 0) / 255.F})};
  Figure figure = arm_of(shape);
  // One comes before its parent, and one is a second root.
  figure.bones.insert(figure.bones.end(), {{"a", 4, {{0, 1, 0}}}, {"b", 2, {{0, 0, 1}}}, {"c"}});
  const Parsed parsed = parse_moeg(figure, {.physics = true});
  EXPECT_THAT(
      weights_of(parsed.scene(), parsed.primitive("part"), 0),
      ElementsAre(Pair("a", 25), Pair("b", 15), Pair("c", 5), Pair("elbow", 70), Pair("root", 40), Pair("wrist", 100)));
  EXPECT_THAT(parsed.warnings(), Not(HasSubstr("repaired")));
  expect_bind_pose(parsed.scene());
}

TEST(WatchDogs, ARigidSkinHasItsSlotInEitherByteOfW) {
  for (const int factor : {1, 256}) {
    const Parsed parsed = parse_moeg(arm_of(bound_to(square(), 1)), {.vertices = {.rigid_factor = factor}});
    EXPECT_THAT(weights_of(parsed.scene(), parsed.primitive("part"), 0), ElementsAre(Pair("elbow", 255)));
  }
}

TEST(WatchDogs, TheSkeletonMovesToAMeshInAnotherFrame) {
  Figure figure = arm_of(bound_to(square(), 1));
  figure.bind_shift = matrix_of({{0, 2, 0}});
  const Parsed parsed = parse_moeg(figure);
  EXPECT_TRUE(is_near(parsed.primitive("part").positions[0], {0, 1, 0}, step));
  EXPECT_TRUE(is_near(std::get<Trs>(parsed.node("skeleton").transform).translation, {0, -2, 0}));
  expect_bind_pose(parsed.scene());
}

TEST(WatchDogs, EachRangeIsAPartWithOnlyItsOwnVertices) {
  const Parsed parsed = parse_moeg(hills(), {.one_mesh = true});
  EXPECT_EQ(parsed.triangles(), 208U);
  EXPECT_EQ(parsed.primitive("far").positions.size(), 9U);
}

TEST(WatchDogs, AFileWithoutASkeletonMayStillListMatrices) {
  Figure figure = hills();
  figure.bones.clear();
  expect_hills(parse_moeg(figure));
  expect_hills(parse_moeg(figure, {.other_reading = true}));
}

TEST(WatchDogs, FillerTangentsAreDropped) {
  Primitive shape = square();
  shape.tangents.assign(4, glm::vec4(0));
  EXPECT_THAT(parse_moeg(figure_of(shape)).primitive("part").tangents, IsEmpty());
}

TEST(Xbgmip, HoldsTheBestLevelAndWithoutItTheNextIsExported) {
  for (const WatchDogs game : {WatchDogs::one, WatchDogs::two, WatchDogs::legion}) {
    const MoegStyle style{.game = game, .lods_in_mip = 1};
    Files files{{"a.xbg", moeg_of(hills(), style)}};
    EXPECT_EQ(parse(files, "a.xbg").triangles(), 2U);
    EXPECT_THAT(parse(files, "a.xbg").warnings(), HasSubstr("LOD 1 is exported instead of LOD 0: a.high.xbgmip"));
    EXPECT_THAT(parse(files, "a.xbg", {.lod = 1}).warnings(), Not(HasSubstr("xbgmip")));
    files["a.high.xbgmip"] = xbgmip_of(figure_of(square()), style);
    EXPECT_THAT(parse(files, "a.xbg").warnings(), HasSubstr("bad-companion: LOD 1 is exported"));
    files["a.high.xbgmip"] = xbgmip_of(hills(), style);
    expect_hills(parse(files, "a.xbg"));
  }
}

TEST(Xbgmip, IsFoundByItsStoredPath) {
  const MoegStyle style{.lods_in_mip = 1, .mip_path = R"(Graphics\Mips\x.xbgmip)"};
  expect_hills(
      parse({{"graphics/a/a.xbg", moeg_of(hills(), style)}, {"graphics/mips/x.xbgmip", xbgmip_of(hills(), style)}},
            "graphics/a/a.xbg"));
}

TEST(WatchDogs2, IsWalkedOrSearched) {
  expect_hills(parse_moeg(hills(), {.game = WatchDogs::two, .physics = true}));
  expect_hills(parse_moeg(hills(), {.game = WatchDogs::two, .other_reading = true}));
  expect_hills(parse_moeg(hills(), {.game = WatchDogs::two, .unknown_blocks = true}));
}

TEST(LaterGames, SayThatTheyAreUnskinnedAndThatASkelFileIsUnused) {
  for (const WatchDogs game : {WatchDogs::two, WatchDogs::legion}) {
    const Parsed parsed = parse({{"a.xbg", moeg_of(arm_of(bound_to(square(), 1)), {game})}, {"a.skel", {1}}}, "a.xbg");
    EXPECT_THAT(parsed.scene().skins, IsEmpty());
    EXPECT_THAT(parsed.warnings(), HasSubstr("exported unskinned"));
    EXPECT_THAT(parsed.warnings(), HasSubstr("a.skel is not used"));
  }
}

constexpr std::array placements{Placement::vertices_first, Placement::indices_first, Placement::packed};

MoegStyle legion(Placement placement = Placement::vertices_first,
                 VertexStyle::Position position = VertexStyle::Position::shorts) {
  return {.game = WatchDogs::legion, .vertices = {position}, .placement = placement};
}

MoegStyle box_fractions(Placement placement = Placement::vertices_first) {
  return legion(placement, VertexStyle::Position::box_fractions);
}

void expect_refusal(const Buffer& file, const std::string& check) {
  const Parsed parsed = parse("a.xbg", file);
  EXPECT_THAT(parsed.assets, IsEmpty());
  EXPECT_THAT(parsed.errors(), HasSubstr("MOEG 149.70 (Watch Dogs: Legion): Legion geometry layout not recognised"));
  EXPECT_THAT(parsed.errors(), HasSubstr("self-check '" + check + "' failed"));
}

TEST(Legion, EachPlacementIsFound) {
  for (const Placement placement : placements) {
    const Parsed parsed = parse_moeg(hills(), legion(placement));
    expect_hills(parsed);
    EXPECT_EQ(parsed.primitive("near").uv_sets.size(), 1U);
    EXPECT_EQ(parse_moeg(hills(), legion(placement), {.lod = 1}).triangles(), 2U);
  }
}

TEST(Legion, BoxFractionsGetComputedNormalsAndAWarning) {
  for (const Placement placement : placements) {
    const Parsed parsed = parse_moeg(hills(), box_fractions(placement));
    expect_hills(parsed);
    EXPECT_THAT(parsed.primitive("near").uv_sets, IsEmpty());
    EXPECT_THAT(parsed.warnings(), HasSubstr("fractions of each mesh's box"));
  }
}

TEST(Legion, UnknownBytesInTheTablesAreSteppedOver) {
  MoegStyle style = legion();
  style.vehicle = style.unknown_blocks = style.physics = true;
  expect_hills(parse_moeg(hills(), style));
}

TEST(Legion, WrongNormalsAloneLeaveThePositions) {
  Figure figure = hills();
  std::ranges::fill(figure.lods[0][0].shape.normals, glm::vec3(0.2F));
  const Parsed parsed = parse_moeg(figure, legion());
  expect_hills(parsed);
  EXPECT_THAT(parsed.warnings(), HasSubstr("self-check 'normals' failed"));
}

TEST(Legion, NearMissesAreRefused) {
  constexpr std::size_t scale_offset = 0x68;
  for (const Placement placement : placements) {
    const Buffer file = moeg_of(hills(), legion(placement));
    expect_refusal(patched(file, scale_offset, position_scale * 1.01F), "bounds");

    Figure figure = hills();
    figure.lods[0][1].shape.indices[4] = 9;
    expect_refusal(moeg_of(figure, legion(placement)), "indices");
    expect_refusal(moeg_of(figure, box_fractions(placement)), "indices");
  }
  // Two bytes too many in front of the vertices.
  Buffer shifted = moeg_of(hills(), legion(Placement::packed));
  shifted.insert(shifted.end() - (121 + 9 + 4) * 16, 2, 0);
  expect_refusal(shifted, "bounds");
}

TEST(Legion, BoxFractionsMustBeConnectedAndWithoutSpikes) {
  Primitive scrambled = hill(20, {0, 0, 0});
  std::shuffle(scrambled.positions.begin(), scrambled.positions.end(), std::minstd_rand());
  expect_refusal(moeg_of(figure_of(scrambled), box_fractions()), "spikes");

  Primitive confetti;
  for (const float x : {0.F, 2.F, 4.F}) {
    Primitive scrap = build::quad({x, 1, x}, {1, 0, 0}, {0, -1, 0});
    scrap.indices.resize(3);
    build::append(confetti, scrap);
  }
  expect_refusal(moeg_of(figure_of(confetti), box_fractions()), "connected");
}

TEST(Legion, TheShapeChecksPassRealMeshes) {
  if (!corpus_folder()) {
    GTEST_SKIP() << "no corpus";
  }
  for (const auto& entry : std::filesystem::directory_iterator(*corpus_folder() / "xbg/fc4")) {
    if (entry.path().extension() != ".xbg") {
      continue;
    }
    const Buffer bytes = buffer_of(chars_of(open_file(entry.path().string()).read().bytes()));
    for (const Index lod : {0, 1}) {
      const Parsed parsed = parse("a.xbg", bytes, {.lod = lod});
      for (const Draw& draw : draws_of(parsed.scene())) {
        const Primitive& real = *draw.primitive;
        const Figure bare = figure_of({.indices = real.indices, .positions = real.positions, .normals = real.normals});
        EXPECT_EQ(parse_moeg(bare, box_fractions()).errors(), "") << entry.path() << draw.node->name;
      }
    }
  }
}

TEST(Legion, DumpShowsTheTablesOfAFileThatDoesNotConvert) {
  Buffer file = moeg_of(arm_of(hill(4, {0, 0, 0})), legion());
  file.resize(file.size() - 400);
  const std::string dump = Workspace({{"a.xbg", file}}).dump("a.xbg");
  for (const char* text : {"MOEG 149.70", "odd table rows: [2]", "unknown table: {rows: 3, form: 1}", "lod distances",
                           "paint.material.bin", "wd2generic", "wrist", "triangles: 32", "layout not recognised"}) {
    EXPECT_THAT(dump, HasSubstr(text));
  }
}

}  // namespace
}  // namespace ripkit::test
