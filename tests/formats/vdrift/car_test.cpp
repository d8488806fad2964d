#include <fmt/core.h>

#include <regex>

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/vdrift/files.hpp"
#include "model/geometry.hpp"
#include "support/memory_companions.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

Buffer flat(Rgba color) { return build::png_of(build::Canvas(1, 1, color).pixels()); }

/// Its first corner is the game's (1, 2, 3).
Buffer plate() { return build::vdrift::joe_of(build::quad({1, 3, -2}, {1, 0, 0}, {0, -1, 0})); }

class Car : public testing::Test {
 protected:
  Car() {
    for (const std::string id : {"fl", "fr", "rl", "rr"}) {
      text += fmt::format(
          "[wheel.{0}]\nmesh = a.joe\ntexture = a.png\nposition = {1}, {2}, -0.4\n"
          "[wheel.{0}.tire]\nsize = 200, 50, 20\ntexture = a.png\n",
          id, id[1] == 'l' ? -1 : 1, id[0] == 'f' ? 2 : -2);
    }
  }

  Parsed with(const std::string& more = "") {
    files["cars/X/X.car"] = buffer_of(text + more);
    return parse(files, "cars/X/X.car", options);
  }

  static Rgba texel(const Parsed& car, const std::optional<Texture>& texture) {
    return colors_of(car.scene().images.at(texture.value().image)).front();
  }

  static Rgba paint(const Parsed& car, std::string_view node) { return texel(car, car.material(node).base_texture); }

  static glm::vec3 first_corner(const Parsed& car, std::string_view node) {
    return world_matrices(car.scene())[&car.node(node) - car.scene().nodes.data()] *
           glm::vec4(car.primitive(node).positions[0], 1);
  }

  std::string text = "[body]\nmesh = a.joe\ntexture = a.png\n";
  Files files{{"cars/X/a.joe", plate()}, {"cars/X/a.png", flat({255, 100, 0, 51})}};
  Options options;
};

TEST_F(Car, ScalesThenTurnsAboutXYZThenMoves) {
  // (1, 2, 3) -> (-1, 2, 3) -> about X (-1, -3, 2) -> about Z (3, -1, 2) -> (13, 19, 32)
  const Parsed car = with("[Wing]\nmesh=a.joe\ntexture=a.png\nscale=-1,1,1\nrotation=90,0,90\nposition=10,20,30");
  EXPECT_TRUE(is_near(first_corner(car, "Wing"), {-13, 32, 19}));
  EXPECT_EQ(car.scene().nodes[*car.node("Wing").parent].name, "body");
}

TEST_F(Car, TakesOneNumberForAUniformScale) {
  EXPECT_TRUE(is_near(first_corner(with("[driver]\nmesh=a.joe\ntexture=a.png\nscale=2"), "driver"), {-2, 6, 4}));
}

TEST_F(Car, FitsTheDiscIntoAGeneratedRimUnderAPivot) {
  const Parsed car = with("[wheel.fr]\nscale = -1, 1, 1\n[wheel.fr.brake]\nradius = 0.14\ntexture = a.png");
  EXPECT_TRUE(is_near(std::get<Trs>(car.node("wheel.fr").transform).translation, {-1, -0.4F, 2}));
  // ((1 - 0.375) * 0.2, 2 * 0.508, 3 * 0.508), mirrored
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fr.disc"), {-1 + 0.125F, -0.4F + 1.524F, 2 + 1.016F}));
  EXPECT_EQ(car.primitive("wheel.fr.rim").indices.size(), 192 * 3);
  EXPECT_EQ(car.primitive("wheel.fr.tire").indices.size(), 448 * 3);
  EXPECT_EQ(car.primitive("wheel.fr.brake").indices.size(), 128 * 3);
  EXPECT_TRUE(is_near(box_of(car.primitive("wheel.fr.tire").positions).max, {0.0825F, 0.354F, 0.354F}));
  EXPECT_TRUE(is_near(box_of(car.primitive("wheel.fr.brake").positions).max, {0.0125F, 0.14F, 0.14F}));
  EXPECT_EQ(car.node("wheel.fl.tire").mesh, car.node("wheel.rr.tire").mesh);
}

