#include "ripkit/render.hpp"

#include "batch/commands/held_images.hpp"
#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "codec/image_file.hpp"
#include "model/finish.hpp"
#include "model/geometry.hpp"
#include "model/pixels.hpp"
#include "render/renderer.hpp"
#include "render/survey.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

constexpr Rgba backdrop{108, 120, 138, 255};
constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};

/// A camera at the origin sees exactly -1 to 1 at z = -1, in 16 by 16 pixels.
class Render : public testing::Test {
 protected:
  Render() { scene.add(Node{.camera = Camera{std::atan(1.F) * 2, 1, 0.1F}}); }

  static Primitive wall(float distance = 1) {
    return build::quad(distance * glm::vec3(-1, 1, -1), {2 * distance, 0, 0}, {0, -2 * distance, 0});
  }

  Texture red_then_blue(Rgba second = blue) {
    return {scene.add(image_of("", build::Canvas(2, 1, red).rectangle({1, 0}, {1, 1}, second).pixels())),
            {.nearest = true}};
  }

  void show(Primitive shape, Material material, Trs placement = {}) {
    shape.material = scene.add(std::move(material));
    scene.add(Node{.transform = placement, .mesh = scene.add(Mesh{"", {std::move(shape)}})});
  }

  Rgba at(int x, int y) {
    Scene finished = scene;
    finish(finished);
    return render(finished, view, diagnostics).colors()[y * view.width + x];
  }

  Scene scene;
  View view{16, 16, Viewpoint::camera};
  Diagnostics diagnostics;
};

TEST_F(Render, WrapsTexturesAsTheSamplerSays) {
  Primitive shape = wall();
  for (glm::vec2& uv : shape.uv_sets[0]) {
    uv.x *= 2;
  }
  show(shape, {.base_texture = red_then_blue(), .unlit = true});
  const auto quarters = [&](Wrap wrap) {
    scene.materials[0].base_texture->sampler.wrap_u = wrap;
    return std::vector{at(2, 8), at(6, 8), at(10, 8), at(14, 8)};
  };
  EXPECT_THAT(quarters(Wrap::repeat), ElementsAre(red, blue, red, blue));
  EXPECT_THAT(quarters(Wrap::clamp), ElementsAre(red, blue, blue, blue));
  EXPECT_THAT(quarters(Wrap::mirror), ElementsAre(red, blue, blue, red));
}

TEST_F(Render, AveragesATextureThatIsFinerThanThePixels) {
  Primitive shape = wall();
  for (glm::vec2& uv : shape.uv_sets[0]) {
    uv *= 99;
  }
  show(shape, {.base_texture = red_then_blue(), .unlit = true});
  EXPECT_NEAR(at(5, 5).r, 128, 1);
  EXPECT_NEAR(at(6, 5).b, 128, 1);
}

TEST_F(Render, MultipliesVertexColoursInLinearLight) {
  Primitive shape = wall();
  shape.colors.assign(4, {0.5F, 1, 0, 1});
  show(shape, {.base_color = {1, 0.2F, 1, 1}, .unlit = true});
  EXPECT_EQ(at(8, 8), (Rgba{188, 124, 0, 255}));
}

TEST_F(Render, CullsBacksUnlessDoubleSidedAndHeedsMirrors) {
  show(wall(), {.base_color = {1, 0, 0, 1}, .unlit = true}, {.scale = {-1, 1, 1}});
  EXPECT_EQ(at(8, 8), red);
  reverse_winding(scene.meshes[0].primitives[0]);
  EXPECT_EQ(at(8, 8), backdrop);
  scene.materials[0].double_sided = true;
  EXPECT_EQ(at(8, 8), red);
}

