// D8G and D8M on their own.
#include "model/geometry.hpp"

#include <rapidcheck.h>

#include "builders/shapes.hpp"
#include "formats/juiced/support.hpp"
#include "juiced/files/vertices.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

using testing::AllOf;

Parsed layer(const std::vector<Group>& groups, const Options& options = {}) {
  return parse("a.d8g", d8g_of(groups), options);
}

Geometry five_points(std::vector<std::uint16_t> indices) {
  return points({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 2, 0}}, std::move(indices));
}

glm::vec3 world_position(const Parsed& parsed, std::size_t instance, std::size_t vertex) {
  const Draw draw = draws_of(parsed.scene()).at(instance);
  return draw.world * glm::vec4(draw.primitive->positions.at(vertex), 1);
}

Geometry card() { return geometry_of(build::quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0})); }

TEST(Layer, ReadsAFileSpelledOutByteByByte) {
  const Parsed parsed = parse("a.d8g", from_hex("01000000 01000000 01000000"  // one list of one mesh
                                                "07000000 0000c842 00000000 00000000 0000803f 0000c842"  // id, sphere
                                                "00000000 a5d46853 00000000 00000000 00000000 00000000"  // ranges
                                                "02000000 00000000 02000000 ff000000 11000000 0c000000 03000000"
                                                "00000000 00000000 00000000 0000c842 00000000 00000000"
                                                "00000000 00004843 00009643"           // (0, 200, 300)
                                                "03000000 0000 0100 0200 00000000"));  // indices, no nodes
  const Primitive& mesh = parsed.primitive("a_0");
  EXPECT_THAT(mesh.positions, ElementsAre(glm::vec3(0), glm::vec3(-1, 0, 0), glm::vec3(0, 2, 3)));
  EXPECT_THAT(mesh.indices, ElementsAre(0, 2, 1));
  EXPECT_EQ(parsed.material("a_0").name, "id 7");
  EXPECT_THAT(parsed.warnings(), HasSubstr("missing-companion: is untextured"));
}