TEST_F(Car, GeneratesTiresFacingOutAndRimsFacingIn) {
  const Parsed car = with();
  for (const auto& [name, sign] : {std::pair("wheel.fl.tire", 1.F), std::pair("wheel.fl.rim", -1.F)}) {
    const Primitive& shape = car.primitive(name);
    const Index middle = shape.positions.size() / 2;
    EXPECT_GT(sign * glm::dot(shape.normals[middle], shape.positions[middle]), 0.1F) << name;
    EXPECT_GT(glm::dot(shape.normals[middle], computed_normals(shape)[middle]), 0.5F) << name;
  }
}

TEST_F(Car, UsesMeshesInPlaceOfGeneratedParts) {
  const Parsed car = with(
      "[wheel.fl]\ngenrim = false\n[wheel.fl.tire]\nmesh = a.joe\n"
      "[wheel.fl.brake]\nmesh = a.joe\ntexture = a.png\nposition = 1");
  EXPECT_FALSE(car.has_node("wheel.fl.rim"));
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.disc"), {0, 2.6F, 4}));
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.tire"), {0, 2.6F, 4}));
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.brake"), {-1, 2.6F, 4}));
  EXPECT_THAT(car.warnings(), HasSubstr("unconfirmed: no real file has confirmed a wheel with `genrim` off"));
  EXPECT_THAT(car.warnings(), HasSubstr("unconfirmed: no real file has confirmed a tire or brake with a mesh"));
}

TEST_F(Car, BakesThePaintThenThePartsColorThenTeal) {
  // A fifth of the texture, and four fifths of the tint.
  EXPECT_EQ(paint(with(), "body"), (Rgba{51, 122, 102, 255}));
  EXPECT_EQ(paint(with("[body]\ncolor = 0, 0, 1"), "body"), (Rgba{51, 20, 204, 255}));
  options.paint = {{255, 0, 0}};
  const Parsed car = with(
      "[body]\ncolor = 0, 0, 1\n[door]\nmesh=a.joe\ntexture=a.png\n"
      "[wing]\nmesh=a.joe\ntexture=a.png\n[wing.link]");
  EXPECT_EQ(paint(car, "body"), (Rgba{255, 20, 0, 255}));
  EXPECT_EQ(paint(car, "door"), (Rgba{255, 20, 0, 255}));
  EXPECT_EQ(paint(car, "wing"), (Rgba{255, 224, 204, 255}));
  EXPECT_EQ(colors_of(car.scene().source_images.at(0)).front(), (Rgba{255, 100, 0, 51}));
}

TEST_F(Car, MakesATireDarkIfItsTextureIsMissing) {
  EXPECT_NEAR(with("[wheel.fl.tire]\ntexture = gone.png").material("wheel.fl.tire").base_color.r, 0.03, 0.001);
}

TEST_F(Car, BlendsGlassAsItIs) {
  const Parsed car = with("[glass]\nmesh=a.joe\ntexture=a.png\ndraw=transparent\ncolor=1,0,1,0.2");
  EXPECT_EQ(car.material("glass").alpha_mode, AlphaMode::blend);
  EXPECT_EQ(car.material("glass").base_color, glm::vec4(1, 0, 1, 0.2F));
  EXPECT_EQ(paint(car, "glass").a, 51);
}

TEST_F(Car, TurnsGlossIntoRoughnessAndFlipsTheNormalsGreen) {
  files["carparts/gloss.png"] = flat({255, 255, 255, 90});
  files["trackparts/bumps.png"] = flat({128, 200, 230, 0});
  const Parsed car = with("[body]\ntexture = a.png, gloss.png, bumps.png");
  EXPECT_NEAR(texel(car, car.material("body").roughness_texture).g / 255.0, 0.49, 0.005);
  EXPECT_EQ(texel(car, car.material("body").normal_texture), (Rgba{128, 55, 230, 255}));
}

