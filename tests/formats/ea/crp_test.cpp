#include <glm/ext/matrix_transform.hpp>

#include "builders/canvas.hpp"
#include "builders/ea/cars.hpp"
#include "formats/ea/support.hpp"
#include "model/geometry.hpp"

namespace ripkit::test {
namespace {

CrpArticlePlan crp_article(std::string name, unsigned material = 0) {
  Primitive shape{.indices = {0, 1, 2}, .positions = {{1, 2, 3}, {2, 2, 3}, {1, 3, 3}}};
  shape.normals.assign(3, {0, 0, 1});
  shape.uv_sets.push_back({{0.25F, 0.125F}, {1, 0}, {0, 1}});
  return {std::move(name), {CrpPrimitivePlan{shape, material}}};
}

CrpTilePlan crp_tile(std::string name, Rgba color, int x = 0, int width = 1) {
  return {std::move(name), build::Canvas(width, 1, color).pixels(), {x, 0}};
}

CrpPlan crp_car(const std::vector<CrpTilePlan>& tiles = {crp_tile("body", red)}) {
  CrpPlan plan{.articles = {crp_article("Body")}, .materials = {CrpMaterialPlan{}}};
  plan.archives[0] = tiles_of(tiles);
  return plan;
}

/// Keeps only the models. `texts` are the files beside the CRP.
Parsed parse_crp(const CrpPlan& plan, const Options& options = {},
                 const std::map<std::string, std::string>& texts = {}) {
  Files files{{"a.crp", crp_model_of(plan)}};
  for (const auto& [name, text] : texts) {
    files[name] = buffer_of(text);
  }
  Parsed parsed = parse(files, "a.crp", options);
  std::erase_if(parsed.assets, [](const Loaded& loaded) { return !loaded.asset.scene; });
  return parsed;
}

std::vector<Rgba> crp_page(const Parsed& parsed, std::string_view node = "Body") {
  return colors_of(parsed.scene().images.at(parsed.material(node).base_texture.value().image));
}

TEST(CrpCar, MirrorsZAndPlacesItsWheels) {
  CrpPlan plan = crp_car();
  plan.articles[0].primitives.push_back(plan.articles[0].primitives[0]);
  plan.articles[0].primitives[1].shape.positions[0].x = 7;
  plan.articles[0].primitives[1].has_list = false;
  plan.articles.push_back(crp_article("WheelRear"));
  plan.articles[1].wheel = 2;
  plan.articles[1].transform = glm::translate(glm::mat4(1), {1, 0.5F, 2});
  const Parsed parsed = parse_crp(plan);
  const Primitive& body = parsed.primitive("Body");
  EXPECT_THAT(body.indices, ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_TRUE(is_near(body.positions[0], {1, 2, -3}));
  EXPECT_TRUE(is_near(body.positions[3], {7, 2, -3}));
  EXPECT_TRUE(is_near(body.normals[0], {0, 0, -1}));
  EXPECT_TRUE(is_near(body.uv_sets[0][0], {0.25F, 0.125F}));
  EXPECT_TRUE(is_near(glm::vec3(local_matrix(parsed.node("wheel.rl"))[3]), {1, 0.5F, -2}));
}

TEST(CrpCar, LiftsDecalsByMillimetresAfterTheTransform) {
  CrpPlan plan = crp_car();
  plan.materials[0].depth_bias = -10;
  plan.articles[0].transform = glm::scale(glm::mat4(1), glm::vec3(2));
  EXPECT_TRUE(is_near(parse_crp(plan).primitive("Body").positions[0], {1, 2, -3.005F}));
  EXPECT_TRUE(is_near(parse_crp(plan, {.lift_decals = false}).primitive("Body").positions[0], {1, 2, -3}));
}

TEST(CrpCar, AssemblesAndPaintsAPage) {
  const CrpPlan plan =
      crp_car({crp_tile("top1", green, 0, 2), crp_tile("top ", {128, 1, 2, 204}), crp_tile("late", blue),
               crp_tile("seat", {128, 1, 2, 51}, 2), crp_tile("glas", {9, 9, 9, 128}, 4)});
  EXPECT_THAT(crp_page(parse_crp(plan)), ElementsAre(Rgba{127, 127, 127, 255}, green, Rgba{32, 32, 32, 255}, clear,
                                                     Rgba{9, 9, 9, 128}, clear, clear, clear));
  EXPECT_EQ(crp_page(parse_crp(plan, {.paint = Rgb{200, 0, 20}}))[0], (Rgba{100, 0, 10, 255}));
  EXPECT_THAT(parse_crp(crp_car(), {.paint = Rgb{}}).notes(), HasSubstr("--paint has no effect"));
}

TEST(CrpCar, AShowroomIsNotPainted) {
  CrpPlan plan = crp_car({crp_tile("wall", {128, 1, 2, 204})});
  plan.materials[0].method = "Room";
  const Parsed parsed = parse_crp(plan);
  EXPECT_THAT(crp_page(parsed), ElementsAre(Rgba{128, 1, 2, 204}));
  EXPECT_EQ(parsed.material("Body").alpha_mode, AlphaMode::blend);
}

TEST(CrpCar, TheSecondPageRepeatsTheFirstAndSharedPagesMayBeMissing) {
  CrpPlan plan = crp_car();
  plan.archives[1] = tiles_of({crp_tile("dash", blue)});
  plan.materials.append_range(std::vector<CrpMaterialPlan>{{"CarExtEnv", 1}, {"CarWindow", 2}, {"CarWheel", 6}});
  plan.articles.append_range(std::array{crp_article("Side", 1), crp_article("Glass", 2), crp_article("Shadow", 3)});
  const Parsed parsed = parse_crp(plan);
  EXPECT_EQ(parsed.scene().images.size(), 2U);
  EXPECT_THAT(crp_page(parsed, "Side"), ElementsAre(red));
  EXPECT_THAT(crp_page(parsed, "Glass"), ElementsAre(blue));
  EXPECT_EQ(parsed.material("Glass").alpha_mode, AlphaMode::blend);
  EXPECT_FALSE(parsed.has_node("Shadow"));
  EXPECT_THAT(parsed.notes(), HasSubstr("left out: 1 triangle whose"));
  EXPECT_THAT(parsed.warnings(), IsEmpty());

  const Parsed complete = parse_crp(plan, {},
                                    {{"a.tpg", "[file6.details]\ntpage=7\nglobal=1\noffsetx=1"},
                                     {"Shadow.fsh", std::string(chars_of(tiles_of({crp_tile("shad", black)})))}});
  EXPECT_THAT(crp_page(complete, "Shadow"), ElementsAre(clear, black));
}

TEST(CrpCar, StylesColoursAndDamageCombine) {
  CrpPlan plan = crp_car({crp_tile("race", white), crp_tile("top ", red), crp_tile("top1", {255, 0, 0, 204})});
  plan.articles[0].dent = {0, -1, 0};
  plan.articles.push_back(crp_article("Soft"));
  plan.articles[1].option = 7;
  plan.articles[1].option_value = 3;
  const std::map<std::string, std::string> texts{
      {"a.tpg",
       "\xEF\xBB\xBF[Style2]\r\n name = \"Cabrio\"\r\ncount=2\r\ngeometry1=7\r\ntype1=3 ; soft top\r\ngeometry2=73\r\n"
       "type2=1\r\n[style1]\nname=Coupe\n[file1.details]\ntpage=1\n[file1.race]\nfrontend=0\n"
       "[file1.top]\ncount=1\ntexture1=13\ntype1=0\n"},
      {"a.clr", "[section1]\ncolor1.r=0\ncolor1.g=0\ncolor1.b=0\n[section4]\ncolor1.r=0\ncolor1.g=101\ncolor1.b=0"}};
  const Parsed plain = parse_crp(plan, {}, texts);
  EXPECT_FALSE(plain.has_node("Soft"));
  EXPECT_THAT(crp_page(plain), ElementsAre(red));
  const Parsed chosen = parse_crp(plan, {.variant = "Cabrio+color4+damaged"}, texts);
  EXPECT_TRUE(chosen.has_node("Soft"));
  EXPECT_THAT(crp_page(chosen), ElementsAre(Rgba{0, 100, 0, 255}));
  EXPECT_EQ(chosen.primitive("Body").positions[0].y, 1);
  EXPECT_THAT(parse_crp(plan, {.variant = "none"}, texts).notes(),
              HasSubstr("it has Coupe, Cabrio, color4, damaged, Cabrio+color4, Cabrio+damaged, color4+damaged, "));
}

TEST(CrpCar, HasLevelsOfDetailAndADriverOnRequest) {
  CrpPlan plan = crp_car();
  plan.articles.append_range(std::array{crp_article("Far"), crp_article("Driver")});
  plan.articles[1].primitives[0].level = 2;
  plan.articles[2].is_driver = true;
  plan.articles[2].option = 9;
  plan.articles[2].option_value = 1;
  EXPECT_EQ(parse_crp(plan).triangles(), 1U);
  EXPECT_TRUE(parse_crp(plan, {.lod = 1}).has_node("Far"));
  EXPECT_TRUE(parse_crp(plan, {.layers = {Layer::actors}}).has_node("Driver"));
}

TEST(CrpCar, AMistypedNumberIsAnErrorWithItsLine) {
  const auto error_in = [](const std::string& name, const std::string& text) {
    return parse_crp(crp_car(), {}, {{name, text}}).errors();
  };
  EXPECT_THAT(error_in("a.tpg", "[file1.details]\n\ntpage=1,0"), HasSubstr("line 3: tpage is '1,0'"));
  EXPECT_THAT(error_in("a.tpg", "[file1.details]\ntpage=1\ntpage=2"), HasSubstr("line 3: tpage is '2', but line 2"));
  EXPECT_THAT(error_in("a.tpg", "[file1.details]\ntpage=1\nunused=1,0"), IsEmpty());
  EXPECT_THAT(error_in("a.clr", "[section1]\ncolor1.r=256"), HasSubstr("line 2: color1.r is '256'"));
  EXPECT_THAT(error_in("a.clr", "[section1]\ncolor1.r=1"), HasSubstr("line 1: [section1] has no color1.g"));
}

TEST(CrpCar, PicturesAreWrittenOnceAndOutliveTheGeometry) {
  CrpPlan plan = crp_car();
  const Workspace workspace({{"a.crp", crp_model_of(plan)}});
  Batch batch = workspace.batch({"a.crp"});
  EXPECT_TRUE(convert(batch).succeeded());
  EXPECT_THAT(workspace.names("out"), ElementsAre("a.crp.glb", "a_crp/0_fsh/000_body.png"));
  batch.output = workspace.path("pictures");
  batch.target = Target::png;
  const Summary summary = convert(batch);
  EXPECT_THAT(workspace.names("pictures"), ElementsAre("a_crp/0_fsh/000_body.png"));
  EXPECT_FALSE(std::ranges::contains(summary.results.at(0).messages, Code::empty, &Message::code));

  plan.articles[0].primitives[0].shape.indices[2] = 3;
  const Parsed damaged = parse("a.crp", crp_model_of(plan));
  EXPECT_THAT(damaged.errors(), HasSubstr("Body: "));
  EXPECT_THAT(image_names(damaged), ElementsAre("0.fsh/000_body"));
}

TEST(CrpCar, WithoutItsArchivesItIsUntextured) {
  CrpPlan plan = crp_car();
  plan.archives[0] = buffer_of("not an archive at all");
  EXPECT_THAT(parse_crp(plan).warnings(), HasSubstr("archive 0 is left out"));
  EXPECT_EQ(parse_crp(plan).triangles(), 1U);
  plan.archives.clear();
  EXPECT_THAT(parse_crp(plan).warnings(), HasSubstr("untextured"));
  EXPECT_EQ(parse_crp(plan).triangles(), 1U);
}

TEST(CrpCar, KeepsToItsLimits) {
  const Buffer good = crp_model_of(crp_car());
  const auto error_with = [&](std::size_t offset, std::uint32_t value) {
    return parse("a.crp", Writer().bytes(good).patch_u32(offset, value).data()).errors();
  };
  EXPECT_THAT(error_with(24, 1 << 20), HasSubstr("entries is past the limit"));
  EXPECT_THAT(error_with(104, 3 << 22), HasSubstr("corners is past the limit"));
  EXPECT_THAT(parse_crp(crp_car({crp_tile("wide", red, 2047, 2)})).warnings(), HasSubstr("side of a page is past"));
  CrpPlan plan = crp_car();
  std::string styles;
  for (unsigned i = 1; i <= 65; ++i) {
    plan.archives[i % 33] = plan.archives[0];
    styles += "[style" + std::to_string(i) + "]\n";
  }
  EXPECT_THAT(parse_crp(plan).errors(), HasSubstr("33 shape archives is past"));
  EXPECT_THAT(parse_crp(crp_car(), {}, {{"a.tpg", styles}}).errors(), HasSubstr("65 styles is past"));

  // 65 entries that share one picture of 1024 by 1024.
  Writer tiles;
  tiles.text("SHPI").u32(0).u32(65).text("GIMX");
  for (int i = 0; i < 65; ++i) {
    tiles.text("tile").u32(16 + 8 * 65);
  }
  plan = crp_car();
  plan.archives[0] = tiles.u32(0x60).u16(1024).u16(1024).zeros(8 + 512 * 1024).data();
  EXPECT_THAT(parse_crp(plan).warnings(), HasSubstr("texels in tiles is past"));
}

CrpPlan crp_track(unsigned type, std::vector<std::uint32_t> corners) {
  CrpPlan plan{.articles = {crp_article("Road")}, .materials = {{.picture = "road"}}, .track_archive = "Alps.fsh"};
  CrpPrimitivePlan& road = plan.articles[0].primitives[0];
  road.level = 0;
  road.type = type;
  road.shape.indices = std::move(corners);
  road.shape.normals.clear();
  road.shape.positions.emplace_back(2, 3, 3);
  road.shape.uv_sets[0].emplace_back(1, 1);
  road.shape.colors.assign(4, {1, 0, 0, 0});
  return plan;
}

TEST(CrpTrack, TakesStripsQuadsAndTheArchiveThatItNames) {
  const std::map<std::string, std::string> pictures{
      {"alps.fsh", std::string(chars_of(tiles_of({crp_tile("tree", green), crp_tile("road", blue)})))}};
  CrpPlan plan = crp_track(1, {0, 1, 2, 3});
  plan.articles.push_back(plan.articles[0]);
  plan.articles[1].is_template = true;
  const Parsed strip = parse_crp(plan, {}, pictures);
  EXPECT_EQ(strip.triangles(), 2U);
  EXPECT_THAT(strip.primitive("Road").indices, ElementsAre(0, 1, 2, 2, 1, 3));
  EXPECT_TRUE(is_near(strip.primitive("Road").positions[0], {-1, 2, 3}));
  EXPECT_EQ(strip.primitive("Road").colors[0], glm::vec4(1, 0, 0, 1));
  EXPECT_THAT(crp_page(strip, "Road"), ElementsAre(blue));
  EXPECT_THAT(strip.warnings(), HasSubstr("unconfirmed"));
  const Parsed quads = parse_crp(crp_track(4, {0, 1, 3, 2}));
  EXPECT_THAT(quads.primitive("Road").indices, ElementsAre(0, 1, 2, 0, 2, 3));
  EXPECT_THAT(quads.warnings(), HasSubstr("Alps.fsh not found"));
}

TEST(CrpTrack, IsRefusedUnlessItBearsOutTheLayout) {
  EXPECT_THAT(parse_crp(crp_track(2, {0, 1})).errors(), HasSubstr("type 2"));
  EXPECT_THAT(parse_crp(crp_track(4, {0, 1, 2})).errors(), HasSubstr("cannot have 3 corners"));
  EXPECT_THAT(parse_crp(crp_track(3, {0, 1, 4})).errors(), HasSubstr("corner 2 lies past"));
  CrpPlan plan = crp_track(3, {0, 1, 2});
  plan.articles[0].primitives[0].shape.positions[0].x = 1e6F;
  EXPECT_THAT(parse_crp(plan).errors(), HasSubstr("out of all range"));
}

}  // namespace
}  // namespace ripkit::test
