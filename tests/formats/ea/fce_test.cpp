#include <random>

#include "builders/canvas.hpp"
#include "builders/ea/cars.hpp"
#include "codec/tga_file.hpp"
#include "formats/ea/support.hpp"

namespace ripkit::test {
namespace {

FcePartPlan fce_part(std::string name, glm::vec3 pivot = {}) {
  Primitive shape{.indices = {0, 1, 2}, .positions = {{1, 2, 3}, {2, 2, 3}, {1, 3, 3}}};
  shape.normals.assign(3, {1, 0, 0});
  shape.uv_sets.push_back({{0.25F, 0.125F}, {1, 0}, {0, 1}});
  return {std::move(name), pivot, shape};
}

/// One texel for each alpha, with a blue of 128.
Buffer fce_texture(const Buffer& alphas) {
  Pixels pixels(alphas.size(), 1);
  std::ranges::transform(alphas, pixels.colors().begin(), [](std::uint8_t alpha) { return Rgba{10, 20, 128, alpha}; });
  return tga_of(pixels);
}

Parsed parse_fce(const FcePlan& plan, const Options& options = {}, const Buffer& alphas = {255}) {
  return parse(Files{{"car.fce", fce_of(plan)}, {"CAR00.TGA", fce_texture(alphas)}}, "car.fce", options);
}

std::vector<Rgba> fce_texels(const Parsed& parsed, std::string_view node) {
  return colors_of(parsed.scene().images.at(parsed.material(node).base_texture.value().image));
}

Lines mesh_nodes(const Parsed& parsed) {
  Lines names;
  for (const Node& node : parsed.scene().nodes) {
    if (node.mesh) {
      names.push_back(node.name);
    }
  }
  return names;
}

glm::vec3 fce_pivot(const Parsed& parsed, std::string_view node) {
  return std::get<Trs>(parsed.node(node).transform).translation;
}

TEST(Fce, MirrorsXAndFlipsVOnlyInFce3) {
  FcePlan plan{.parts = {fce_part("body", {4, 5, 6})}};
  plan.dummies.emplace_back("HFLO", glm::vec3(-1, 0, 2));
  const Parsed old = parse_fce(plan);
  EXPECT_TRUE(is_near(old.primitive("body").positions[0], {-1, 2, 3}));
  EXPECT_TRUE(is_near(old.primitive("body").normals[0], {-1, 0, 0}));
  EXPECT_THAT(old.primitive("body").indices, ElementsAre(0, 1, 2));
  EXPECT_TRUE(is_near(old.primitive("body").uv_sets[0][0], {0.25F, 0.875F}));
  EXPECT_TRUE(is_near(fce_pivot(old, "body"), {-4, 5, 6}));
  EXPECT_TRUE(is_near(fce_pivot(old, "HFLO"), {1, 0, 2}));
  EXPECT_FALSE(old.node("HFLO").mesh);
  plan.version = 4;
  EXPECT_TRUE(is_near(parse_fce(plan).primitive("body").uv_sets[0][0], {0.25F, 0.125F}));
}

TEST(Fce, Fce3PartsGoByNumber) {
  FcePlan plan;
  for (const int x : {0, 1, 2, 3, 4, 0, 3, 4, 1, 2, 0, 0, 0}) {
    plan.parts.push_back(fce_part("p" + std::to_string(plan.parts.size()), {x, 0, 0}));
  }
  EXPECT_THAT(mesh_nodes(parse_fce(plan)), ElementsAre("p0", "wheel.fl", "wheel.fr", "wheel.rl", "wheel.rr"));
  EXPECT_THAT(mesh_nodes(parse_fce(plan, {.lod = 1})),
              ElementsAre("p5", "wheel.rl", "wheel.rr", "wheel.fl", "wheel.fr"));
  EXPECT_THAT(mesh_nodes(parse_fce(plan, {.lod = 3})), ElementsAre("p11"));
  EXPECT_THAT(mesh_nodes(parse_fce(plan, {.layers = {Layer::hidden}})), Contains("p12"));
}

TEST(Fce, Fce4PartsGoByName) {
  FcePlan plan{.version = 4};
  for (const char* name : {":HRMW", ":TB", ":OL", ":HB", ":OS"}) {
    plan.parts.push_back(fce_part(name));
  }
  EXPECT_THAT(mesh_nodes(parse_fce(plan)), ElementsAre("wheel.mr", ":HB", ":OS"));
  EXPECT_THAT(mesh_nodes(parse_fce(plan, {.lod = 1})), ElementsAre(":TB"));
  plan.parts[3].name = "dash";
  EXPECT_EQ(parse_fce(plan).triangles(), 5U);
}

TEST(Fce, BakesTheColourThatAlphaNames) {
  // Red with a gain of 255 / 127, cyan at half brightness, and grey.
  FcePlan plan{.parts = {fce_part("a")}, .primary = {{0, 255, 100, 128}, {0, 0, 255, 0}}};
  constexpr Rgba primary{100, 0, 0, 255};
  constexpr Rgba secondary{0, 64, 64, 255};
  const Buffer alphas{0, 255, 100, 164, 217};
  EXPECT_THAT(fce_texels(parse_fce(plan, {}, alphas), "a"),
              ElementsAre(Rgba{10, 20, 128, 0}, Rgba{10, 20, 128, 255}, primary, primary, primary));
  plan.secondary = {{128, 255, 128, 0}};
  EXPECT_THAT(fce_texels(parse_fce(plan, {}, {100, 164}), "a"), ElementsAre(primary, secondary));
  EXPECT_THAT(fce_texels(parse_fce(plan, {.paint = Rgb{0, 255, 0}}, {100, 164}), "a"),
              ElementsAre(Rgba{0, 128, 0, 255}, secondary));
  EXPECT_THAT(fce_texels(parse_fce(plan, {.variant = "color2"}, {100}), "a"), ElementsAre(Rgba{128, 128, 128, 255}));
  EXPECT_THAT(parse_fce(plan, {}, {100}).scene().material_variants, ElementsAre("color1", "color2"));
  EXPECT_THAT(parse_fce(plan).scene().material_variants, IsEmpty());
  EXPECT_THAT(parse_fce(plan, {.paint = Rgb{}}).notes(), HasSubstr("--paint has no effect"));
  plan.version = 4;
  plan.interior = {{0, 0, 51, 0}};
  const Parsed later = parse_fce(plan, {}, {100, 164, 217});
  EXPECT_THAT(fce_texels(later, "a"), ElementsAre(secondary, Rgba{25, 25, 25, 255}, primary));
  EXPECT_THAT(later.warnings(), HasSubstr("unconfirmed"));
}

TEST(Fce, DamageMovesTheBodyAndBreaksWindows) {
  FcePlan plan{.version = 4, .parts = {fce_part(":HB"), fce_part(":HLFW")}};
  plan.parts[0].shape.indices = {0, 1, 2, 0, 1, 2, 0, 1, 2};
  plan.parts[0].flags = {0x20, 0x424, 0x424};
  plan.parts[0].dent = plan.parts[1].dent = {0, 1, 0};
  EXPECT_EQ(parse_fce(plan).primitive(":HB").indices.size(), 3U);
  const Parsed damaged = parse_fce(plan, {.variant = "damaged"});
  EXPECT_EQ(damaged.triangles(), 3U);
  EXPECT_TRUE(damaged.material(":HB").double_sided);
  EXPECT_EQ(damaged.primitive(":HB").positions[0].y, 3);
  EXPECT_EQ(damaged.primitive("wheel.fl").positions[0].y, 2);
}

TEST(Fce, AMissingOrDamagedTextureIsOneWarning) {
  const Buffer model = fce_of({.parts = {fce_part("a"), fce_part("b")}});
  const Parsed alone = parse("car.fce", model);
  EXPECT_EQ(alone.triangles(), 2U);
  EXPECT_THAT(alone.warnings(), HasSubstr("car00.tga not found"));
  Buffer cut = fce_texture({1, 2});
  cut.pop_back();
  const Parsed damaged = parse(Files{{"car.fce", model}, {"car00.tga", cut}}, "car.fce");
  EXPECT_THAT(damaged.warnings(), HasSubstr("car00.tga is left out"));
  EXPECT_FALSE(damaged.material("a").base_texture);
}

TEST(Fce, RefusesWhatDoesNotFit) {
  const Buffer good = fce_of({.parts = {fce_part("a")}});
  const auto error_with = [&](std::size_t offset, std::uint32_t value) {
    return parse("a.fce", Writer().bytes(good).patch_u32(offset, value).data()).errors();
  };
  constexpr std::size_t triangle = 0x1F04 + 72;
  EXPECT_THAT(error_with(0, 0x00101015), HasSubstr("Motor City Online"));
  EXPECT_THAT(error_with(4, 2), HasSubstr("truncated"));
  EXPECT_THAT(error_with(0xF8, 65), HasSubstr("65 parts"));
  EXPECT_THAT(error_with(0x3FC, 1), HasSubstr("part 0 reaches past"));
  EXPECT_THAT(error_with(triangle, 100), HasSubstr("limit: "));
  EXPECT_THAT(error_with(triangle + 4, 3), HasSubstr("vertex 3 of 3"));
}

TEST(Fce, IsToldFromForeignFilesWithoutAName) {
  EXPECT_EQ(format_of("model", fce_of({.parts = {fce_part("a")}})), "nfs-fce");
  std::minstd_rand random(1);
  for (const unsigned largest : {0, 1, 3, 16}) {
    Writer table;
    for (int i = 0; i < 4096; ++i) {
      table.u32(random() % (largest + 1));
    }
    EXPECT_EQ(format_of("table.bin", table.data()), "foreign") << largest;
  }
}

TEST(Fce, OneOutputTakesTheModelNamedAfterItsArchive) {
  const Buffer viv = big_of({{"dash.fce", fce_of({.parts = {fce_part("gauges")}})},
                             {"car.fce", fce_of({.parts = {fce_part("chassis")}})},
                             {"logo.fsh", archive_of({{"logo", {dot()}}})}});
  const Workspace workspace({{"CAR.VIV", viv}, {"other.viv", viv}});
  Batch batch = workspace.batch({"CAR.VIV"});
  batch.output = workspace.path("a.glb");
  EXPECT_TRUE(convert(batch).succeeded());
  EXPECT_THAT(workspace.read("a.glb"), HasSubstr("chassis"));
  batch = workspace.batch({"other.viv"});
  batch.output = workspace.path("b.glb");
  EXPECT_FALSE(convert(batch).succeeded());
}

TEST(Tga, ReadsRunsAndEitherRowOrder) {
  Writer file;
  file.u16(0).u8(10).zeros(9).u16(1).u16(3).u8(24).u8(0).u8(0x81).u24(0xFF0000).u8(0).u24(0x0000FF);
  EXPECT_THAT(decode_tga(file.data()).colors(), ElementsAre(blue, red, red));
  EXPECT_THAT(decode_tga(file.patch<std::uint8_t>(17, 0x20).data()).colors(), ElementsAre(red, red, blue));
  EXPECT_THAT(error_of([&] { decode_tga(Bytes(file.data()).first(file.size() - 1)); }), HasSubstr("truncated"));
  EXPECT_THAT(error_of([&] { decode_tga(build::png_of(Pixels(1, 1))); }), HasSubstr("expected a TGA"));
}

}  // namespace
}  // namespace ripkit::test
