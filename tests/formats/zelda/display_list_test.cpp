#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "hardware/n64/combiner.hpp"
#include "support.hpp"

namespace ripkit::test {
namespace {

using enum Equation::Selector;

constexpr Equation opaque_alpha = Equation::just(one);

Writer translation(int x, int y, int z) { return halves({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}).zeros(32); }

std::vector<Rgba> first_texels(const Parsed& parsed, std::size_t count) {
  std::vector<Rgba> colors = colors_of(image_of(parsed));
  colors.resize(count);
  return colors;
}

TEST(Geometry, ComesInMetresWithItsWinding) {
  Stage stage;
  stage.list.one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(parsed.warnings(), "");
  EXPECT_THAT(parsed.primitive("room_0").indices, ElementsAre(0, 1, 2));
  EXPECT_TRUE(is_near(parsed.primitive("room_0").positions[1], {1, 0, 0}));
  EXPECT_TRUE(is_near(parsed.primitive("room_0").positions[2], {0, 1, 0}));
  EXPECT_FALSE(parsed.material("room_0").double_sided);
}

TEST(Geometry, QuadDrawsTwoTrianglesAndUnusedVerticesAreDropped) {
  Stage stage;
  stage.list.vertices({{{0, 0, 0}}, {{40, 0, 0}}, {{40, 40, 0}}, {{0, 40, 0}}, {{999, 0, 0}}}, 2);
  stage.list.op(0x03000000, 8).op(0x07040608, 0x0004080A);
  const Parsed parsed = stage.convert();
  EXPECT_THAT(parsed.primitive("room_0").indices, ElementsAre(0, 1, 2, 0, 2, 3));
  EXPECT_EQ(parsed.primitive("room_0").positions.size(), 4);
}

TEST(Geometry, ModifiedVerticesLeaveEarlierTrianglesAlone) {
  Stage stage;
  stage.list.texture(stage.plain_texture(0xFFFF), {}).one_triangle();
  stage.list.op(0x02100002, 0xFF0000FF).op(0x02140002, 0x0040FFC0).triangle(0, 1, 2);
  const Primitive primitive = stage.convert().primitive("room_0");
  EXPECT_THAT(primitive.indices, ElementsAre(0, 1, 2, 0, 3, 2));
  EXPECT_EQ(primitive.colors[1], glm::vec4(1));
  EXPECT_EQ(primitive.colors[3], glm::vec4(1, 0, 0, 1));
  EXPECT_TRUE(is_near(primitive.uv_sets[0][3], {2.5F / 4, -1.5F / 4}));
}

TEST(Geometry, MatricesStackAndTheBillboardIsTheIdentity) {
  Stage stage;
  const Address half_size = stage.room.add(
      Writer().zeros(30).bytes(halves({1, 0x8000, 0, 0, 0, 0, 0x8000, 0, 0, 0, 0, 0x8000, 0, 0, 0, 0, 0}).data()));
  stage.list.op(0xDA380000, stage.room.add(translation(80, 0, -40))).op(0xDA380001, half_size);
  stage.list.op(0xDA380001, 0x01000000).one_triangle().op(0xD8380002, 640).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(parsed.warnings(), "");
  EXPECT_TRUE(is_near(parsed.primitive("room_0").positions[1], {2.5, 0, -1}));
  EXPECT_TRUE(is_near(parsed.primitive("room_0").positions[4], {1, 0, 0}));
}

TEST(Geometry, BranchOnDepthTakesTheNearModel) {
  Stage stage;
  const Address near = List(stage.room).one_triangle().one_triangle().end();
  stage.list.op(0xE1000000, near).op(0x04000000, 500).one_triangle();
  EXPECT_EQ(stage.convert().triangles(), 2);
}

TEST(Geometry, MoveWordBindsASegment) {
  Stage stage;
  stage.list.op(0xDB060000 + 4 * 7, List(stage.room).one_triangle().end()).call(0x07000000);
  EXPECT_EQ(stage.convert().triangles(), 1);
}

TEST(Geometry, CullBitsDecideSidesAndWinding) {
  Stage stage;
  stage.list.clear(geometry::cull_back).one_triangle().set(geometry::cull_front).one_triangle();
  stage.list.set(geometry::cull_back).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(parsed.triangles(), 2);
  EXPECT_TRUE(parsed.material("room_0").double_sided);
  EXPECT_TRUE(is_near(primitives_of(parsed).at(1).positions[1], {0, 1, 0}));
}

TEST(Geometry, FlatShadingTakesTheFirstCorner) {
  Stage stage;
  stage.list.clear(geometry::smooth).vertices({{{0, 0, 0}, {}, red}, {{9, 0, 0}, {}, blue}, {{0, 9, 0}, {}, green}});
  stage.list.triangle(1, 2, 0);
  EXPECT_THAT(stage.convert().primitive("room_0").colors, testing::Each(glm::vec4(0, 0, 1, 1)));
}

TEST(Geometry, StateCarriesWithinAPassButNotIntoTheNext) {
  Stage stage;
  const Address triangle = List(stage.room).one_triangle().end();
  const Address entries = stage.room.add(halves({500, 0, 0, 99})
                                             .u32(stage.list.clear(geometry::cull_back).end())
                                             .u32(triangle)
                                             .zeros(8)
                                             .u32(triangle)
                                             .u32(0));
  stage.room.list(0x0A, 0, words({0x02020000, entries, entries + 32}));
  const Parsed parsed = parse(stage.files(), "a_scene.zscene");
  ASSERT_EQ(primitives_of(parsed).size(), 2);
  EXPECT_TRUE(parsed.scene().materials[0].double_sided);
  EXPECT_FALSE(parsed.scene().materials[1].double_sided);
  EXPECT_TRUE(is_near(primitives_of(parsed)[1].positions[0], {0, 0, 0}));
}

TEST(Unresolved, CostsOnlyWhatIsMissing) {
  Stage stage;
  stage.list.call(0x08000000).call(0x80123456).texture(0x09000000, {}).one_triangle();
  stage.list.op(0x01003006, 0x07000000).triangle(0, 1, 2).op(0x42000000).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(parsed.errors(), "");
  EXPECT_EQ(parsed.triangles(), 1);
  EXPECT_FALSE(parsed.material("room_0").base_texture);
  EXPECT_TRUE(is_near(parsed.primitive("room_0").uv_sets.at(0)[1], {1.125, 0.125}));
  EXPECT_THAT(parsed.warnings(), Not(HasSubstr("segment 8:")));
  for (const char* text : {"segment 80: display lists", "segment 9: textures are left white", "segment 7: vertices",
                           "42 is no F3DZEX2 command"}) {
    EXPECT_THAT(parsed.warnings(), HasSubstr(text));
  }
}

TEST(Unresolved, KeepFilesFillSegments4And5) {
  Stage stage;
  stage.scene.command(0x07, 0, 3);
  stage.list.texture(0x04000000, {}).one_triangle().texture(0x05000000, {}).one_triangle();
  EXPECT_THAT(stage.convert().warnings(), HasSubstr("it is gameplay_dangeon_keep, which was not found"));
  stage.others = {{"gameplay_keep", halves({0xF801}).zeros(30).data()},
                  {"segment_05.zdata", halves({0x003F}).zeros(30).data()}};
  const Parsed parsed = stage.convert();
  EXPECT_EQ(parsed.warnings(), "");
  EXPECT_EQ(colors_of(parsed.scene().images.at(0))[0], red);
  EXPECT_EQ(colors_of(parsed.scene().images.at(1))[0], blue);
}

TEST(Unresolved, AShortKeepFileGivesNoHalfTexture) {
  Stage stage;
  stage.list.texture(0x04000000, {}).one_triangle();
  stage.others = {{"gameplay_keep", Buffer(31)}};
  EXPECT_THAT(stage.convert().warnings(), HasSubstr("segment 4: textures are left white: they lie past the end"));
}

TEST(Limits, RunawayListsFailTheirRoomAndNoOther) {
  const std::vector<std::pair<std::function<Address(LevelFile&)>, std::string>> cases{
      {[](LevelFile& room) { return List(room).op(0xDE010000, room.next()).end(); }, "loop or multiply"},
      {[](LevelFile& room) { return List(room).call(room.next()).end(); }, "limit of 18 deep"},
      {[](LevelFile& room) {
         Address list = List(room).end();
         for (int depth = 0; depth < 17; ++depth) {
           list = List(room).call(list).call(list).call(list).call(list).end();
         }
         return list;
       },
       "loop or multiply"}};
  for (const auto& [build_list, text] : cases) {
    LevelFile room(3);
    set_lists(room, build_list(room));
    const Parsed parsed =
        parse({{"scene", scene_with_rooms(2).bytes()}, {"room_0", room.bytes()}, {"room_1", room_with_triangles(3)}},
              "scene");
    EXPECT_THAT(parsed.errors(), testing::AllOf(HasSubstr("limit: room_0: "), HasSubstr(text)));
    EXPECT_EQ(parsed.triangles(), 3);
  }
}

RC_GTEST_PROP(Limits, AnyCommandsEndWithoutAnInternalFault,
              (const std::vector<std::pair<std::uint32_t, std::uint32_t>>& commands)) {
  Stage stage;
  stage.list.texture(stage.plain_texture(0xF801), {}).one_triangle();
  for (const auto& [w0, w1] : commands) {
    stage.list.op((0xD7 + w0 % 49) << 24U | w0 >> 8U, w1).triangle(0, 1, 2);
  }
  const Parsed parsed = stage.convert();
  RC_ASSERT(parsed.errors().find("internal") == std::string::npos);
  // RC_ASSERT evaluates both sides of ||, and an input that failed has no model to count in.
  if (parsed.errors().empty()) {
    RC_ASSERT(parsed.triangles() > 0U);
  }
}

TEST(Texels, AllNineFormatsDecode) {
  const std::vector<std::pair<Texels, std::vector<Rgba>>> cases{
      {rgba16, {{16, 115, 173, 255}, {247, 0, 0, 0}}},
      {rgba32, {{0x13, 0xAB, 0xF0, 0x00}, {0x80, 0x40, 0x20, 0x10}}},
      {ia16, {{0x13, 0x13, 0x13, 0xAB}, {0xF0, 0xF0, 0xF0, 0}}},
      {ia8, {{17, 17, 17, 51}, {170, 170, 170, 187}}},
      {ia4, {{0, 0, 0, 255}, {36, 36, 36, 255}, {182, 182, 182, 0}}},
      {i8, {{0x13, 0x13, 0x13, 0x13}, {0xAB, 0xAB, 0xAB, 0xAB}}},
      {i4, {{17, 17, 17, 17}, {51, 51, 51, 51}}},
      {ci4, {red, green}},
      {ci8, {blue, {0, 0, 0, 0}}}};
  for (const auto& [format, wanted] : cases) {
    Stage stage;
    stage.list.palette(stage.scene.add(halves({0, 0xF801, 0, 0x07C1}).zeros(30).u16(0x003F)), 20);
    stage.list.texture(stage.scene.add(words({0x13ABF000, 0x80402010}).zeros(120)), {format, 16, 2}).one_triangle();
    EXPECT_EQ(first_texels(stage.convert(), wanted.size()), wanted) << format;
  }
}

TEST(Texels, OtherFormatsAreNamedAndLeftWhite) {
  for (const auto& [code, name] : std::map<unsigned, std::string>{
           {1, "RGBA8"}, {6, "YUV16"}, {10, "CI16"}, {15, "IA32"}, {18, "I16"}, {21, "format 5 size 1"}}) {
    Stage stage;
    stage.list.texture(stage.plain_texture(1), {}).op(0xF5000200 | code << 19U).one_triangle();
    const Parsed parsed = stage.convert();
    EXPECT_THAT(parsed.warnings(), HasSubstr("unsupported: textures are left white: their tile format is " + name));
    EXPECT_FALSE(parsed.material("room_0").base_texture);
  }
}

TEST(Materials, AnUnsetPrimitiveColourIs128) {
  const Parsed parsed = parse({{"scene", scene_with_rooms(1).bytes()}, {"room_0", room_with_triangles(1)}}, "scene");
  EXPECT_TRUE(is_near(glm::vec3(parsed.material("room_0").base_color), glm::vec3(0.21586F), 1e-4F));
}

TEST(Options, CountAsAppliedOnlyWhereTheyChangeSomething) {
  Stage stage;
  stage.scene.list(0x0F, 1, light_record(red, {}, black));
  stage.list.one_triangle();
  EXPECT_THAT(stage.convert().diagnostics.applied(),
              Not(testing::AnyOf(Contains("--no-baked-light"), Contains("--no-decal-lift"))));
  stage.list.render(render_mode::decal).set(geometry::lighting).one_triangle();
  EXPECT_THAT(stage.convert({.bake_lighting = false, .lift_decals = false}).diagnostics.applied(),
              testing::IsSupersetOf({"--no-baked-light", "--no-decal-lift"}));
}

TEST(Texels, PalettesHaveBanksMayBeGreyAndMayComeLast) {
  Stage stage;
  stage.list.texture(stage.scene.add(words({0x01000000, 0})), {.texels = ci4, .palette = 15});
  stage.list.palette(stage.scene.add(halves({0x40FF, 0x9010})), 2, 15).op(0xE3001001, 0xC000).one_triangle();
  EXPECT_THAT(first_texels(stage.convert(), 2), ElementsAre(Rgba{0x40, 0x40, 0x40, 255}, Rgba{0x90, 0x90, 0x90, 0x10}));
}

TEST(Texels, LoadTileTakesARectangle) {
  Stage stage;
  Writer image;
  for (unsigned i = 0; i < 64; ++i) {
    image.u8(i);
  }
  stage.list.op(0xFD88000F, stage.scene.add(image)).op(0xF5880200, 0x07000000).op(0xF4010004, 0x07014008);
  stage.list.op(0xF5880200).op(0xF2010004, 0x00014008).one_triangle();
  const Parsed parsed = stage.convert();
  const auto level = [](int value) { return testing::Field(&Rgba::r, value); };
  EXPECT_THAT(colors_of(image_of(parsed)), ElementsAre(level(20), level(21), level(36), level(37)));
  EXPECT_TRUE(is_near(parsed.primitive("room_0").uv_sets[0][0], {-3.5F / 2, -0.5F / 2}));
}

TEST(Texels, ALoadWithoutDxtHasItsOddRowsSwapped) {
  Stage stage;
  stage.list.texture(stage.scene.add(halves({1, 1, 1, 1, 0xF801, 0x07C1, 0x003F, 0xFFFF})), {rgba16, 4, 2}, true);
  stage.list.one_triangle();
  EXPECT_THAT(colors_of(image_of(stage.convert())), ElementsAre(black, black, black, black, blue, white, red, green));
}

TEST(Texels, AClampBeyondTheMaskBakesTheRepeats) {
  Stage stage;
  stage.list.texture(stage.scene.add(halves({0xF801, 0x07C1, 0x003F, 0xFFFF})),
                     {rgba16, 4, 1, Tile::clamp | Tile::mirror});
  stage.list.op(0xF2000000, 9 << 14).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_THAT(colors_of(image_of(parsed)), ElementsAre(red, green, blue, white, white, blue, green, red, red, green));
  EXPECT_EQ(parsed.material("room_0").base_texture->sampler.wrap_u, Wrap::clamp);
}

TEST(Texels, ImagesLargerThanTextureMemoryAreReadWhole) {
  Stage stage;
  stage.list.texture(stage.scene.add(big_endian().zeros(64 * 64 * 2 - 2).u16(0xF801)), {rgba16, 64, 64}).one_triangle();
  EXPECT_EQ(colors_of(image_of(stage.convert())).at(4095), red);
}

TEST(Uvs, FollowScaleShiftOriginAndFilter) {
  Stage stage;
  stage.list.op(0xD7000002, 0x8000FFFF).texture(stage.plain_texture(1), {rgba16, 4, 4, Tile::mirror + 14});
  stage.list.op(0xF2004000, 0x0001000C).one_triangle().op(0xE3001201, 0).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(parsed.material("room_0").base_texture->sampler, (Sampler{Wrap::mirror, Wrap::mirror}));
  EXPECT_TRUE(is_near(primitives_of(parsed)[0].uv_sets[0][1], {(4 * 0.5F * 4 - 1 + 0.5F) / 4, 0.125}));
  EXPECT_TRUE(is_near(primitives_of(parsed)[1].uv_sets[0][2], {-0.25, 4}));
  EXPECT_TRUE(parsed.scene().materials[1].base_texture->sampler.nearest);
}

TEST(Uvs, ReflectionsComeFromTheNormal) {
  Stage stage;
  stage.list.op(0xD7000002, 0x01000100).texture(stage.plain_texture(1), {}).set(geometry::lighting | geometry::texgen);
  stage.list.one_triangle({127, 0, 0, 255});
  const Parsed parsed = stage.convert();
  EXPECT_TRUE(is_near(parsed.primitive("room_0").uv_sets[0][0], {4.5F / 4, 2.5F / 4}));
  EXPECT_EQ(to_json(parsed.material("room_0").extras), R"({"reflection":true})");
}

TEST(Combiner, DecodesTheGamesDefault) {
  EXPECT_EQ(
      n64::describe_combine_mode(0xFC127E03, 0xFF0FF3FF),
      "(TEXEL0 - 0) * SHADE + 0, alpha TEXEL0.a; then (COMBINED - 0) * PRIM + 0, alpha (COMBINED.a - 0) * PRIM.a + 0");
}

TEST(Materials, ColoursBecomeLinear) {
  Stage stage;
  stage.list.op(0xFA000000, 0x80FF00FF).texture(stage.plain_texture(0xFFFF), {}).one_triangle({128, 64, 255, 7});
  const Parsed parsed = stage.convert();
  EXPECT_TRUE(is_near(glm::vec3(parsed.material("room_0").base_color), {0.21586, 1, 0}, 1e-4F));
  EXPECT_TRUE(is_near(glm::vec3(parsed.primitive("room_0").colors[0]), {0.21586, 0.05127, 1}, 1e-4F));
  EXPECT_EQ(parsed.primitive("room_0").colors[0].a, 1);
  EXPECT_TRUE(parsed.material("room_0").unlit);
  EXPECT_THAT(image_of(parsed).name, testing::MatchesRegex("scene_[0-9A-F]{6}_RGBA16"));
}

TEST(Materials, AlphaComesFromTheCombinerAndTheRenderMode) {
  const auto material_for = [](std::uint32_t mode, Equation alpha, Texels format = rgba16) {
    Stage stage;
    stage.list.op(0xF9000000, 0x33).render(mode).combine(Equation::just(texel0), alpha);
    stage.list.texture(stage.plain_texture(0x8080), {format}).one_triangle();
    return stage.convert().material("room_0");
  };
  constexpr Equation of_texel = Equation::just(texel0);
  EXPECT_EQ(material_for(render_mode::opaque, of_texel).alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(material_for(render_mode::cut_out, opaque_alpha).alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(material_for(render_mode::cut_out, of_texel).alpha_mode, AlphaMode::mask);
  EXPECT_EQ(material_for(render_mode::cut_out, of_texel).alpha_cutoff, 0.5F);
  EXPECT_EQ(material_for(render_mode::cut_out, of_texel, ia16).alpha_cutoff, 0.125F);
  EXPECT_EQ(material_for(render_mode::translucent, of_texel).alpha_mode, AlphaMode::blend);
  const Material compared = material_for(render_mode::opaque | 1, of_texel);
  EXPECT_EQ(compared.alpha_mode, AlphaMode::mask);
  EXPECT_FLOAT_EQ(compared.alpha_cutoff, 0.2F);
}

TEST(Materials, VertexAlphaCountsOnlyWithoutFog) {
  Stage stage;
  stage.list.render(render_mode::translucent).combine(Equation::just(shade), Equation::just(shade));
  stage.list.one_triangle({9, 9, 9, 51}).clear(geometry::fog).one_triangle({9, 9, 9, 51});
  const Parsed parsed = stage.convert();
  EXPECT_EQ(primitives_of(parsed).at(0).colors[0].a, 1);
  EXPECT_FLOAT_EQ(primitives_of(parsed).at(1).colors[0].a, 0.2F);
}

TEST(Materials, BlendingByAConstantIgnoresTheTexturesAlpha) {
  Stage stage;
  stage.list.render(render_mode::translucent).combine(Equation::just(texel0), Equation::just(environment));
  stage.list.texture(stage.plain_texture(0xF800), {}).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(colors_of(image_of(parsed))[0], (Rgba{255, 0, 0, 128}));
  EXPECT_EQ(colors_of(parsed.scene().source_images.at(0))[0], (Rgba{255, 0, 0, 0}));
}

TEST(Materials, TwoTexturesAtTwoScalesAreBaked) {
  Stage stage;
  stage.list.texture(stage.plain_texture(0xF801), {});
  stage.list.texture(stage.scene.add(halves({0x003F, 1, 1, 1})), {rgba16, 4, 1, 1, 1, 256});
  stage.list.combine({texel1, texel0, env_alpha, texel0}, opaque_alpha, Equation::product(combined, shade));
  stage.list.op(0xF5100300, 0x01004021).op(0xF2000000, 0x0100C000).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(image_of(parsed).width, 8);
  EXPECT_EQ(image_of(parsed).height, 4);
  EXPECT_THAT(first_texels(parsed, 3),
              ElementsAre(Rgba{127, 0, 128, 255}, Rgba{127, 0, 64, 255}, Rgba{127, 0, 0, 255}));
  EXPECT_TRUE(is_near(parsed.primitive("room_0").uv_sets[0][1], {4.5F / 8, 0.5F / 4}));
  EXPECT_EQ(parsed.scene().source_images.size(), 2);
}

TEST(Materials, TwoTexturesThatCannotShareAnImageAreFlagged) {
  Stage stage;
  stage.list.texture(stage.plain_texture(0xFFFF), {});
  stage.list.texture(stage.scene.add(halves({0xF801, 0xF801, 0xF801, 0x003F})), {rgba16, 4, 1, Tile::clamp, 1, 256});
  stage.list.combine(Equation::product(texel0, texel1), opaque_alpha).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_THAT(colors_of(image_of(parsed)), testing::Each(Rgba{191, 0, 64, 255}));
  EXPECT_EQ(to_json(parsed.material("room_0").extras), R"({"approximate":true})");
}

TEST(Materials, TheTexelsTradePlacesInTheSecondCycleOnly) {
  Stage stage;
  stage.list.texture(stage.plain_texture(0xF801), {}).texture(stage.plain_texture(0x003F), {rgba16, 4, 4, 0, 1, 256});
  stage.list.combine(Equation::just(one), opaque_alpha, Equation::just(texel0)).one_triangle();
  stage.list.op(0xE3000A01, 0).one_triangle();
  const Parsed parsed = stage.convert();
  EXPECT_EQ(colors_of(parsed.scene().images.at(0))[0], blue);
  EXPECT_EQ(colors_of(parsed.scene().images.at(1))[0], red);
}

TEST(Materials, WithoutATextureTheVerticesCarryAnyFormula) {
  Stage stage;
  stage.list.op(0xFA000000, 0xFF0000FF).op(0xFB000000, 0x0000FFFF);
  stage.list.combine({primitive, environment, shade, environment}, opaque_alpha).one_triangle(black);
  const Parsed parsed = stage.convert();
  EXPECT_EQ(parsed.primitive("room_0").colors[0] * parsed.material("room_0").base_color, glm::vec4(0, 0, 1, 1));
}

TEST(Materials, DecalsAreLiftedUnlessAskedNotTo) {
  Stage stage;
  stage.list.render(render_mode::decal).one_triangle();
  EXPECT_TRUE(is_near(stage.convert().primitive("room_0").positions[0], {0, 0, 0.0125}));
  const Parsed flush = stage.convert({.lift_decals = false});
  EXPECT_TRUE(is_near(flush.primitive("room_0").positions[0], {0, 0, 0}));
  EXPECT_EQ(to_json(flush.material("room_0").extras), R"({"decal":true})");
}

TEST(Lighting, IsBakedUnlessAskedNotTo) {
  Stage stage;
  stage.scene.command(0x11, 0, 0x100).list(0x0F, 1, light_record({0, 64, 200, 0}, {0, 60, 80}, {160, 80, 255, 0}));
  // A normal of 0 gives way to that of the face, which is +Z.
  stage.list.set(geometry::lighting).one_triangle({0, 0, 0, 255});
  const Parsed baked = stage.convert();
  EXPECT_TRUE(baked.material("room_0").unlit);
  EXPECT_TRUE(is_near(glm::vec3(baked.primitive("room_0").colors[0]), {0.21586, 0.21586, 1}, 1e-4F));
  const Parsed live = stage.convert({.bake_lighting = false});
  EXPECT_FALSE(live.material("room_0").unlit);
  EXPECT_EQ(live.primitive("room_0").colors[0], glm::vec4(1));
  EXPECT_TRUE(is_near(live.primitive("room_0").normals[0], {0, 0, 1}));
}

}  // namespace
}  // namespace ripkit::test
