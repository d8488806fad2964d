#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "builders/vdrift/files.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

using build::vdrift::Joe;
using build::vdrift::pack_of;

/// Counter-clockwise seen from the game's +Z, which is up.
Joe floor_triangle() {
  return {
      {{0, 1, 2, 0, 0, 0, 0, 1, 2}}, {{0, 0, 3}, {1, 0, 3}, {0, 2, 3}}, {{0, 0, 1}}, {{0, 0}, {1, 0}, {0.25F, 0.75F}}};
}

std::vector<glm::vec3> corners(const Primitive& primitive) {
  std::vector<glm::vec3> found;
  for (const std::uint32_t index : primitive.indices) {
    found.push_back(primitive.positions[index]);
  }
  return found;
}

TEST(Joe, FacesPlusZWithYUpAndKeepsUvs) {
  const Primitive mesh = parse("a.joe", floor_triangle().bytes()).primitive("a");
  EXPECT_THAT(corners(mesh), ElementsAre(glm::vec3(0, 3, 0), glm::vec3(-1, 3, 0), glm::vec3(0, 3, 2)));
  EXPECT_TRUE(is_near(mesh.normals[0], {0, 1, 0}));
  EXPECT_TRUE(is_near(mesh.uv_sets[0][2], {0.25F, 0.75F}));
}

// See docs/layouts/vdrift.md.
TEST(Joe, HasTheSizeThatTheLayoutGives) { EXPECT_EQ(floor_triangle().bytes().size(), 28 + 18 + 36 + 12 + 24); }

TEST(Joe, WindsALoneMeshByItsNormalsAndAPackedOneAsStored) {
  Joe joe = floor_triangle();
  joe.normals = {{0, 0, -1}};
  EXPECT_EQ(corners(parse("a.joe", joe.bytes()).primitive("a"))[1], glm::vec3(0, 3, 2));
  EXPECT_EQ(corners(parse("p.jpk", pack_of({{"a.joe", joe.bytes()}})).primitive("a"))[1], glm::vec3(1, 3, 0));
}

TEST(Joe, RepairsNormalsOnlyIfThatHelps) {
  Joe joe = floor_triangle();
  joe.normals = {{0, 1, 0}};
  EXPECT_TRUE(is_near(parse("a.joe", joe.bytes()).primitive("a").normals[0], {0, 1, 0}));
  joe.normals = {{0.8F, 0, 0.1F}};
  EXPECT_GT(parse("a.joe", joe.bytes()).primitive("a").normals[0].y, 0.1F);
}

TEST(Joe, SharesOnlyVerticesThatAgreeInAllThreeIndices) {
  Joe joe = floor_triangle();
  joe.triangles.push_back({0, 1, 2, 0, 0, 0, 0, 1, 1});
  EXPECT_THAT(parse("a.joe", joe.bytes()).primitive("a").indices, ElementsAre(0, 1, 2, 0, 1, 3));
}

TEST(Joe, ReplacesBadNormalsAndUvsAndDropsBadPositions) {
  Joe joe = floor_triangle();
  joe.positions.emplace_back(NAN, 0, 0);
  joe.triangles = {{0, 1, 2, 9, 9, 9, 0, 1, 9}, {0, 1, 3, 0, 0, 0, 0, 0, 0}};
  const Parsed parsed = parse("a.joe", joe.bytes());
  EXPECT_EQ(parsed.triangles(), 1);
  EXPECT_TRUE(is_near(parsed.primitive("a").normals[0], {0, 1, 0}));
  EXPECT_EQ(parsed.primitive("a").uv_sets[0][2], glm::vec2(0));
  EXPECT_EQ(parsed.diagnostics.messages().size(), 3);
}

TEST(Joe, UsesTheFirstOfSeveralFramesAndNeedsNoUvs) {
  Joe joe = floor_triangle();
  joe.frames = 2;
  joe.uvs.clear();
  const Parsed parsed = parse("a.joe", joe.bytes());
  EXPECT_EQ(parsed.triangles(), 1);
  EXPECT_THAT(parsed.primitive("a").uv_sets, IsEmpty());
  EXPECT_THAT(parsed.warnings(), HasSubstr("unconfirmed: no real file has confirmed a JOE with several frames"));
}

TEST(Joe, NamesTheOffsetOfDamage) {
  Joe joe = floor_triangle();
  joe.triangles[0][1] = 3;
  EXPECT_THAT(parse("a.joe", joe.bytes()).errors(), HasSubstr("offset 0x10: a triangle uses position 3"));
  Buffer longer = floor_triangle().bytes();
  longer.push_back(0);
  EXPECT_THAT(parse("a.joe", longer).errors(), HasSubstr("offset 0x76: expected the end"));
}

TEST(Joe, IsToldByContent) {
  Joe joe = floor_triangle();
  joe.magic = "";
  EXPECT_EQ(format_of("no extension", joe.bytes()), "vdrift-joe");
  EXPECT_EQ(format_of("controls.joe", buffer_of("# joystick type\n")), "foreign");
  EXPECT_EQ(format_of("quake.md2", Writer().text("IDP2").u32(8).zeros(60).data()), "foreign");
  EXPECT_EQ(format_of("empty.joe", {}), "vdrift-joe");
}

RC_GTEST_PROP(Joe, EveryCutFails, ()) {
  Buffer bytes = floor_triangle().bytes();
  bytes.resize(*rc::gen::inRange<std::size_t>(0, bytes.size()));
  RC_ASSERT(parse("a.joe", bytes).errors().starts_with("truncated"));
}

TEST(Pack, KeepsTheNeighboursOfADamagedEntry) {
  const Parsed parsed =
      parse("p.jpk", pack_of({{"bad.joe", buffer_of("IDP2")}, {"good.joe", floor_triangle().bytes()}}));
  EXPECT_EQ(parsed.triangles(), 1);
  EXPECT_THAT(parsed.errors(), HasSubstr("bad.joe: offset 0x4"));
}

TEST(Pack, IsExtractedAndSelectedFrom) {
  const Files entries{{"a.joe", floor_triangle().bytes()}, {"the longest.txt", buffer_of("hello")}};
  const Workspace space({{"p.jpk", pack_of(entries)}});
  Batch batch = space.batch({"p.jpk"});
  EXPECT_TRUE(extract(batch).succeeded());
  EXPECT_EQ(space.tree("out/p_jpk"), entries);
  batch.options.select = {"a*"};
  EXPECT_THAT(convert(batch).results[0].outputs, ElementsAre(space.path("out/p_jpk/a.joe.glb")));
}

}  // namespace
}  // namespace ripkit::test