TEST_F(Render, CutsOutAndBlendsOverWhatLiesBehind) {
  show(wall(1), {.base_texture = red_then_blue({0, 255, 0, 102}), .alpha_mode = AlphaMode::mask, .unlit = true});
  show(wall(2), {.base_color = {0, 0, 1, 1}, .unlit = true});
  EXPECT_EQ(at(2, 8), red);
  EXPECT_EQ(at(12, 8), blue);
  scene.materials[0].alpha_mode = AlphaMode::blend;
  // (12, 3) lies on the wall's diagonal, where no sample may be blended twice.
  for (const Rgba color : {at(12, 8), at(12, 3)}) {
    EXPECT_NEAR(color.g, 102, 1);
    EXPECT_NEAR(color.b, 153, 1);
  }
}

TEST_F(Render, SmoothsAnEdgeThroughAPixel) {
  show(wall(), {.base_color = {1, 1, 1, 1}, .unlit = true}, {{1.0625F, 0, 0}});
  show(wall(2), {.base_color = {0, 0, 0, 1}, .unlit = true});
  EXPECT_THAT((std::vector{at(7, 4).r, at(8, 4).r, at(9, 4).r}), ElementsAre(0, 128, 255));
}

TEST_F(Render, ClipsAFloorThatRunsBehindTheEye) {
  show(build::quad({-500, -1, -500}, {1000, 0, 0}, {0, 0, 1000}), {.base_color = {1, 0, 0, 1}, .unlit = true});
  EXPECT_EQ(at(0, 15), red);
  EXPECT_EQ(at(8, 9), red);
  EXPECT_EQ(at(8, 6), backdrop);
}

TEST_F(Render, DrawsLines) {
  show({.topology = Topology::lines, .indices = {0, 1}, .positions = {{-9, -0.0625F, -1}, {9, -0.0625F, -1}}},
       {.base_color = {1, 0, 0, 1}});
  EXPECT_EQ(at(3, 8), red);
  EXPECT_EQ(at(3, 7), backdrop);
}

TEST_F(Render, FramesAndLightsAModelOfAnySize) {
  show(build::box(glm::vec3(5000), glm::vec3(9000)), {});
  view = {64, 64, Viewpoint::top};
  EXPECT_EQ(at(0, 32), backdrop);
  EXPECT_EQ(at(3, 32), at(60, 32));
  EXPECT_NE(at(3, 32), backdrop);
  view.viewpoint = Viewpoint::spawn;
  EXPECT_GT(at(32, 12).r, at(44, 44).r);
  EXPECT_THAT(diagnostics.messages().at(0).text, HasSubstr("has no spawn"));
}

TEST_F(Render, ShowsNoSeamInsideADecalOnASlantedWall) {
  const Trs slant{{0, 0, -2}, glm::angleAxis(1.F, glm::vec3(0, 1, 0))};
  show(build::quad({-9, 5, 0}, {18, 0, 0}, {0, -18, 0}), {.base_color = {0, 0, 1, 1}, .unlit = true}, slant);
  show(build::quad({-1, 1, 0.001F}, {2, 0, 0}, {0, -2, 0}), {.base_color = {1, 0, 0, 1}, .unlit = true}, slant);
  for (int y = 6; y < 10; ++y) {
    EXPECT_THAT((std::vector{at(7, y), at(8, y)}), ElementsAre(red, red));
  }
}

TEST_F(Render, AddsGlowToTheLight) {
  show(wall(), {.base_color = {0, 0, 0, 1}, .emissive = {1, 0, 0.2F}, .emissive_texture = red_then_blue()});
  EXPECT_EQ(at(2, 8), red);
  EXPECT_EQ(at(12, 8), (Rgba{0, 0, 124, 255}));
}

