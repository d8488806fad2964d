#include <fmt/core.h>

#include <regex>

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/vdrift/files.hpp"
#include "model/geometry.hpp"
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
  EXPECT_TRUE(is_near(first_corner(car, "Wing"), {13, 32, -19}));
  EXPECT_EQ(car.scene().nodes[*car.node("Wing").parent].name, "body");
}

TEST_F(Car, TakesOneNumberForAUniformScale) {
  EXPECT_TRUE(is_near(first_corner(with("[driver]\nmesh=a.joe\ntexture=a.png\nscale=2"), "driver"), {2, 6, -4}));
}

TEST_F(Car, FitsTheDiscIntoAGeneratedRimUnderAPivot) {
  const Parsed car = with("[wheel.fr]\nscale = -1, 1, 1\n[wheel.fr.brake]\nradius = 0.14\ntexture = a.png");
  EXPECT_TRUE(is_near(std::get<Trs>(car.node("wheel.fr").transform).translation, {1, -0.4F, -2}));
  // ((1 - 0.375) * 0.2, 2 * 0.508, 3 * 0.508), mirrored
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fr.disc"), {1 - 0.125F, -0.4F + 1.524F, -2 - 1.016F}));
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
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.disc"), {0, 2.6F, -4}));
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.tire"), {0, 2.6F, -4}));
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.brake"), {1, 2.6F, -4}));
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
  EXPECT_THAT(car.warnings(), IsEmpty());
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
  EXPECT_TRUE(is_near(first_corner(car, "wing") - first_corner(car, "body"), {1, 3, -2}));
  EXPECT_THAT(with("[body]\ndraw = glass").warnings(), HasSubstr("expected transparent or emissive, found 'glass'"));
}

TEST_F(Car, SaysWhatIsWrongAndGoesOnWhereItCan) {
  const Parsed car =
      with("[wing]\nmesh = gone.joe\ntexture = a.png\nposition = 1, x, 2\n[fog.l]\nmesh=a.joe\ntexture=a.png");
  EXPECT_THAT(car.warnings(), HasSubstr("gone.joe not found; looked in"));
  EXPECT_THAT(car.warnings(), HasSubstr("[wing] position: expected a number, found 'x'"));
  EXPECT_THAT(car.notes(), HasSubstr("[fog.l]"));
  EXPECT_THAT(with("[wheel.rl.tire]\nsize = 270/35r18").errors(), HasSubstr("[wheel.rl]: expected the tire's size"));
  EXPECT_THAT(with("[wheel.fl.rim]").errors(), HasSubstr("transitional dialect of 2012"));
  EXPECT_THAT(parse("a.car", buffer_of("[wheel-0]")).errors(), HasSubstr("transitional dialect of 2010"));
}

TEST_F(Car, OwnsItsMeshesInAFolderRun) {
  with();
  files["cars/X/spare.joe"] = plate();
  const Workspace space(files);
  EXPECT_EQ(convert(space.batch({"cars"})).count(Status::part), 1);
  EXPECT_THAT(space.names("out"), ElementsAre("X/X.car.glb", "X/spare.joe.glb"));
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
  EXPECT_TRUE(is_near(std::get<Trs>(with().node("wheel.fl").transform).translation, {-0.7F, -0.3F, -1.2F}));
  text = "version = 2\n" + text;
  const Parsed car = with();
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fl.disc"), {2.2F, 2.7F, -2.7F}));
  EXPECT_TRUE(is_near(first_corner(car, "wheel.fr.disc"), {0.2F, 2.7F, 1.3F}));
  EXPECT_TRUE(is_near(first_corner(car, "floating.fr"), {2.2F, 2.7F, -2.7F}));
  EXPECT_EQ(paint(car, "body").r, 200);
  EXPECT_THAT(car.warnings(), IsEmpty());
}

TEST_F(OldCar, PrefersVDriftsOwnNamesAndOffersSkins) {
  files["cars/X/textures/body00.png"] = flat({1, 0, 0, 255});
  files["cars/X/textures/body01.png"] = flat({2, 0, 0, 255});
  EXPECT_EQ(paint(with(), "body").r, 1);
  EXPECT_THAT(with().scene().material_variants, ElementsAre("default", "body01"));
}

TEST_F(OldCar, SaysWhenItNeedsOgreMeshes) {
  files.erase("cars/X/body.joe");
  EXPECT_THAT(with().errors(), HasSubstr("Ogre meshes"));
}

}  // namespace
}  // namespace ripkit::test