TEST_F(Car, ReadsDdsAndTriesTheOtherExtension) {
  files["cars/X/b.dds"] = build::dds_of("DXT1", 4, 4, Writer().u16(0xF800).u16(0).u32(0).data());
  const Parsed car = with("[body]\ntexture = b.png");
  EXPECT_EQ(paint(car, "body"), (Rgba{255, 0, 0, 255}));
  EXPECT_THAT(car.warnings(), HasSubstr("b.png not found; b.dds is used instead"));
  EXPECT_THAT(car.warnings(), HasSubstr("unconfirmed: no real file has confirmed DDS"));
}

TEST_F(Car, OffersSkinsForTheBodyAlone) {
  files["cars/X/skins/blue.png"] = flat({0, 0, 255, 255});
  text += "[door]\nmesh=a.joe\ntexture=a.png\n";
  const Parsed all = with();
  EXPECT_THAT(all.scene().material_variants, ElementsAre("default", "blue"));
  EXPECT_EQ(all.primitive("body").variant_materials.size(), 2);
  EXPECT_THAT(all.primitive("door").variant_materials, IsEmpty());
  options.variant = "Blue";
  EXPECT_EQ(paint(with(), "body"), (Rgba{0, 0, 255, 255}));
  EXPECT_EQ(paint(with(), "door"), (Rgba{51, 122, 102, 255}));
}

TEST_F(Car, AddsLightsOnRequest) {
  files["cars/X/red.png"] = flat({200, 0, 0, 255});
  files["cars/X/grey.png"] = flat({100, 100, 100, 255});
  text +=
      "[light-brake]\nmesh=a.joe\ntexture=red.png\ndraw=emissive\n"
      "[light-reverse]\nmesh=a.joe\ntexture=grey.png\ndraw=emissive\ncolor=1,1,0\n"
      "[lamp]\nmesh=a.joe\ntexture=red.png\ndraw=emissive\nposition=0,0,1\n";
  EXPECT_THAT(with().notes(), HasSubstr("--with lights"));
  EXPECT_FALSE(with().material("body").emissive_texture);
  options.layers = {Layer::lights};
  const Parsed car = with();
  EXPECT_EQ(texel(car, car.material("body").emissive_texture), (Rgba{255, 100, 0, 255}));
  EXPECT_FALSE(car.node("light-brake").mesh);
  EXPECT_EQ(car.material("lamp").base_color, glm::vec4(0, 0, 0, 1));
}

TEST_F(Car, FollowsReferencesAndIncludes) {
  files["carparts/seat/bucket"] = buffer_of("mesh = s.joe\ninclude = cloth");
  files["carparts/seat/cloth"] = buffer_of("texture = s.png");
  files["carparts/seat/s.joe"] = plate();
  files["carparts/seat/s.png"] = flat({1, 2, 3, 255});
  files["cars/X/more"] = buffer_of("[spoiler]\nmesh = a.joe\ntexture = a.png");
  text = "seat = &seat/bucket\ncopy = &seat\ninclude more\n" + text;
  const Parsed car = with();
  EXPECT_THAT(car.warnings(),
              testing::MatchesRegex("unconfirmed: no real file has confirmed `include`; look at the result.?"));
  EXPECT_EQ(paint(car, "copy"), (Rgba{1, 2, 3, 255}));
  EXPECT_TRUE(car.node("spoiler").mesh);
}

TEST_F(Car, RefusesALoopOfIncludes) { EXPECT_THAT(with("include X.car").errors(), HasSubstr("a loop?")); }

