#include "builders/ea/car_collection.hpp"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <ranges>

#include "builders/canvas.hpp"
#include "builders/ea/cars.hpp"
#include "builders/shapes.hpp"

namespace ripkit::build::ea {
namespace {

// The sample is a streamlined racer. Its shapes are in glTF's axes, and its texture has 128 by 128 texels.

constexpr std::array<glm::vec3, 4> racer_hubs{
    {{0.74F, 0.32F, 1.2F}, {-0.74F, 0.32F, 1.2F}, {0.74F, 0.32F, -1.15F}, {-0.74F, 0.32F, -1.15F}}};

/// Moves the UVs into one area of the texture.
Primitive in_racer_area(Primitive shape, glm::vec2 corner, glm::vec2 size) {
  for (glm::vec2& uv : shape.uv_sets[0]) {
    uv = (corner + 0.5F + uv * (size - 1.F)) / 128.F;
  }
  return shape;
}

/// One side of a rounded hull, from its ridge down to its keel. `side` is 1 for the left.
Primitive racer_flank(float side, glm::vec3 centre, glm::vec3 radius) {
  return surface(16, 8, [=](float u, float v) {
    const float along = std::cos(pi * (0.005F + 0.99F * u));
    const float girth = std::sqrt(1 - along * along * along * along);
    return centre + radius * glm::vec3(side * girth * std::sin(pi * v), girth * std::cos(pi * v), side * along);
  });
}

std::vector<Primitive> racer_hull(glm::vec3 centre, glm::vec3 radius, glm::vec2 corner, glm::vec2 size) {
  return {in_racer_area(racer_flank(1, centre, radius), corner, size),
          in_racer_area(racer_flank(-1, centre, radius), corner, size)};
}

std::vector<Primitive> racer_body() { return racer_hull({0, 0.52F, 0}, {0.62F, 0.36F, 1.95F}, {0, 0}, {128, 64}); }
std::vector<Primitive> racer_roof() { return racer_hull({0, 0.82F, -0.3F}, {0.36F, 0.3F, 0.7F}, {0, 64}, {64, 32}); }
std::vector<Primitive> racer_fin() { return racer_hull({0, 0.85F, -1.2F}, {0.1F, 0.28F, 0.6F}, {0, 96}, {64, 32}); }

Primitive racer_wheel() {
  const Primitive upright = lathe({{0.01F, 0.08F},
                                   {0.2F, 0.1F},
                                   {0.3F, 0.11F},
                                   {0.32F, 0.06F},
                                   {0.32F, -0.06F},
                                   {0.3F, -0.11F},
                                   {0.2F, -0.1F},
                                   {0.01F, -0.08F}},
                                  16);
  const float half = std::sqrt(0.5F);
  return in_racer_area(transformed(upright, {.rotation = {half, 0, 0, half}}), {64, 64}, {64, 56});
}

/// `paint` is the alpha that marks the body's colour.
std::vector<CrpTilePlan> racer_tiles(std::uint8_t paint) {
  constexpr Rgba chalk{245, 243, 235, 255};
  constexpr Rgba rubber{30, 30, 34, 255};
  const Rgba painted{240, 240, 240, paint};
  Canvas body(128, 64, painted);
  body.rectangle({0, 0}, {128, 3}, chalk).rectangle({0, 46}, {128, 18}, rubber);
  body.rectangle({59, 18}, {10, 16}, chalk).text({62, 22}, "7", 1, rubber);
  Canvas roof(64, 32, {44, 66, 88, 255});
  roof.rectangle({22, 0}, {20, 5}, painted).rectangle({31, 0}, {2, 32}, painted);
  Canvas wheel(64, 56, {190, 194, 200, 255});
  wheel.rectangle({0, 8}, {64, 40}, rubber);
  return {{"body", body.pixels(), {0, 0}},
          {"roof", roof.pixels(), {0, 64}},
          {"fin ", Canvas(64, 32, painted).pixels(), {0, 96}},
          {"whel", wheel.pixels(), {64, 64}}};
}

Primitive with_axes_scaled(Primitive shape, glm::vec3 mirror) {
  for (auto&& [position, normal] : std::views::zip(shape.positions, shape.normals)) {
    position *= mirror;
    normal *= mirror;
  }
  return shape;
}

Files porsche_racer() {
  constexpr glm::vec3 mirror(1, 1, -1);
  const auto article = [&](std::string name, const std::vector<Primitive>& shapes) {
    CrpArticlePlan plan{.name = std::move(name)};
    for (const Primitive& shape : shapes) {
      plan.primitives.push_back({with_axes_scaled(shape, mirror)});
    }
    return plan;
  };
  CrpPlan plan{.materials = {CrpMaterialPlan{}}};
  plan.archives[0] = tiles_of(racer_tiles(204));
  plan.articles = {article("Body", racer_body()), article("Roof", racer_roof()), article("Fin", racer_fin())};
  plan.articles.back().option = 7;
  plan.articles.back().option_value = 1;
  for (const auto& [number, hub] : std::views::enumerate(racer_hubs)) {
    CrpArticlePlan& wheel = plan.articles.emplace_back(article("Wheel", {racer_wheel()}));
    wheel.wheel = number;
    wheel.transform = glm::translate(glm::mat4(1), hub * mirror);
  }
  return {{"racer.crp", compress(0x10, crp_model_of(plan))},
          {"racer.tpg", buffer_of("[tpage1.details]\nwidth=128\nheight=128\n\n[file1.details]\ntpage=1\n\n"
                                  "[style1]\nname=Coupe\ncount=0\n\n"
                                  "[style2]\nname=Record\ncount=1\ngeometry1=7\ntype1=1\n")},
          {"racer.clr", buffer_of("[section1]\ncolor1.r=214\ncolor1.g=40\ncolor1.b=32\n\n"
                                  "[section2]\ncolor1.r=36\ncolor1.g=96\ncolor1.b=200\n")}};
}

Buffer high_stakes_racer() {
  constexpr glm::vec3 mirror(-1, 1, 1);
  const auto part = [&](std::string name, const std::vector<Primitive>& shapes, glm::vec3 pivot = {}) {
    Primitive whole = shapes.front();
    for (const Primitive& shape : shapes | std::views::drop(1)) {
      append(whole, shape);
    }
    return FcePartPlan{std::move(name), pivot * mirror, with_axes_scaled(whole, mirror)};
  };
  FcePlan plan{.version = 4, .primary = {{100, 220, 130, 0}, {30, 240, 255, 0}}};
  plan.parts = {part(":HB", racer_body()), part(":OT", racer_roof()), part(":OS", racer_fin())};
  for (const auto& [name, hub] : std::views::zip(std::array{":HLFW", ":HRFW", ":HLRW", ":HRRW"}, racer_hubs)) {
    plan.parts.push_back(part(name, {racer_wheel()}, hub));
  }
  plan.dummies.emplace_back("HWYN5", glm::vec3(0, 0.52F, 1.95F));
  Pixels texture(128, 128);
  for (const CrpTilePlan& tile : racer_tiles(217)) {
    for (const auto& [i, texel] : std::views::enumerate(tile.pixels.colors())) {
      texture.colors()[128 * (tile.position.y + i / tile.pixels.width()) + tile.position.x + i % tile.pixels.width()] =
          texel;
    }
  }
  return compress(0x10, big_of({{"car.fce", fce_of(plan)}, {"car00.tga", tga_of(texture)}}));
}

Files car_samples() {
  Files files = porsche_racer();
  files["car.viv"] = high_stakes_racer();
  return files;
}

/// A garage of both kinds of car, in one container.
Files car_workload(int size) {
  const Files car = car_samples();
  Members members;
  for (int i = 0; i < 4 * size; ++i) {
    for (const auto& [name, bytes] : car) {
      members.emplace_back(std::to_string(i) + "/" + name, bytes);
    }
  }
  return {{"garage.big", big_of(members)}};
}

Files car_seeds() {
  const Primitive shape = quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0});
  const Pixels texels = Canvas(2, 2, {200, 200, 200, 204}).rectangle({0, 0}, {1, 1}, {90, 90, 90, 51}).pixels();
  const Buffer tiles = tiles_of({{"top ", texels}, {"top1", texels, {1, 1}}});
  FcePlan fce{.primary = {{1, 2, 3, 4}}, .secondary = {{5, 6, 7, 8}}};
  fce.parts = {FcePartPlan{":HB", {}, shape, {0x20, 0x42C}, {0, 1, 0}}, FcePartPlan{":HLFW", {1, 0, 0}, shape}};
  fce.dummies.emplace_back("HFLO", glm::vec3(1));
  Files files{{"fce3.fce", fce_of(fce)}, {"fce300.tga", tga_of(texels)}, {"shadow.fsh", tiles}};
  fce.version = 4;
  files["fce4.fce"] = fce_of(fce);
  files["fce400.tga"] = Writer().u16(0).u8(10).zeros(9).u16(2).u16(2).u8(32).u8(0x28).u8(0x83).u32(0xD9808080).data();

