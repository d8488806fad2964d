// Cars and tracks, put together from their companions.
#include <mutex>

#include "builders/juiced/collection.hpp"
#include "builders/shapes.hpp"
#include "formats/juiced/support.hpp"
#include "model/geometry.hpp"
#include "ripkit/format.hpp"
#include "support/memory_companions.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

using testing::AllOf;

const std::string only_unconfirmed =
    "unconfirmed: no real file has confirmed the layouts of Juiced; look at the result\n";
const std::string car_boh = "cars/ace/models/ace_stock.boh";
const std::string track_tdf = "tracks/Red Hill/red hill.tdf";

Buffer mesh_of(const std::string& material, int count = 1) { return d8m_of({{material, triangles(count)}}); }

Files car() {
  const Matrix skewed{2, 9, 9, 80, 9, 3, 9, 30, 9, 9, 4, 130, 0, 0, 0, 1};
  const TreeNode root{"ACE_FBUMP_ROOT",
                      "ace_chassis",
                      identity,
                      {{"FBUMP"},
                       {"SPOILER"},
                       {"SSKIRT_R"},
                       {"WHEEL_FL", "NONE", placed({0.8F, 0.3F, 1.3F})},
                       {"WHEEL_FR", "NONE", skewed},
                       {"EXHAUST_S33"},
                       {"DRIVER"},
                       {"ACE_BRKLIGHT", "ace_chassis"},
                       {"SPONS1", "ace_chassis"},
                       {"FLARE", "", identity, {}, "LIGHTFLARE=a"}}};
  return {{car_boh, boh_of(root)},
          {"scripts/cardefs.txt", buffer_of("[BeginCar] other \"Other\"\nSTANDARD SPOILER ace_spoiler\n[EndCar]\n"
                                            "[BeginCar] ace \"Ace; GT\"\nSTANDARD FBUMP nose ; the plain one\n"
                                            "CUSTOM FBUMP ace_fbump\nSTANDARD SPOILER NONE\nSTANDARD SKIRT \"side\"\n"
                                            "STANDARDWHEELS rim\nSTANDARDEXHAUST pipe\n[EndCar]\n")},
          {"cars/ace/mesh/ace_chassis.d8m", mesh_of("ace_primer")},
          {"cars/ace/mesh/nose.d8m", mesh_of("ace_primer")},
          {"cars/ace/mesh/SIDE_r.D8M", mesh_of("ace_body")},
          {"cars/ace/mesh/ace_fbump.d8m", mesh_of("ace_body")},
          {"cars/ace/mesh/ace_spoiler.d8m", mesh_of("ace_body")},
          {"cars/ace/mesh/pipe.d8m", mesh_of("stale")},
          {"cars/ace/mesh/mats/ace_primer.pmd", pmd_of("Standard Opaque", {"Opaque Texture = metal.ptd"})},
          {"cars/ace/mesh/mats/ace_body.pmd", pmd_of("Car Body", {"Car Colour = 255 128 0"})},
          {"cars/ace/mesh/mats/steel.pmd", pmd_of("Chrome")},
          {"cars/ace/textures/metal.ddt", red_ddt(1)},
          {"carmesh/rim.d8m", mesh_of("steel")},
          {"carmesh/pipe.d8m", mesh_of("steel")},
          {"carmesh/driver.d8m", mesh_of("steel")},
          {"carmesh/mats/steel.pmd", pmd_of("Standard Opaque", {R"(Opaque Texture = d:\art\Metal.ptd)"})},
          {"cartextures/metal.ddt", red_ddt(2)}};
}

std::string mesh_at(const Parsed& parsed, std::string_view node) {
  const std::optional<Index> mesh = parsed.node(node).mesh;
  return mesh ? parsed.scene().meshes.at(*mesh).name : "";
}

void expect_stock_car(const Parsed& parsed) {
  EXPECT_EQ(parsed.errors() + parsed.warnings(), only_unconfirmed);
  EXPECT_EQ(parsed.triangles(), 7);
  EXPECT_EQ(mesh_at(parsed, "FBUMP"), "nose");
  EXPECT_EQ(mesh_at(parsed, "SPOILER"), "");
  EXPECT_EQ(base_pixel(parsed, "ACE_FBUMP_ROOT").r, 1);
  EXPECT_EQ(base_pixel(parsed, "EXHAUST_S33").r, 2);
  EXPECT_EQ(base_pixel(parsed, "WHEEL_FL").r, 2);
}