TEST(Layer, ReadsEveryGroup) {
  const Parsed parsed = layer({{Group::list, {{five_points({0, 1, 2, 3, 4})}}},
                               {Group::line_strip, {{five_points({})}}},
                               {Group::strip, {{five_points({0, 1, 2, 3, 4})}}}});
  EXPECT_THAT(parsed.primitive("a_0").indices, ElementsAre(0, 2, 1));
  EXPECT_EQ(parsed.primitive("a_1").topology, Topology::line_strip);
  EXPECT_THAT(parsed.primitive("a_1").indices, ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(parsed.primitive("a_2").indices, ElementsAre(0, 2, 1, 2, 3, 1, 2, 4, 3));
}

TEST(Layer, StripsCountDroppedTrianglesAndStartAfreshAtARestart) {
  const Parsed parsed =
      layer({{Group::strip, {{five_points({0, 0, 1, 2})}, {five_points({0, 1, 2, 0xFFFF, 2, 3, 4})}}}});
  EXPECT_THAT(parsed.primitive("a_0").indices, ElementsAre(1, 2, 0));
  EXPECT_THAT(parsed.primitive("a_1").indices, ElementsAre(0, 2, 1, 2, 4, 3));
}

TEST(Layer, InstancesShareAMeshAndApplyRowsToColumnVectors) {
  // x' = -2y + 100, y' = x + 200, z' = z + 300
  const Matrix turned{0, -2, 0, 100, 1, 0, 0, 200, 0, 0, 1, 300, 0, 0, 0, 1};
  const Parsed parsed = layer({{Group::list, {{triangles(), 0, {identity, turned}}}}});
  EXPECT_EQ(parsed.scene().meshes.size(), 1);
  EXPECT_EQ(parsed.triangles(), 2);
  EXPECT_TRUE(is_near(world_position(parsed, 1, 1), {-1, 3, 3}));
  EXPECT_TRUE(is_near(world_position(parsed, 1, 2), {3, 2, 3}));
}

TEST(Layer, AnyMatrixPutsAVertexWhereTheGameDoes) {
  EXPECT_TRUE(rc::check([] {
    Matrix m = identity;
    std::generate_n(m.begin(), 12, [] { return static_cast<float>(*rc::gen::inRange(-4, 5)); });
    const Parsed parsed =
        layer({{Group::list, {{points({{100, 200, 300}, {0, 0, 0}, {0, 9, 0}}, {0, 1, 2}), 0, {m}}}}});
    const auto row = [&](int i) { return m[i] + 2 * m[i + 1] + 3 * m[i + 2] + m[i + 3] / 100; };
    RC_ASSERT(glm::distance(world_position(parsed, 0, 0), glm::vec3(-row(0), row(4), row(8))) < 1e-3F);
  }));
}

TEST(Layer, ChoosesByDistance) {
  const std::vector<Group> groups{
      {Group::list,
       {{triangles(1), 0, {}, {0, 1e6F}}, {triangles(2), 0, {}, {1e6F, 1e9F}}, {triangles(4), 0, {}, {0, 0}}}}};
  EXPECT_EQ(layer(groups).triangles(), 1);
  EXPECT_THAT(layer(groups).notes(), HasSubstr("1 mesh for other distances"));
  EXPECT_EQ(layer(groups, {.lod = 1}).triangles(), 2);
  EXPECT_EQ(layer(groups, {.layers = {Layer::hidden}}).triangles(), 5);
  EXPECT_EQ(layer(groups, {.all_lods = true}).assets.size(), 2);
}

TEST(Layer, TakesAllIfNothingIsDrawnUpClose) {
  const Parsed parsed = layer({{Group::list, {{triangles(1), 0, {}, {5, 9}}, {triangles(2), 0, {}, {0, 0}}}}});
  EXPECT_EQ(parsed.triangles(), 3);
  EXPECT_THAT(parsed.warnings(), HasSubstr("all of it is taken"));
}

TEST(Layer, SpreadsSpritesIntoCards) {
  Writer vertices;
  for (const glm::vec2 corner : {glm::vec2(-50, 0), glm::vec2(50, 0), glm::vec2(50, 300)}) {
    vertices.put(glm::vec3(100, 0, 700)).put(glm::vec2(0)).put(corner);
  }
  const Parsed parsed =
      layer({{Group::list, {{{{{0, 2, 0}, {12, 1, 5}, {20, 1, 5, 1}}, 28, vertices.data(), {0, 1, 2}}}}}});
  EXPECT_TRUE(is_near(parsed.primitive("a_0").positions[2], {-1.5F, 3, 7}));
  EXPECT_TRUE(parsed.material("a_0").double_sided);
  EXPECT_EQ(to_json(parsed.node("a_0").extras), R"({"billboard":true})");
}

TEST(Layer, MayBeEmpty) { EXPECT_EQ(parse("a.d8g", Buffer{}).errors(), ""); }

TEST(ForumTable, TheOptionalBytesMayBeMissingEverywhereOrMeshByMesh) {
  const LayerMesh brief{.geometry = triangles(), .six_ranges = false};
  EXPECT_EQ(layer({{Group::list, {brief, brief}}}).triangles(), 2);
  EXPECT_EQ(layer({{Group::list, {brief, {triangles(2)}, brief}}}).triangles(), 4);
}

void expect_declaration_loads(Declaration form) {
  const Parsed parsed = layer(
      {{Group::list,
        {{.geometry = card(), .declaration = form}, {.geometry = card(), .six_ranges = false, .declaration = form}}}});
  for (const char* node : {"a_0", "a_1"}) {
    EXPECT_EQ(parsed.primitive(node).positions.at(1), glm::vec3(1, 1, 0));
    EXPECT_EQ(parsed.primitive(node).uv_sets.at(0).at(1), glm::vec2(1, 0));
  }
  EXPECT_THAT(parsed.warnings(), HasSubstr("unconfirmed: fits only a layout"));
}

TEST(ForumTable, ACountedDeclarationMayLackItsEndRecord) { expect_declaration_loads(Declaration::unterminated); }
TEST(ForumTable, ACountOfZeroMeansUpToTheEndRecord) { expect_declaration_loads(Declaration::zero_count); }
TEST(ForumTable, TheZeroMayBeTheStartOfTheFirstElement) { expect_declaration_loads(Declaration::uncounted); }
TEST(ForumTable, TheZeroMayBeTheStartOfAnXboxTable) { expect_declaration_loads(Declaration::xbox); }

TEST(ForumTable, AFirstWordOfTwoMayHaveOneGroup) {
  Buffer bytes = d8g_of({{Group::list, {{triangles()}}}});
  bytes[0] = 2;
  EXPECT_EQ(parse("a.d8g", bytes).triangles(), 1);
  EXPECT_THAT(parse("a.d8g", bytes).warnings(), HasSubstr("promises 2 groups"));
  bytes[0] = 3;
  EXPECT_THAT(parse("a.d8g", bytes).errors(), HasSubstr("no layout fits"));
}

TEST(ForumTable, AMatrixWithItsTranslationInTheLastRowIsTransposed) {
  const Matrix turned{0, 1, 0, 0, -2, 0, 0, 0, 0, 0, 1, 0, 100, 200, 300, 1};
  const Parsed parsed = layer({{Group::list, {{triangles(), 0, {turned}}}}});
  EXPECT_TRUE(is_near(world_position(parsed, 0, 2), {3, 2, 3}));
  EXPECT_THAT(parsed.warnings(), HasSubstr("were transposed"));
}

TEST(Vertices, DecodeEveryDirect3dType) {
  const std::vector<std::pair<std::string, glm::vec4>> cases{{"00000040", {2, 0, 0, 1}},
                                                             {"00000040 000040c0", {2, -3, 0, 1}},
                                                             {"00000040 000040c0 0000003f", {2, -3, 0.5F, 1}},
                                                             {"00000040 000040c0 0000003f 00008040", {2, -3, 0.5F, 4}},
                                                             {"3300ff66", {1, 0, 0.2F, 0.4F}},
                                                             {"010203ff", {1, 2, 3, 255}},
                                                             {"feff0300", {-2, 3, 0, 1}},
                                                             {"feff0300 04000500", {-2, 3, 4, 5}},
                                                             {"3300ff66", {0.2F, 0, 1, 0.4F}},
                                                             {"ff7f0180", {1, -1, 0, 1}},
                                                             {"ff7f0180 00000180", {1, -1, 0, -1}},
                                                             {"ffff3333", {1, 0.2F, 0, 1}},
                                                             {"ffff3333 66660000", {1, 0.2F, 0.4F, 0}},
                                                             {"0108f0ff", {1, 2, 1023, 1}},
                                                             {"ff050800", {1, -1, 0, 1}},
                                                             {"003c00c0", {1, -2, 0, 1}},
                                                             {"003c00c0 00380044", {1, -2, 0.5F, 4}}};
  for (std::size_t type = 0; type < cases.size(); ++type) {
    const Buffer data = from_hex("aaaa" + cases[type].first);
    const Buffer bytes =
        Writer().u32(2).u16(0).u16(2).u32(type).u32(0xFF).u32(0x11).u32(data.size()).u32(1).bytes(data).data();
    Reader file(bytes);
    const auto values =
        juiced::attribute_of<4>(juiced::read_vertex_block(file, juiced::Declaration::counted), juiced::Usage::position);
    EXPECT_LT(glm::distance(values.at(0), cases[type].second), 1e-6F) << "type " << type;
  }
}

TEST(Mesh, ReadsThePublishedSpoiler) {
  const Buffer published = from_hex(
      "01000000 66657272 6172695f 3435385f 626f6479 00000000 00000000 00000000 00000000 00000000 84000000 01000000"
      "00000000 0000a842 008053c3 0000803f fc148242 000082c2 0000a642 000056c3 00008242 0000aa42 000051c3"
      "00000000 a5d46853 02000000 05000000 00000000 02000000 00000c00 02000300 00001800 04000a00"
      "00001c00 01000500 ff000000 11000000 24000000 60000000"
      "000082c2 9a99a642 cd4c51c3 000080bf 00000080 00000080 ffffff00 2222de40 89888bc1");
  // The indices, the other vertices and the last bounds were not published.
  Writer file;
  file.u32(132);
  for (int i = 0; i < 132; ++i) {
    file.u16(i % 96);
  }
  ASSERT_EQ(file.size(), 0x10C);
  file.bytes(published);
  for (int i = 1; i < 96; ++i) {
    file.bytes(Bytes(published).last(36));
  }
  ASSERT_EQ(file.zeros(44).size(), 3924);

  const Parsed parsed = parse("f458_spoiler.d8m", file.data());
  const Primitive& mesh = parsed.primitive("f458_spoiler");
  EXPECT_EQ(parsed.triangles(), 44);
  EXPECT_EQ(mesh.positions.size(), 96);
  EXPECT_TRUE(is_near(mesh.positions[0], {0.65F, 0.833F, -2.093F}));
  EXPECT_TRUE(is_near(mesh.normals[0], {1, 0, 0}));
  EXPECT_TRUE(is_near(mesh.uv_sets[0][0], {6.941667F, -17.441668F}));
  EXPECT_EQ(parsed.material("f458_spoiler").name, "ferrari_458_body");
  EXPECT_TRUE(mesh.colors.empty());
  EXPECT_EQ(mesh.custom.at(0).values[0], glm::vec4(1, 1, 1, 0));
}

TEST(Mesh, TakesWhatTheGameDrawsUpClose) {
  const Buffer bytes = d8m_of({{"near", triangles(1), {0, 250000}, 2},
                               {"far", triangles(2), {250000, 1e12F}},
                               {"hull", triangles(4), {0, 1e12F}, 3},
                               {"knocked", triangles(8), {0, 1e12F}, 4}});
  EXPECT_EQ(parse("a.d8m", bytes).triangles(), 1);
  EXPECT_EQ(parse("a.d8m", bytes, {.lod = 1}).triangles(), 2);
  const Parsed all = parse("a.d8m", bytes, {.layers = {Layer::hidden}});
  EXPECT_EQ(all.triangles(), 13);
  EXPECT_THAT(all.diagnostics.applied(), Contains("--with hidden"));
  EXPECT_EQ(all.material("a.hidden").name, "hull");
}

TEST(Mesh, TakesTheNearestIfNothingIsDrawnUpClose) {
  const Parsed parsed =
      parse("a.d8m", d8m_of({{"a", triangles(1), {1e6F, 1e12F}}, {"b", triangles(2), {250000, 1e12F}}}));
  EXPECT_EQ(parsed.triangles(), 2);
  EXPECT_THAT(parsed.warnings(), HasSubstr("from 5 m"));
}

TEST(Mesh, EarlyIndicesAddressTheWholePool) {
  const Geometry second = geometry_of(build::quad({5, 1, 0}, {1, 0, 0}, {0, -1, 0}));
  for (const Buffer& bytes : {early_d8m_of({{"a", as_strip(card())}, {"b", as_strip(second)}}, 92),
                              early_d8m_of({{"a", card()}, {"b", as_strip(second), {}, 0, true}}, 96)}) {
    const Parsed parsed = parse("a.d8m", bytes);
    EXPECT_EQ(parsed.triangles(), 4);
    EXPECT_EQ(box_of(parsed.scene().meshes.at(0).primitives.at(1).positions).min, glm::vec3(5, 0, 0));
    EXPECT_THAT(parsed.warnings(), Not(HasSubstr("strip")));
  }
}

TEST(Mesh, AnEarlyListIsToldByItsNormals) {
  const Parsed parsed = parse("a.d8m", early_d8m_of({{"a", geometry_of(build::box({0, 0, 0}, {1, 1, 1}))}}, 92));
  EXPECT_EQ(parsed.triangles(), 12);
}

TEST(Mesh, ReadsTheXboxLayout) {
  EXPECT_EQ(parse("a.xbm", d8m_of({{"a", card()}}, Declaration::xbox)).primitive("a").normals.at(0),
            glm::vec3(0, 0, 1));
}

TEST(Mesh, ARouteTableIsNoMesh) {
  const Parsed parsed = parse("a.d8m", route_table_of({{3, {0}, {1U, "text"}}}));
  EXPECT_THAT(parsed.assets, IsEmpty());
  EXPECT_THAT(parsed.warnings(), HasSubstr("route's material table"));
}

TEST(BadInput, EachLayoutSaysWhereItBroke) {
  Buffer mesh = d8m_of({{"a", triangles()}});
  mesh.at(4 + 6 + 4 + 0x28) = 9;
  EXPECT_THAT(parse("a.d8m", mesh).errors(),
              AllOf(HasSubstr("[release mesh] part 0: offset 0x36: expected face type 0 (strip) or 1 (list), found 9"),
                    HasSubstr("[early mesh] offset"), HasSubstr("[route table] ")));
  Buffer track = d8g_of({{Group::list, {{triangles()}}}});
  track.push_back(0);
  EXPECT_THAT(
      parse("a.d8g", track).errors(),
      AllOf(HasSubstr("[six range floats] offset 0x8a: expected the end of the file"),
            HasSubstr("[two range floats] mesh 0: offset 0x2c: expected an element count from 1 to 64, found 0")));
}

TEST(BadInput, EveryCutIsRefused) {
  const Files files{{"a.d8g", d8g_of({{Group::strip, {{card(), 0, {identity}}}}})},
                    {"a.d8m", d8m_of({{"a", card()}})},
                    {"b.d8m", early_d8m_of({{"a", card()}}, 92)},
                    {"a.boh", boh_of({"A", "NONE", identity, {{"B"}}})},
                    {"a.tdf", tdf_of("a", {{"r", {{"l.lyr"}}}})},
                    {"a.dlh", dlh_of({{"a", 2}}, {{0, identity}})}};
  for (const auto& [name, bytes] : files) {
    for (auto end = bytes.begin() + 2; end != bytes.end(); ++end) {
      EXPECT_NE(parse(name, Buffer(bytes.begin(), end)).errors(), "") << name << " at " << end - bytes.begin();
    }
  }
}

TEST(BadInput, IndicesAndPositionsAreChecked) {
  EXPECT_THAT(layer({{Group::list, {{five_points({0, 1, 5})}}}}).errors(), HasSubstr("index is 5"));
  EXPECT_THAT(layer({{Group::list, {{five_points({0, 1, 0xFFFF})}}}}).errors(), HasSubstr("index is 65535"));
  EXPECT_THAT(layer({{Group::list, {{points({{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}}, {0, 1, 2})}}}}).errors(),
              HasSubstr("not a number"));
}

TEST(BadInput, AVerboseDumpScansForVertices) {
  const Workspace folder({{"a.d8g", Writer().u16(0x7777).bytes(d8g_of({{Group::list, {{triangles(2)}}}})).data()}});
  EXPECT_THAT(folder.dump("a.d8g", {.verbose = true}),
              AllOf(HasSubstr("not a parse"), HasSubstr("vertex block at 0x3e"), HasSubstr("triangles as a list: 2")));
  EXPECT_THAT(folder.dump("a.d8g"), Not(HasSubstr("not a parse")));
}

}  // namespace
}  // namespace ripkit::test