  CrpPlan crp{.materials = {CrpMaterialPlan{"CarExtEnv", 1, -3}}};
  crp.archives[0] = tiles;
  crp.articles.push_back({"Body", {CrpPrimitivePlan{shape}}, glm::mat4(1), glm::vec3(1)});
  files["porsche.crp"] = crp_model_of(crp);
  files["porsche.tpg"] = buffer_of(
      "[tpage2.details]\nsourcetpage=1\n[file1.details]\ntpage=1\n[file2.details]\ntpage=1\nglobal=1\noffsetx=2\n"
      "[file1.top]\ncount=1\ntexture1=1\ntype1=0\n[style1]\nname=A\ncount=1\ngeometry1=7\ntype1=1\n");
  files["porsche.clr"] = buffer_of("[section1]\ncolor1.r=1\ncolor1.g=2\ncolor1.b=3\n");
  crp.materials = {CrpMaterialPlan{"Room"}};
  files["room.crp"] = crp_model_of(crp);
  crp.materials = {CrpMaterialPlan{.picture = "top1"}};
  crp.archives.clear();
  crp.track_archive = "shadow.fsh";
  crp.articles.front().primitives.front() = {.shape = shape, .level = 0, .type = 1};
  crp.articles.front().primitives.front().shape.colors.assign(shape.positions.size(), glm::vec4(1));
  files["track.crp"] = crp_model_of(crp);
  return files;
}

}  // namespace

Collection car_collection() { return {"nfs-cars", car_samples, car_workload, car_seeds}; }

}  // namespace ripkit::build::ea