TEST(Car, IsAssembledFromCardefs) {
  const Parsed parsed = parse(car(), car_boh);
  expect_stock_car(parsed);
  EXPECT_EQ(parsed.material("FBUMP").name, "ace_body");
  EXPECT_EQ(parsed.material("ACE_FBUMP_ROOT").name, "ace_primer");
  EXPECT_EQ(to_json(parsed.scene().extras), R"({"title":"Ace; GT"})");
  EXPECT_EQ(to_json(parsed.node("FLARE").extras), R"({"light":"LIGHTFLARE=a"})");
}

TEST(Car, RightWheelsKeepTheirDiagonalAndAreTurned) {
  const Parsed parsed = parse(car(), car_boh);
  EXPECT_EQ(parsed.node("WHEEL_FL").mesh, parsed.node("WHEEL_FR").mesh);
  EXPECT_TRUE(is_near(local_matrix(parsed.node("WHEEL_FL")) * glm::vec4(1), glm::vec3(1.8F, 1.3F, 2.3F)));
  EXPECT_TRUE(is_near(local_matrix(parsed.node("WHEEL_FR")) * glm::vec4(1), glm::vec3(-2.8F, 3.3F, -2.7F)));
}

TEST(Car, WithoutCardefsGoesByRetailNames) {
  Files files = car();
  files.erase("scripts/cardefs.txt");
  const Parsed parsed = parse(files, car_boh);
  EXPECT_EQ(mesh_at(parsed, "FBUMP"), "ace_fbump");
  EXPECT_EQ(mesh_at(parsed, "SPOILER"), "ace_spoiler");
  EXPECT_THAT(parsed.warnings(), HasSubstr("cardefs.txt not found"));
  EXPECT_THAT(parsed.notes(), HasSubstr("none was found for SSKIRT_R, WHEEL_FL, WHEEL_FR"));
}

TEST(Car, MayLieAllInOneFolder) {
  Files flat;
  for (const auto& [path, bytes] : car()) {
    flat.emplace(path.substr(path.rfind('/') + 1), bytes);  // of two with one name, the shared one comes first
  }
  const Parsed parsed = parse(flat, "ace_stock.boh");
  EXPECT_EQ(parsed.warnings(), only_unconfirmed);
  EXPECT_EQ(parsed.triangles(), 7);
}

TEST(Car, LampsAndStickersComeOnRequest) {
  EXPECT_THAT(parse(car(), car_boh).notes(), HasSubstr("--with lights"));
  const Parsed lit = parse(car(), car_boh, {.layers = {Layer::lights}});
  EXPECT_EQ(mesh_at(lit, "ACE_BRKLIGHT"), "ace_chassis");
  EXPECT_EQ(mesh_at(lit, "SPONS1"), "");
  EXPECT_EQ(mesh_at(parse(car(), car_boh, {.layers = {Layer::hidden}}), "SPONS1"), "ace_chassis");
}

TEST(Car, AMissingMeshWarnsAndADamagedOneFails) {
  Files files = car();
  files.erase("cars/ace/mesh/nose.d8m");
  files["carmesh/pipe.d8m"].pop_back();
  const Parsed parsed = parse(files, car_boh);
  EXPECT_THAT(parsed.warnings(), HasSubstr("nose.d8m not found; looked in /cars/ace/mesh, /carmesh, /mesh"));
  EXPECT_THAT(parsed.errors(), HasSubstr("pipe.d8m is left out: no layout fits"));
  EXPECT_EQ(parsed.triangles(), 5);
}

TEST(Car, IsReadInPlaceFromArchives) {
  Files files = car();
  for (const char* folder : {"carmesh", "cartextures", "scripts"}) {
    files = with_folder_packed(files, folder);
  }
  expect_stock_car(parse(files, car_boh));

  // What an archive lacks is looked for in the folder of its name.
  auto loose = files.extract("cars/ace/mesh/nose.d8m");
  files = with_folder_packed(files, "cars/ace");
  files.insert(std::move(loose));
  expect_stock_car(parse(files, "cars/ace.dat"));
}

