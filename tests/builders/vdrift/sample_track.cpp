// A short circuit round a wooded hill.
#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <random>

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/vdrift/collection.hpp"
#include "builders/vdrift/files.hpp"

namespace ripkit::build::vdrift {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr glm::vec3 up{0, 1, 0};

/// `share` of the way round, and `spread` times as far from the middle as the road is.
glm::vec3 circuit(float share, float spread = 1) {
  const float angle = turn * share;
  const float radius = spread * (42 + 7 * std::sin(3 * angle));
  return {1.25F * radius * std::cos(angle), 0, radius * std::sin(angle)};
}

glm::vec3 ground(float share, float spread) {
  const float rise = std::fmax(0.F, 1 - spread / 0.8F);
  return circuit(share, spread) + up * (12 * rise * rise * (3 - 2 * rise) - 0.15F);
}

Primitive tree(glm::vec3 foot, float height) {
  const float radius = height / 4;
  Primitive shape = lathe({{0, height},
                           {radius / 2, height * 0.6F},
                           {radius / 4, height * 0.6F},
                           {radius, height / 5},
                           {0.25F, height / 5},
                           {0.25F, -1}},
                          7);
  for (glm::vec3& position : shape.positions) {
    position += foot;
  }
  return shape;
}

Primitive gantry() {
  const glm::vec3 inner = circuit(0.25F, 0.8F);
  const glm::vec3 outer = circuit(0.25F, 1.2F);
  Primitive shape = quad(outer + 9.F * up, inner - outer, -3.5F * up);
  append(shape, quad(inner + 9.F * up, outer - inner, -3.5F * up));
  for (const glm::vec3 foot : {inner, outer}) {
    append(shape, tiled(box(foot - glm::vec3(0.3F), foot + glm::vec3(0.3F, 9, 0.3F)), {0, 0}));
  }
  return shape;
}

Files textures() {
  const Rgba white{240, 240, 235, 255};
  Canvas road(32, 64, {72, 74, 80, 255});
  road.grain(5).rectangle({0, 31}, {16, 2}, white);
  for (const int y : {0, 58}) {
    road.rectangle({0, y}, {32, 6}, white).rectangle({0, y}, {16, 6}, {205, 40, 40, 255});
  }
  return {
      {"road.png", png_of(road.pixels())},
      {"grass.png", png_of(Canvas(32, 32, {104, 156, 70, 255}).grain(7).pixels())},
      {"tree.png", png_of(Canvas(4, 20, {38, 104, 62, 255}).rectangle({0, 16}, {4, 4}, {96, 68, 44, 255}).pixels())},
      {"banner.png", png_of(Canvas(128, 32, {24, 70, 160, 255}).text({18, 6}, "START", 3, white).pixels())}};
}

}  // namespace

Files sample_track(int size) {
  std::string list = "17\n";
  Files meshes;
  const auto add = [&](const std::string& name, const Primitive& shape, std::string_view texture, int surface) {
    meshes[name + ".joe"] = joe_of(shape);
    list += fmt::format("{}.joe {}.png 1 0 0 0 1 0 0 {} 1 1 1 0 0 0 {}\n", name, texture, surface < 0 ? 0 : 1,
                        std::max(surface, 0));
  };
  add("road", tiled(surface(72, 1, [](float u, float v) { return circuit(u, 1.13F - 0.26F * v); }), {48, 1}), "road",
      0);
  add("grass", tiled(surface(48, 10, [](float u, float v) { return ground(u, 1.5F * (1 - v)); }), {16, 4}), "grass", 1);
  add("gantry", gantry(), "banner", -1);
  std::mt19937 random(7);
  const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
  for (int i = 0; i < 30 * size; ++i) {
    const float round = share();
    const float spread = i % 3 == 0 ? 1.28F + 0.15F * share() : 0.1F + 0.6F * share();
    add(fmt::format("tree{}", i), tree(ground(round, spread), 8 + 6 * share()), "tree", -1);
  }

  const std::string folder = "tracks/pinewood/";
  const glm::vec3 start = circuit(0.22F);
  Files files{{folder + "track.txt", buffer_of(fmt::format("cull faces = on\nstart position 0 = {:.2f},1,{:.2f}\n"
                                                           "start orientation 0 = 0,0,0\n",
                                                           -start.z, start.x))},
              {folder + "surfaces.txt", buffer_of("[surface-00]\nType = asphalt\n\n[surface-01]\nType = grass\n")},
              {folder + "objects/list.txt", buffer_of(list)},
              {folder + "objects/objects.jpk", pack_of(meshes)}};
  for (const auto& [name, bytes] : textures()) {
    files[folder + "objects/" + name] = bytes;
  }
  return files;
}

}  // namespace ripkit::build::vdrift
