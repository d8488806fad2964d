#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "builders/shapes.hpp"
#include "builders/vdrift/files.hpp"
#include "model/surface.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

using build::vdrift::Joe;

Joe flat_joe() { return {{{0, 1, 2, 0, 0, 0, 0, 0, 0}}, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}}, {}}; }

/// Faces +Z.
Primitive wall() { return {.indices = {0, 1, 2}, .positions = {{0, 0, 3}, {1, 0, 3}, {0, 2, 3}}}; }

Scene scene_with(Primitive shape, const Trs& trs = {}) {
  Scene scene;
  scene.add(Node{.name = "a", .transform = trs, .mesh = scene.add(Mesh{"a", {std::move(shape)}})});
  return scene;
}

Buffer put_into(const Joe& original, const Scene& edited) {
  Diagnostics diagnostics;
  const Source source("a.joe", Blob::own(original.bytes()));
  const auto document = reader_as<DocumentReader>(find_format("vdrift-joe"))->read({source, diagnostics});
  const Splice splice = document->put(edited, diagnostics).value().at(0);
  EXPECT_EQ(splice.old, (Extent{"a.joe", 0, source.size()}));
  return {std::from_range, splice.bytes.bytes()};
}

Buffer rewritten_pack(const Buffer& pack, Replacements replaced) {
  Diagnostics diagnostics;
  const Source source("p.jpk", Blob::own(pack));
  const auto archive = reader_as<ArchiveReader>(find_format("vdrift-pack"))->read({source, diagnostics});
  return {std::from_range, archive->rewritten(replaced).value().read().bytes()};
}

TEST(JoePut, TurnsTheAxesBackAndSharesValues) {
  Primitive shape = wall();
  shape.uv_sets = {{{0.5F, 0.25F}, {1, 0}, {0.5F, 0.25F}}};
  Joe original = flat_joe();
  original.magic = "";
  // The game's X is glTF's -X for a car, its Y is +Z, and its Z is +Y.
  Writer wanted;
  wanted.u32(0).u32(3).u32(1).u32(1).u16(0).u16(1).u16(2).zeros(6).u16(0).u16(1).u16(0).u32(3).u32(2).u32(1);
  wanted.bytes(bytes_of(std::array<float, 16>{0, 3, 0, -1, 3, 0, 0, 3, 2, 0, 1, 0, 0.5F, 0.25F, 1, 0}));
  EXPECT_EQ(put_into(original, scene_with(shape)), wanted.data());
}

TEST(JoePut, KeepsAMirroredFaceInFrontAndBendsItsNormals) {
  Primitive shape = wall();
  shape.normals.assign(3, {0.6F, 0, 0.8F});
  const Buffer file = put_into(flat_joe(), scene_with(shape, {.scale = {-0.75F, 1, 1}}));
  const Primitive read = parse("a.joe", file).primitive("a");
  EXPECT_TRUE(is_near(read.normals[0], glm::vec3(-1, 0, 1) / std::sqrt(2.F)));
  // The second position, after the header, one triangle and the counts.
  EXPECT_EQ(Buffer(&file[58], &file[70]), Writer().put(glm::vec3(0, 3, 2)).data());
}

TEST(JoePut, NamesWhatDoesNotFit) {
  const auto refusal = [](const Joe& original, const Primitive& shape) {
    return error_of([&] { put_into(original, scene_with(shape)); });
  };
  Primitive many = wall();
  many.indices.resize(std::size_t{3} * 32001);
  EXPECT_EQ(refusal(flat_joe(), many), "unfit: it has 32001 triangles, but the game takes from 1 to 32000");
  EXPECT_THAT(refusal(flat_joe(), {}), HasSubstr("it has 0 triangles"));
  Primitive sideways = wall();
  sideways.normals.assign(3, {0, -1, 0});
  EXPECT_THAT(refusal(flat_joe(), sideways), HasSubstr("lie sideways"));
  Joe original = flat_joe();
  original.uvs = {{0.5F, 0.5F}};
  EXPECT_THAT(refusal(original, wall()), HasSubstr("'a' has no UVs"));
  original.frames = 2;
  EXPECT_THAT(refusal(original, wall()), HasSubstr("unsupported: the original has 2 frames"));
}

TEST(JoePut, RefusesMorePositionsThanItsIndicesReach) {
  Primitive scattered;
  for (std::uint32_t i = 0; i < 65538; ++i) {
    scattered.indices.push_back(i);
    scattered.positions.emplace_back(i, 0, 0);
  }
  EXPECT_THAT(error_of([&] { put_into(flat_joe(), scene_with(scattered)); }),
              HasSubstr("65538 different positions, but a JOE holds at most 65536"));
}

RC_GTEST_PROP(JoePut, ReadsBackAsItWasPlaced, ()) {
  const auto number = [] { return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-40, 40))) / 8 + 0.0625F; };
  const auto vector = [&] { return glm::vec3{number(), number(), number()}; };
  const glm::quat turn = glm::normalize(glm::quat{number(), vector()});
  const Scene edited = scene_with(build::box({0, 0, 0}, glm::abs(vector())), {vector(), turn, vector()});
  RC_ASSERT(same_surface(edited, parse("a.joe", put_into(flat_joe(), edited)).scene()));
}

TEST(PackRewritten, MovesLaterEntriesAndKeepsAllOtherBytes) {
  const auto pack = [](std::string_view first) {
    Writer file;
    file.text("JPK01.00").u32(2).u32(3).u32(38).u32(first.size()).text({"a\0\xFF", 3});
    return file.u32(38 + first.size()).u32(2).text("bcd").text(first).text("22stale").data();
  };
  EXPECT_EQ(rewritten_pack(pack("1"), {}), pack("1"));
  EXPECT_EQ(rewritten_pack(pack("1"), {{0, Source("", Blob::own(buffer_of("longer")))}}), pack("longer"));
  EXPECT_THAT(error_of([&] { rewritten_pack(Writer().bytes(pack("1")).patch_u32(27, 40).data(), {}); }),
              HasSubstr("unsupported: bcd does not start where the entry before it ends"));
}

}  // namespace
}  // namespace ripkit::test