TEST(Car, IsFoundInARenamedArchiveAndAfterExtraction) {
  Files files = with_folder_packed(with_folder_packed(with_folder_packed(car(), "cars/ace"), "carmesh"), "scripts");
  files["cars/Copy (2).dat"] = files["cars/ace.dat"];
  expect_stock_car(parse(files, "cars/Copy (2).dat"));

  files["cartextures.dat"] = with_folder_packed(files, "cartextures")["cartextures.dat"];
  const Workspace folder(files);
  extract(folder.batch({"cars/ace.dat", "carmesh.dat", "scripts.dat", "cartextures.dat"}));
  expect_stock_car(parse(folder.tree("out"), "cars/ace_dat/models/ace_stock.boh"));
}

TEST(Tree, ChildrenMoveWithTheirParents) {
  const Parsed parsed =
      parse({{"models/a.boh", boh_of({"A",
                                      "NONE",
                                      placed({1, 0, 0}, 0, glm::vec3(2)),
                                      {{"B", "NONE", identity, {{"C", "m", placed({0, 3, 0})}}}, {"D"}}})},
             {"mesh/m.d8m", mesh_of("m")}},
            "models/a.boh");
  EXPECT_TRUE(is_near(draws_of(parsed.scene()).at(0).world[3], glm::vec3(1, 6, 0)));
  EXPECT_EQ(parsed.node("D").parent, 0);
}

Parsed with_pmd(const Buffer& pmd, const Options& options = {}) {
  return parse({{"mesh/a.d8m", d8m_of({{"m", geometry_of(build::quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0}))}})},
                {"mesh/mats/m.pmd", pmd},
                {"textures/t.ddt", ddt_of(21, {1, 1}, Buffer{255, 0, 0, 51})}},
               "mesh/a.d8m", options);
}

