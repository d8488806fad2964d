#include "builders/canvas.hpp"
#include "builders/ubisoft/collection.hpp"
#include "formats/ubisoft/figures.hpp"

namespace ripkit::test {
namespace {

constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};

Buffer plain(int side, Rgba color, const std::vector<std::string>& companions = {}) {
  return xbt_of(build::Canvas(side, side, color).pixels(), color.a != 255, companions);
}

Rgba first_color(const Parsed& parsed, const std::optional<Texture>& texture) {
  return colors_of(parsed.scene().images.at(texture.value().image)).at(0);
}

TEST(Xbt, TheCompanionHoldsTheTopLevel) {
  Files files{{"a.xbt", plain(4, red, {R"(graphics\x\A_mip0.xbt)"})}};
  EXPECT_EQ(colors_of(*parse(files, "a.xbt").asset().image), std::vector(16, red));
  EXPECT_THAT(parse(files, "a.xbt").warnings(), HasSubstr("missing-companion: A_mip0.xbt would give a larger"));
  files["a_mip0.xbt"] = plain(8, blue, {"a_mip0.xbt", "a.xbt"});
  EXPECT_EQ(parse(files, "a.xbt").warnings(), "");
  EXPECT_EQ(colors_of(*parse(files, "a.xbt").asset().image), std::vector(64, blue));
  files["a_mip0.xbt"].pop_back();
  EXPECT_EQ(parse(files, "a.xbt").asset().image->width, 4U);
  EXPECT_THAT(parse(files, "a.xbt").warnings(), HasSubstr("bad-companion: A_mip0.xbt"));
  EXPECT_THAT(parse(files, "a_mip0.xbt").errors(), HasSubstr("truncated"));
}

TEST(Xbt, TheLargestOfLegionsCompanionsIsTaken) {
  const Buffer base =
      xbt_of(dx10_of(71, 4, 4, Buffer(8)), {R"(graphics\med.xbt)", R"(+graphics\high.xbt)", "ultra.xbt"}, 146);
  const Files files{{"x/a.xbt", base}, {"graphics/med.xbt", plain(8, red)}, {"graphics/high.xbt", plain(16, blue)}};
  EXPECT_EQ(parse(files, "x/a.xbt").asset().image->width, 16U);
}

TEST(Xbt, AMissingLowerLevelCostsNothing) {
  const Files files{{"a.xbt", plain(4, red, {"a_med.xbt", "a_high.xbt"})}, {"a_high.xbt", plain(16, blue)}};
  EXPECT_EQ(parse(files, "a.xbt").warnings(), "");
}

TEST(Xbt, AnUnconfirmedVersionWarns) {
  EXPECT_THAT(parse("a.xbt", xbt_of(dx10_of(71, 4, 4, Buffer(8)), {}, 146)).warnings(), HasSubstr("unconfirmed: "));
}

TEST(Xbt, Bc6hIsHandedOverAsDds) {
  const Buffer dds = dx10_of(95, 4, 4, Buffer(16, 3));
  const Workspace work({{"a.xbt", xbt_of(dds)}});
  EXPECT_TRUE(convert(work.batch({"a.xbt"})).succeeded());
  EXPECT_EQ(work.tree("out"), (Files{{"a.xbt.dds", dds}}));
  EXPECT_THAT(parse("a.xbt", xbt_of(dds)).warnings(), HasSubstr("BC6H"));
}

TEST(Xbt, AnUnknownVersionIsNamed) {
  EXPECT_THAT(parse("a.xbt", xbt_of(dx10_of(71, 4, 4, Buffer(8)), {}, 113)).warnings(), HasSubstr("version 113"));
  EXPECT_THAT(parse("a.xbt", patched(plain(4, red), 8, 9999U)).errors(), HasSubstr("XBT version 112"));
}

const Parameters paint{{{"DiffuseTexture1", R"(graphics\Tex\d.xbt)"},
                        {"EmissiveTexture", R"(graphics\Tex\d.xbt)"},
                        {"MaskTexture1", R"(graphics\tex\m.xbt)"},
                        {"NormalTexture1", R"(graphics\tex\n.xbt)"}},
                       {{"DiffuseColor1", {0.5F, 2, 0}}, {"DiffuseTiling1", {2, 3}}, {"SpecularPower", {30}}},
                       {"AlphaTestEnabled", "TwoSided"}};

Files game_tree(const Buffer& material) {
  return {{"game/graphics/props/a.xbg", hsem_of(figure_of(square()))},
          {"game/graphics/_materials/paint.material.bin", material},
          {"game/graphics/tex/d.xbt", plain(4, blue, {R"(graphics\tex\d_mip0.xbt)"})},
          {"game/graphics/tex/d_mip0.xbt", plain(8, red)},
          {"game/graphics/tex/m.xbt", plain(4, blue)},
          {"game/graphics/tex/n.xbt", plain(4, {0, 130, 0, 204})}};
}

void expect_paint(const Files& files) {
  const Parsed parsed = parse(files, "game/graphics/props/a.xbg");
  const Material& material = parsed.material("part");
  EXPECT_EQ(first_color(parsed, material.base_texture), red);
  EXPECT_EQ(material.base_texture->uv_scale, glm::vec2(2, 3));
  EXPECT_EQ(material.base_color, glm::vec4(0.5F, 1, 0, 1));
  EXPECT_EQ(material.roughness, 0.5F);
  EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
  EXPECT_TRUE(material.double_sided);
  EXPECT_EQ(material.emissive_texture.value().image, material.base_texture->image);
  // x is 0.6, so z is 0.8.
  EXPECT_EQ(first_color(parsed, material.normal_texture), (Rgba{204, 130, 229, 255}));
  EXPECT_THAT(to_json(material.extras), HasSubstr(R"("MaskTexture1":"graphics\\tex\\m.xbt")"));
  EXPECT_EQ(parsed.scene().source_images.size(), 3U);
  EXPECT_THAT(parsed.warnings(), Not(HasSubstr("companion")));
  EXPECT_THAT(parsed.warnings(), HasSubstr("unconfirmed: "));
}

TEST(Materials, EveryKindGivesTheSamePbr) {
  EXPECT_EQ(hash_of("DiffuseTexture1"), 0xF95881AF);
  expect_paint(game_tree(far_cry_2_material(paint)));
  expect_paint(game_tree(far_cry_3_material(paint)));
  expect_paint(game_tree(watch_dogs_material(paint)));
}

TEST(Materials, AnEmbeddedOneNeedsNoFile) {
  Files files = game_tree({});
  Figure figure = figure_of(square());
  figure.materials[0].path = "Torch.fakemat";
  files["game/graphics/props/a.xbg"] =
      hsem_of(figure, {.game = FarCry::two, .embedded_material = embedded_material("Torch.fakemat", paint)});
  expect_paint(files);
}

TEST(Materials, AMissingOrDamagedOneKeepsItsNameAndPath) {
  const Parsed missing = parse("a.xbg", hsem_of(figure_of(square())));
  EXPECT_EQ(missing.material("part").name, "paint");
  EXPECT_THAT(to_json(missing.material("part").extras), HasSubstr("paint.material.bin"));
  EXPECT_THAT(missing.warnings(), HasSubstr("missing-companion: "));
  const Parsed damaged = parse(game_tree({'T', 'A', 'M', 0}), "game/graphics/props/a.xbg");
  EXPECT_EQ(damaged.triangles(), 2U);
  EXPECT_THAT(damaged.warnings(), HasSubstr("bad-companion: paint.material.bin"));
}

TEST(Materials, APathThatClimbsIsNotFollowed) {
  const Files files = game_tree(far_cry_3_material({{{"DiffuseTexture1", R"(..\tex\d.xbt)"}}}));
  EXPECT_FALSE(parse(files, "game/graphics/props/a.xbg").material("part").base_texture);
}

TEST(Materials, AreToldFromModelsAndFromXBitmaps) {
  EXPECT_EQ(format_of("a.bin", far_cry_2_material(paint)), "xbg-material");
  EXPECT_EQ(format_of("a.xbm", buffer_of("#define a_width 8")), "foreign");
  EXPECT_THAT(Workspace({{"a.material.bin", watch_dogs_material(paint)}}).dump("a.material.bin"),
              HasSubstr("DiffuseTiling1: [2, 3]"));
}

TEST(GameTree, WhatAModelShowsIsNotConvertedAgain) {
  const Workspace work(game_tree(far_cry_3_material(paint)));
  EXPECT_TRUE(convert(work.batch({"game"})).succeeded());
  EXPECT_THAT(work.names("out"), ElementsAre("graphics/props/a.xbg.glb", "graphics/tex/m.xbt.png"));
}

TEST(Collection, EverySampleAndSeedParses) {
  for (const Files& files : {collection().samples(), collection().seeds()}) {
    for (const auto& [name, bytes] : files) {
      if (!name.ends_with(".xbgmip")) {
        const Parsed parsed = parse(files, name);
        EXPECT_EQ(parsed.errors(), "") << name;
        EXPECT_THAT(parsed.warnings(), Not(testing::ContainsRegex("companion|self-check"))) << name;
      }
    }
  }
}

}  // namespace
}  // namespace ripkit::test