TEST_F(Car, ReadsTheSameHoweverItWasSaved) {
  const std::size_t triangles = with().triangles();
  text = "\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), " \t; remark\r\n\r\n  ");
  std::ranges::transform(text, text.begin(), [](char c) { return c >= 'a' && c <= 'z' ? char(c - 32) : c; });
  EXPECT_EQ(with().triangles(), triangles);
  EXPECT_TRUE(with().has_node("wheel.fl"));
  EXPECT_THAT(with().warnings(), IsEmpty());
  EXPECT_EQ(format_of("renamed", buffer_of(text)), "vdrift-car");
}

TEST_F(Car, TakesNoBreakSpacesAndQuotes) {
  const Parsed car = with("[wing]\nmesh\u00A0= \"a.joe\"\ntexture = a.png\nposition = 1,\u00A02, 3\n");
  EXPECT_THAT(car.warnings(), IsEmpty());
  EXPECT_TRUE(is_near(first_corner(car, "wing") - first_corner(car, "body"), {-1, 3, 2}));
  EXPECT_THAT(with("[body]\ndraw = glass").warnings(), HasSubstr("expected transparent or emissive, found 'glass'"));
}

TEST_F(Car, SaysWhatIsWrongAndGoesOnWhereItCan) {
  const Parsed car = with("[wing]\nmesh = gone.joe\ntexture = a.png\n[fog.l]\nmesh=a.joe\ntexture=a.png");
  EXPECT_THAT(car.warnings(), HasSubstr("gone.joe not found; looked in"));
  EXPECT_THAT(car.notes(), HasSubstr("[fog.l]"));
  EXPECT_THAT(with("[wheel.rl.tire]\nsize = 270/35r18").errors(), HasSubstr("[wheel.rl]: line 33: size: expected"));
  EXPECT_THAT(with("[wheel.fl.rim]").errors(), HasSubstr("transitional dialect of 2012"));
  EXPECT_THAT(parse("a.car", buffer_of("[wheel-0]")).errors(), HasSubstr("transitional dialect of 2010"));
}

TEST_F(Car, FacesPlusZWithItsLeftAtPlusXAndUnturnedPivots) {
  const Parsed car = with("[camera.hood]\nname = hood\ntype = mount\nposition = 1, 2, 3");
  const Trs wheel = std::get<Trs>(car.node("wheel.fl").transform);
  EXPECT_EQ(wheel.translation, glm::vec3(1, -0.4F, 2));
  EXPECT_EQ(wheel.rotation, Trs{}.rotation);
  EXPECT_EQ(local_matrix(car.scene().nodes[0]), glm::mat4(1));
  EXPECT_EQ(car.primitive("body").positions[0], glm::vec3(-1, 3, 2));
  EXPECT_THAT(to_json(car.scene().extras), HasSubstr(R"("position":[-1.0,3.0,2.0])"));
}

TEST_F(Car, RefusesNumbersThatReadInTwoWaysOrOnlyInPart) {
  for (const std::string line : {"position = -0,76, 1,22, 0", "position = 1, 2, 0,5", "position = 1 2 3",
                                 "position = 1, x, 2", "rotation = 1.5x, 0, 0", "scale = 0,72", "scale = 1.2.3",
                                 "color = 0,1, 1, 1", "color = 1,1,0,5", "color = 1, 1, 1, 1, 1"}) {
    EXPECT_THAT(with("[wing]\nmesh = a.joe\ntexture = a.png\n" + line).errors(), HasSubstr("line 35: ")) << line;
  }
  EXPECT_THAT(with("[wheel.fl.brake]\ntexture = a.png\nradius = 0,14").errors(), HasSubstr("line 34: radius"));
  EXPECT_THAT(with("[wheel.fl]\ngenrim = 1,0").errors(), HasSubstr("line 33: genrim"));
  files["cars/X/more"] = buffer_of("[wheel.fl]\nposition = 0,5");
  EXPECT_THAT(with("include more").errors(), HasSubstr("more: line 2: position"));
}