TEST(Material, TheClassDecidesAlphaSidesAndLight) {
  const auto material = [](std::string_view name, const std::string& line = "") {
    return with_pmd(pmd_of(name, {"Texture = t.ptd", line})).material("a");
  };
  EXPECT_EQ(material("Building").alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(material("Standard Alpha Blend").alpha_mode, AlphaMode::blend);
  EXPECT_EQ(material("Standard Alpha Test").alpha_mode, AlphaMode::mask);
  EXPECT_TRUE(material("Standard Alpha Test").double_sided);
  EXPECT_FALSE(material("Standard Alpha Test", "Single-sided = yes").double_sided);
  EXPECT_TRUE(material("Standard Opaque", "Double-sided = TRUE").double_sided);
  EXPECT_FALSE(material("Coloured Spec Opaque", "Double-sided = TRUE").double_sided);
  EXPECT_TRUE(material("Unlit ATest").unlit);
  EXPECT_EQ(material("Chrome").metallic, 1);
  EXPECT_FALSE(material("Constant Colour").base_texture);
  EXPECT_TRUE(is_near(material("Constant Colour", "Colour = 255 128 0").base_color, glm::vec3(1, 0.21586F, 0)));
}

TEST(Material, ANoBreakSpaceIsABlank) {
  const Parsed parsed = with_pmd(pmd_of("Constant\u00A0Colour", {"Colour\u00A0= 255\u00A0128 0"}));
  EXPECT_EQ(parsed.warnings(), only_unconfirmed);
  EXPECT_TRUE(is_near(parsed.material("a").base_color, glm::vec3(1, 0.21586F, 0)));
}

TEST(Material, PaintWorkLiesOverThePaint) {
  const Buffer pmd = pmd_of("Car Body", {"Scratch = s.ptd", "Paint Work = t.ptd", "Car Colour = 200 100 0"});
  EXPECT_EQ(base_pixel(with_pmd(pmd), "a"), (Rgba{160, 80, 51, 255}));
  EXPECT_EQ(base_pixel(with_pmd(pmd, {.paint = Rgb{0, 255, 0}}), "a"), (Rgba{0, 204, 51, 255}));
  EXPECT_EQ(colors_of(with_pmd(pmd).scene().source_images.at(0)).at(0), (Rgba{0, 0, 255, 51}));
}

TEST(Material, NumbersAreReadWholeIfTheClassUsesThem) {
  for (const std::string line : {"Shininess = 22,5", "Shininess = 22 5", "Colour = 255, 128, 0", "Colour = 1 2 3x"}) {
    const Buffer pmd = buffer_of("Material Program = Constant Colour\n" + line);
    EXPECT_THAT(with_pmd(pmd).errors(), HasSubstr("m.pmd: line 2: ")) << line;
  }
  EXPECT_EQ(with_pmd(pmd_of("Chrome", {"Shininess = 22,5", "Base Opacity = 0,5"})).errors(), "");
  EXPECT_EQ(with_pmd(pmd_of("Constant Colour", {"Colour = 0 0 0 255"})).errors(), "");
}

TEST(Car, SaysWhetherThePaintShows) {
  const Options red{.paint = Rgb{255, 0, 0}};
  Files files = car();
  EXPECT_THAT(parse(files, car_boh, red).diagnostics.applied(), Contains("--paint"));
  files["cars/ace/mesh/mats/ace_body.pmd"] = pmd_of("Car Body", {"Paint Work = metal.ptd"});
  EXPECT_THAT(parse(files, car_boh, red).notes(), HasSubstr("no-effect: --paint has no effect: the car's paint work"));
  files["cars/ace/mesh/mats/ace_body.pmd"] = pmd_of("Chrome");
  EXPECT_THAT(parse(files, car_boh, red).notes(), HasSubstr("no-effect: --paint has no effect: none of"));
  EXPECT_THAT(parse(files, car_boh, red).diagnostics.applied(), Not(Contains("--paint")));
}

TEST(Unconfirmed, IsSaidOnceForATextureOrAnArchiveOfThem) {
  EXPECT_EQ(parse("a.ddt", red_ddt(1)).warnings(), only_unconfirmed);
  const Files files{{"cartextures/a.ddt", red_ddt(1)}, {"cartextures/b.ddt", red_ddt(2)}};
  const Parsed parsed = parse(with_folder_packed(files, "cartextures"), "cartextures.dat");
  EXPECT_EQ(parsed.assets.size(), 2);
  EXPECT_EQ(parsed.warnings(), only_unconfirmed);
}

TEST(Material, VertexColoursShowOnlyInTheirClasses) {
  EXPECT_TRUE(with_pmd(pmd_of("Car Body")).primitive("a").colors.empty());
  EXPECT_EQ(with_pmd(pmd_of("Vertex Coloured")).primitive("a").colors.at(0).a, 0);
}

TEST(Material, AnUnknownClassIsOpaqueWithItsFirstTexture) {
  const Parsed parsed =
      with_pmd(buffer_of("\xEF\xBB\xBF material program=New\r\nScratch=s.ptd\r\nOdd Key = x/T.PTD \r\n"));
  EXPECT_THAT(parsed.warnings(), HasSubstr("class 'New' is unknown"));
  EXPECT_EQ(base_pixel(parsed, "a").b, 255);
}

Files track() {
  const std::string prefix = "tracks/Red Hill/red hill";
  const auto layer = [](int count, std::uint32_t id) { return d8g_of({{Group::list, {{triangles(count), id}}}}); };
  const TrackTextures textures = track_textures_of({{red_ddt(10)}, {red_ddt(20), red_ddt(30)}});
  const Buffer props = dlh_of({{"lamp", 3, Writer().u32(2).zeros(24).data()},
                               {"smoke", 4, Buffer(32)},
                               {"path", 5, Writer().u32(1).u32(2).zeros(96).data()},
                               {"zone", 6, Writer().u32(1).zeros(32).data()},
                               {"cone", 1, d8m_of({{1U, triangles(16)}}), 3, "MASS = 2"}},
                              {{0, placed({1, 0, 0}, 1), {{4, placed({0, 5, 0})}}}, {3, identity}});
  return {
      {track_tdf, tdf_of("red hill", {{"one", {{"road.lyr", 14}, {"night.lyr", 3}, {"dome.lyr"}, {"props.dlh"}}},
                                      {"two", {{"road.lyr"}, {"bridge.lyr"}}}})},
      {prefix + "_road.d8g", layer(1, 2)},
      {prefix + "_night.d8g", layer(2, 2)},
      {"tracks/Red Hill/bridge.d8g", layer(4, 0)},
      {prefix + "_dome.d8g", layer(8, 3)},
      {prefix + "_props.dlh", props},
      {prefix + "_one.d8m", route_table_of({{35, {2}, {4.F, 0.F}}, {27, {}, {0x00FF0000U}}, {41, {}}}, {-1, 1, 0, 2})},
      {prefix + "_two.d8m", route_table_of({{3, {0}, {1U}}, {44, {1, 0}}}, {1, -1, 0})},
      {prefix + "_one.d8w", textures.d8w},
      {prefix + "_two.d8w", textures.d8w},
      {prefix + ".d8t", textures.d8t}};
}

TEST(Track, GivesItsFirstRouteOnADryDay) {
  const Parsed parsed = parse(track(), track_tdf);
  EXPECT_EQ(parsed.errors() + parsed.warnings(), only_unconfirmed);
  EXPECT_EQ(parsed.triangles(), 1 + 16);
  EXPECT_EQ(base_pixel(parsed, "road_0").r, 30);
  EXPECT_EQ(parsed.material("road_0").base_texture->uv_scale, glm::vec2(0.25F, 1));
  EXPECT_THAT(parsed.notes(), AllOf(HasSubstr("--variant two"), HasSubstr("--with sky"), HasSubstr("--with hidden")));
  EXPECT_EQ(parse(track(), track_tdf, {.layers = {Layer::sky, Layer::hidden}}).triangles(), 1 + 2 + 8 + 16);
}

TEST(Track, EachRouteHasItsOwnLayersAndMaterials) {
  const Parsed parsed = parse(track(), track_tdf, {.variant = "two"});
  EXPECT_EQ(parsed.triangles(), 1 + 4);
  EXPECT_EQ(base_pixel(parsed, "road_0").r, 10);
  EXPECT_TRUE(parsed.material("road_0").double_sided);
  EXPECT_TRUE(parsed.material("bridge_0").specular_texture);
}

TEST(Track, PropsKeepTheirTreeThoughTheirMatricesAreToTheWorld) {
  const Parsed parsed = parse(track(), track_tdf);
  EXPECT_EQ(parsed.scene().nodes.at(parsed.node("cone").parent.value()).name, "lamp");
  EXPECT_TRUE(is_near(draws_of(parsed.scene()).back().world * glm::vec4(1), glm::vec3(1, 6, 1)));
  EXPECT_TRUE(is_near(parsed.material("cone").base_color, glm::vec3(1, 0, 0)));
  EXPECT_EQ(to_json(parsed.node("cone").extras), R"({"type":"mesh","properties":"MASS = 2"})");
}

TEST(Track, ALoneLayerFindsItsMaterials) {
  Files files = track();
  const std::string bridge = "tracks/Red Hill/bridge.d8g";
  EXPECT_EQ(base_pixel(parse(files, "tracks/Red Hill/red hill_road.d8g"), "red hill_road_0").r, 30);
  EXPECT_EQ(base_pixel(parse(files, bridge), "bridge_0").r, 20);
  files.erase(track_tdf);
  EXPECT_EQ(base_pixel(parse(files, bridge), "bridge_0").r, 20);
  EXPECT_THAT(parse(files, bridge).notes(), HasSubstr("those of red hill_two.d8m"));
}

TEST(Track, ShortPixelsCostOnlyTheirTexture) {
  Files files = track();
  files["tracks/Red Hill/red hill.d8t"].pop_back();
  const Parsed parsed = parse(files, track_tdf);
  EXPECT_THAT(parsed.warnings(), HasSubstr("texture 2 of red hill.d8t is left out: offset 0x38"));
  EXPECT_EQ(parsed.triangles(), 17);
}

TEST(Track, ATextureDirectoryGivesItsPictures) {
  EXPECT_EQ(colors_of(parse(track(), "tracks/Red Hill/red hill_one.d8w").asset().images.at(1)).at(0).r, 20);
}

TEST(Track, AnArchivePassesOnTheChoiceOfRoute) {
  const Files files = with_folder_packed(track(), "tracks/Red Hill");
  const Parsed parsed = parse(files, "tracks/Red Hill.dat", {.variant = "all"});
  ASSERT_EQ(parsed.assets.size(), 2);
  EXPECT_EQ(parsed.assets[0].stem, "Red Hill.dat.one");
  EXPECT_EQ(parsed.assets[1].stem, "Red Hill.dat.two");
  EXPECT_EQ(base_pixel(parse(files, "tracks/Red Hill.dat", {.select = {"bridge.d8g"}}), "bridge_0").r, 20);
}

TEST(Track, EachRouteOffersItsOwnLodsAndABrokenOneHidesNoOther) {
  Files files = track();
  files["tracks/Red Hill/bridge.d8g"] =
      d8g_of({{Group::list, {{triangles(4), 0, {}, {0, 1e6F}}, {triangles(2), 0, {}, {1e6F, 1e9F}}}}});
  const auto stems = [&] {
    std::vector<std::string> found;
    for (const Loaded& loaded : parse(files, track_tdf, {.variant = "all", .all_lods = true}).assets) {
      found.push_back(loaded.stem);
    }
    return found;
  };
  EXPECT_THAT(stems(), ElementsAre("red hill.tdf.one.lod0", "red hill.tdf.two.lod0", "red hill.tdf.two.lod1"));
  files["tracks/Red Hill/red hill_props.dlh"] =
      dlh_of({{"a", 1, d8m_of({{0U, points({{NAN, 0, 0}}, {0, 0, 0})}})}}, {});
  EXPECT_THAT(stems(), ElementsAre("red hill.tdf.two.lod0", "red hill.tdf.two.lod1"));
}

TEST(Track, LayersOnRequestDoNotRenumberTheLods) {
  Files files = track();
  files["tracks/Red Hill/red hill_road.d8g"] =
      d8g_of({{Group::list, {{triangles(1), 2, {}, {0, 1e6F}}, {triangles(32), 2, {}, {1e6F, 1e9F}}}}});
  files["tracks/Red Hill/red hill_night.d8g"] = d8g_of({{Group::list, {{triangles(2), 2, {}, {1e4F, 1e9F}}}}});
  EXPECT_EQ(parse(files, track_tdf, {.lod = 1}).triangles(), 32 + 16);
  EXPECT_EQ(parse(files, track_tdf, {.layers = {Layer::hidden}, .lod = 1}).triangles(), 32 + 16 + 2);
}

TEST(Track, ADamagedTextureCanBeSelectedByName) {
  Files files = track();
  files["tracks/Red Hill/red hill.d8t"].pop_back();
  const std::string d8w = "tracks/Red Hill/red hill_one.d8w";
  EXPECT_THAT(parse(files, d8w, {.select = {"texture_002"}}).errors(), HasSubstr("texture 2 of red hill.d8t"));
  EXPECT_EQ(parse(files, d8w, {.select = {"texture_001"}}).errors(), "");
}

/// Counts how often each file is read from its start.
class CountingCompanions final : public Companions {
 public:
  CountingCompanions(const Files& files, const std::string& input)
      : files_(files, input), input_(counted(files_.open(input))) {}

  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override {
    return files_.find(name, folders).transform([&](const Source& file) { return counted(file); });
  }
  std::vector<std::string> list(std::string_view folder) const override { return files_.list(folder); }
  std::string folder_name(std::string_view folder) const override { return files_.folder_name(folder); }
  std::string describe(const SearchPath& folders) const override { return files_.describe(folders); }

  std::map<std::string, int> reads_for(const Options& options) {
    Diagnostics diagnostics;
    load(input_, *this, options, diagnostics);
    return std::exchange(reads_, {});
  }

 private:
  Source counted(const Source& file) const {
    return {file.path(), file.size(), [this, file](std::uint64_t offset, std::size_t size) {
              const std::scoped_lock lock(mutex_);
              reads_[std::string(file.name())] += offset == 0 ? 1 : 0;
              return file.read(offset, size);
            }};
  }

  MemoryCompanions files_;
  Source input_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, int> reads_;
};

TEST(Track, ReadsOnlyTheRoutesThatAreAskedForAndEachFileOnce) {
  const Files files = track();
  CountingCompanions companions(files, track_tdf);
  auto reads = companions.reads_for({});
  EXPECT_EQ(reads["red hill_road.d8g"], 1);
  EXPECT_EQ(reads["bridge.d8g"] + reads["red hill_night.d8g"] + reads["red hill_two.d8m"], 0);
  reads = companions.reads_for({.variant = "all", .all_lods = true});
  for (const char* name : {"red hill_road.d8g", "bridge.d8g", "red hill_two.d8m", "red hill_two.d8w"}) {
    EXPECT_EQ(reads[name], 1) << name;
  }
}

TEST(Track, ItsArchiveIsNotOpenedAgainByItsMembers) {
  const Files files = with_folder_packed(track(), "tracks/Red Hill");
  // Once to detect it, and once for its header.
  EXPECT_EQ(CountingCompanions(files, "tracks/Red Hill.dat").reads_for({})["Red Hill.dat"], 2);
}

/// One line for each instance, with all that a viewer would show of it.
std::vector<std::string> drawn(const Scene& scene) {
  std::vector<std::string> lines;
  for (const Draw& draw : draws_of(scene)) {
    const Material& material = scene.materials.at(draw.primitive->material.value());
    std::string& line = lines.emplace_back(draw.node->name + " " + material.name);
    for (const std::uint32_t index : draw.primitive->indices) {
      line += to_json(glm::vec3(draw.world * glm::vec4(draw.primitive->positions.at(index), 1)));
    }
    if (material.base_texture) {
      line += testing::PrintToString(colors_of(scene.images.at(material.base_texture->image)));
    }
  }
  return lines;
}

TEST(Documents, GiveTheSameFromAFolderAndFromAnArchive) {
  EXPECT_EQ(drawn(parse(car(), car_boh).scene()),
            drawn(parse(with_folder_packed(car(), "cars/ace"), "cars/ace.dat").scene()));
  EXPECT_EQ(drawn(parse(track(), track_tdf).scene()),
            drawn(parse(with_folder_packed(track(), "tracks/Red Hill"), "tracks/Red Hill.dat").scene()));
}

void expect_equal_builds(const Files& files, const std::string& input) {
  const MemoryCompanions companions(files, input);
  const Source source = companions.open(input);
  Diagnostics linking;
  const auto document = reader_as<DocumentReader>(detect(source))->read({source, linking});
  document->link({companions, linking});
  const BuildOptions options{Options{}};
  Parsed first;
  Parsed second;
  const Scene scene = document->build({options, {}, first.diagnostics}).scene.value();
  EXPECT_THAT(drawn(scene), Not(IsEmpty()));
  EXPECT_EQ(drawn(document->build({options, {}, second.diagnostics}).scene.value()), drawn(scene));
  EXPECT_THAT(first.warnings(), HasSubstr("not found"));
  EXPECT_EQ(first.warnings() + first.notes(), second.warnings() + second.notes());
}

TEST(Documents, BuildTheSameTwice) {
  Files files = car();
  files.merge(track());
  files.erase("cars/ace/mesh/nose.d8m");
  files.erase("tracks/Red Hill/red hill_dome.d8g");
  expect_equal_builds(files, car_boh);
  expect_equal_builds(files, track_tdf);
}

TEST(Samples, ConvertAsWholesWithNoOtherWarning) {
  const Workspace folder(collection().samples());
  Batch batch = folder.batch({""});
  batch.strict = true;
  batch.allowed = {"unconfirmed"};
  EXPECT_TRUE(convert(batch).succeeded());
  EXPECT_THAT(folder.names("out"), ElementsAre("cars/comet/models/comet_stock.boh.glb", "cars/comet_ui.dat.glb",
                                               "tracks/Harbour/harbour.tdf.glb"));
  for (const char* input : {"cars/comet_ui.dat", "tracks/Harbour/harbour.tdf"}) {
    const std::string dump = folder.dump(input);
    EXPECT_THAT(dump, testing::ContainsRegex("agree with their normals: (9[5-9]|100)"));
    EXPECT_THAT(dump, HasSubstr("warning: no real file has confirmed"));
    EXPECT_EQ(dump.find("warning"), dump.rfind("warning"));
  }
}

}  // namespace
}  // namespace ripkit::test