TEST_F(Render, FramesTheBulkWithoutStraysButWithWhatIsAttached) {
  const auto bulk = [&] { return bulk_of(draws_of(scene), false); };
  show(build::surface(10, 10, [](float u, float v) { return glm::vec3(u, -v, 0); }), {});
  show(build::quad({1, 0, 0}, {0.7F, 0, 0}, {0, -0.01F, 0}), {});
  show(build::quad({1.7F, 0, 0}, {0.7F, 0, 0}, {0, -0.01F, 0}), {});
  for (const float distance : {9.F, 1e5F}) {
    show(build::quad({-distance, distance, 0}, {0.1F, 0, 0}, {0, -0.1F, 0}), {});
    EXPECT_NEAR(bulk().min.x, 0, 0.1);
    EXPECT_NEAR(bulk().max.y, 0, 0.1);
    EXPECT_NEAR(bulk().max.x, 2.4, 0.01);
  }
  view = {32, 32, Viewpoint::front};
  EXPECT_NE(at(8, 16), backdrop);
  show(build::surface(10, 10, [](float u, float v) { return glm::vec3(u + 50, -v, 0); }), {});
  EXPECT_NEAR(bulk().max.x, 51, 0.01) << "half of a model is no stray";
}

TEST_F(Render, ShowsAnInteriorFromItsSpawn) {
  const auto first_angle = [&] {
    return Renderer(scene, 16, diagnostics).cameras().tour(Viewpoint::corner, true).front();
  };
  scene.add(Node{.spawn = true});
  show(build::quad({-9, 0, -9}, {18, 0, 0}, {0, 0, 18}), {});
  show(build::quad({-1, 3, -1}, {0, 0, 2}, {2, 0, 0}), {});
  EXPECT_EQ(first_angle(), Angle::corner) << "a porch makes no interior";
  show(build::quad({-9, 4, -9}, {0, 0, 18}, {18, 0, 0}), {});
  EXPECT_EQ(first_angle(), Angle::spawn);
}

TEST_F(Render, TrimsLargeViewsAndDecodesTexturesOnceForAll) {
  int loads = 0;
  const Index image = scene.add(Image{"", 1, 1, [&]() -> Picture {
                                        ++loads;
                                        return build::Canvas(1, 1, red).pixels();
                                      }});
  show(wall(), {.base_texture = Texture{image}, .unlit = true});
  const Renderer renderer(scene, 200, diagnostics);
  const std::optional<Pixels> front = renderer.draw_trimmed(Angle::front, 200, 50);
  ASSERT_TRUE(front);
  EXPECT_NEAR(front->width(), 0.94 * 50 + 2 * 8, 2);
  EXPECT_FALSE(renderer.draw_trimmed(Angle::back, 200, 50));
  EXPECT_EQ(loads, 1);
}

TEST_F(Render, LeavesTheTexturesThatItHasBakedForTheExport) {
  int loads = 0;
  const Index image = scene.add(Image{"", 1, 1, [&]() -> Picture {
                                        ++loads;
                                        return build::Canvas(1, 1, red).pixels();
                                      }});
  show(wall(), {.base_texture = Texture{image}, .unlit = true});
  hold_for_second_load(scene.images);
  EXPECT_EQ(at(8, 8), red);
  EXPECT_EQ(decode(scene.images[0].load()).colors()[0], red);
  EXPECT_EQ(loads, 1);
  scene.images[0].load();
  EXPECT_EQ(loads, 2) << "the picture is let go after its second use";
}

TEST_F(Render, RefusesEndlessOverdraw) {
  Primitive layers;
  for (int i = 0; i < 2500; ++i) {
    build::append(layers, wall());
  }
  show(layers, {});
  EXPECT_THAT(error_of([&] { at(0, 0); }), HasSubstr("layers over the whole picture"));
}

TEST(ContactSheet, ShowsTheNeighboursOfADamagedImage) {
  const std::vector<Image> images{image_of("a", build::Canvas(4, 4, red).pixels()),
                                  {"b", 4, 4, []() -> Picture { throw Error(Code::malformed, "broken"); }},
                                  image_of("c", build::Canvas(400, 400, blue).pixels())};
  Diagnostics diagnostics;
  const Pixels sheet = contact_sheet(images, {90, 30}, diagnostics);
  const std::span row = sheet.colors().subspan(1350);
  EXPECT_THAT((std::vector{row[15], row[45], row[75]}), ElementsAre(red, backdrop, blue));
  EXPECT_EQ(diagnostics.messages().at(0).text, "b: broken");
}

}  // namespace
}  // namespace ripkit::test