TEST_F(Car, TakesNumbersThatReadInOneWay) {
  for (const std::string line : {"position = 1,2, 3", "position = 1, 2, 3,", "position = 1, 2", "scale = -1,1,1",
                                 "color = 1,1,0,1", "color = 0,0,0, 1", "color = 0.8, 0.1, 0.1, 1"}) {
    const Parsed car = with("[wing]\nmesh = a.joe\ntexture = a.png\n" + line);
    EXPECT_EQ(car.errors() + car.warnings(), "") << line;
  }
}

TEST_F(Car, IgnoresSlipsInValuesThatItDoesNotUse) {
  text +=
      "[fuel-tank]\nposition = 0, 1, -0,058\n[body]\nposition = 0,5\n[wheel.fl]\nrotation = x\n"
      "[light-brake-0]\nradius = 0,3\n";
  EXPECT_EQ(with().errors() + with().warnings(), "");
  const Parsed car = with("[camera.hood]\nposition = 0,5");
  EXPECT_EQ(car.errors(), "");
  EXPECT_THAT(car.warnings(), HasSubstr("[camera.hood] is left out: line 41"));
  options.layers = {Layer::lights};
  EXPECT_THAT(with().errors(), HasSubstr("line 39: radius"));
}

TEST_F(Car, FailsIfOnlyGeneratedPartsRemain) {
  files.erase("cars/X/a.joe");
  EXPECT_THAT(with().errors(), HasSubstr("none of the car's meshes can be read: a.joe not found"));
  EXPECT_THAT(with().assets, IsEmpty());
}

TEST_F(Car, SaysWhetherThePaintShows) {
  options.paint = {{255, 0, 0}};
  EXPECT_THAT(with().diagnostics.applied(), Contains("--paint"));
  EXPECT_THAT(with().notes(), Not(HasSubstr("--paint")));
  // A DXT1 header allows alpha, so only the pixels tell.
  for (const Buffer& opaque :
       {flat({1, 2, 3, 255}), build::dds_of("DXT1", 4, 4, Writer().u16(0xF800).u16(0).u32(0).data())}) {
    files["cars/X/a.png"] = opaque;
    EXPECT_THAT(with().diagnostics.applied(), Not(Contains("--paint")));
    EXPECT_THAT(with().notes(), HasSubstr("no-effect: --paint has no effect: the body's texture has no paint mask"));
  }
}

TEST_F(Car, OwnsItsMeshesInAFolderRun) {
  with();
  files["cars/X/spare.joe"] = plate();
  const Workspace space(files);
  EXPECT_EQ(convert(space.batch({"cars"})).count(Status::part), 2);  // its mesh and its texture
  EXPECT_THAT(space.names("out"), ElementsAre("X/X.car.glb", "X/spare.joe.glb"));
}

TEST_F(Car, IsTheSameInsideAnArchive) {
  files["carparts/shared.joe"] = plate();
  files["cars/X/skins/blue.png"] = flat({0, 0, 255, 255});
  with("[driver]\nmesh = shared.joe\ntexture = a.png");
  const Workspace space(files);
  space.write({{"mod.jpk", build::vdrift::pack_of(files)}});
  Batch packed = space.batch({"mod.jpk"});
  packed.options.select = {"*"};
  EXPECT_TRUE(convert(packed).succeeded());
  ASSERT_THAT(space.names("out"), ElementsAre("mod_jpk/cars/X/X.car.glb"));
  EXPECT_TRUE(convert(space.batch({"cars"})).succeeded());
  EXPECT_EQ(space.read("out/mod_jpk/cars/X/X.car.glb"), space.read("out/X/X.car.glb"));
}

TEST_F(Car, IsNotChangedByABuild) {
  files["cars/X/skins/blue.png"] = flat({0, 0, 255, 255});
  with("[light-brake]\nmesh=a.joe\ntexture=a.png\ndraw=emissive\n[wing]\nmesh=gone.joe\ntexture=a.png");
  const MemoryCompanions companions(files, "cars/X/X.car");
  Diagnostics linking;
  const auto car =
      reader_as<DocumentReader>(find_format("vdrift-car"))->read({companions.open("cars/X/X.car"), linking});
  car->link({companions, linking});
  EXPECT_THAT(linking.messages(), IsEmpty());
  const auto build = [&](const Options& asked, Selection selection) {
    Parsed built;
    built.assets.push_back({.asset = car->build({BuildOptions(asked), selection, built.diagnostics})});
    return built;
  };
  const Parsed first = build({}, {});
  options.paint = {{255, 0, 0}};
  options.layers = {Layer::lights};
  EXPECT_EQ(paint(build(options, {.variant = 1}), "body"), (Rgba{0, 0, 255, 255}));
  const Parsed again = build({}, {});
  EXPECT_EQ(again.triangles(), first.triangles());
  EXPECT_EQ(again.scene().nodes.size(), first.scene().nodes.size());
  EXPECT_EQ(again.primitive("body").positions, first.primitive("body").positions);
  EXPECT_EQ(paint(again, "body"), (Rgba{51, 122, 102, 255}));
  EXPECT_FALSE(again.material("body").emissive_texture);
  EXPECT_EQ(again.warnings(), first.warnings());
  EXPECT_THAT(again.warnings(), HasSubstr("gone.joe not found"));
}

class OldCar : public Car {
 protected:
  OldCar() {
    text.clear();
    for (const std::string id : {"FL", "FR", "RL", "RR"}) {
      text += "[ wheel-" + id + " ]\nposition = 1.2, 0.7, -0.3\n";
    }
    for (const std::string mesh : {"body", "wheel_front", "wheel_rear", "floating_front"}) {
      files["cars/X/" + mesh + ".joe"] = plate();
    }
    files["cars/X/textures/X_body00_red.png"] = flat({200, 0, 0, 255});
    files["cars/X/textures/wheel.png"] = flat({9, 9, 9, 255});
  }
};

TEST_F(OldCar, PlacesWheelsByVersionAndTurnsTheRightOnes) {
  EXPECT_TRUE(is_near(std::get<Trs>(with().node("wheel.fl").transform).translation, {0.7F, -0.3F, 1.2F}));
  text = "version = 2\n" + text;
  const Parsed car = with();
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.disc"), {-2.2F, 2.7F, 2.7F}));
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fr.disc"), {-0.2F, 2.7F, -1.3F}));
  EXPECT_TRUE(is_near(first_corner(car, "floating.fr"), {-2.2F, 2.7F, 2.7F}));
  EXPECT_EQ(paint(car, "body").r, 200);
  EXPECT_THAT(car.warnings(), IsEmpty());
}

TEST_F(OldCar, PrefersVDriftsOwnNamesAndOffersSkins) {
  files["cars/X/textures/body00.png"] = flat({1, 0, 0, 255});
  files["cars/X/textures/body01.png"] = flat({2, 0, 0, 255});
  EXPECT_EQ(paint(with(), "body").r, 1);
  EXPECT_THAT(with().scene().material_variants, ElementsAre("default", "body01"));
}

TEST_F(OldCar, SaysThatItTakesNoPaint) {
  options.paint = {{255, 0, 0}};
  EXPECT_THAT(with().notes(), HasSubstr("no-effect: --paint has no effect: a car of the old dialect"));
}

TEST_F(OldCar, RefusesDecimalCommas) {
  EXPECT_THAT(with("position = 1,2, 0,7, -0,3").errors(), HasSubstr("line 9: position"));
  text = "version = 2,0\n" + text;
  EXPECT_THAT(with().errors(), HasSubstr("line 1: version"));
}

TEST_F(OldCar, SaysWhenItNeedsOgreMeshes) {
  files.erase("cars/X/body.joe");
  EXPECT_THAT(with().errors(), HasSubstr("Ogre meshes"));
}

}  // namespace
}  // namespace ripkit::test
