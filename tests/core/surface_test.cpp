#include "model/surface.hpp"

#include <random>

#include "builders/shapes.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

Scene scene_showing(Primitive shape, const Trs& trs = {}) {
  Scene scene;
  scene.add(Node{.transform = trs, .mesh = scene.add(Mesh{"a", {std::move(shape)}})});
  return scene;
}

Primitive hill(glm::vec3 origin = {}) {
  return build::surface(6, 6, [&](float u, float v) { return origin + glm::vec3(u, u * v, v); });
}

bool is_an_edit(const Primitive& shape, const std::function<void(Primitive&)>& change) {
  Primitive changed = shape;
  change(changed);
  const bool same = same_surface(scene_showing(shape), scene_showing(changed));
  EXPECT_EQ(same, same_surface(scene_showing(changed), scene_showing(shape)));
  return !same;
}

TEST(Surface, SeesAMillimetreNearAndFar) {
  for (const float distance : {0.F, 1600.F}) {
    EXPECT_TRUE(is_an_edit(hill(glm::vec3(distance)), [](Primitive& shape) { shape.positions[9].y += 0.001F; }));
  }
}

TEST(Surface, SeesUvsNormalsWindingAndLostTriangles) {
  EXPECT_TRUE(is_an_edit(hill(), [](Primitive& shape) { shape.uv_sets[0][9].x += 1.F / 4096; }));
  EXPECT_TRUE(is_an_edit(hill(), [](Primitive& shape) { shape.uv_sets.clear(); }));
  EXPECT_TRUE(is_an_edit(hill(), [](Primitive& shape) { shape.normals[9] *= -1; }));
  EXPECT_TRUE(is_an_edit(hill(), [](Primitive& shape) { std::swap(shape.indices[3], shape.indices[4]); }));
  EXPECT_TRUE(is_an_edit(hill(), [](Primitive& shape) { shape.indices.resize(shape.indices.size() - 3); }));
}

TEST(Surface, AllowsForOrderSplittingAndRounding) {
  std::mt19937 random(1);
  const auto noise = [&](float size) { return size * (static_cast<float>(random() % 3) - 1); };
  EXPECT_FALSE(is_an_edit(hill(), [&](Primitive& shape) {
    Primitive split{.uv_sets = {{}}};
    for (std::size_t first = shape.indices.size(); first > 0; first -= 3) {
      for (const std::size_t corner : {2, 1, 3}) {
        const std::uint32_t vertex = shape.indices[first - corner];
        split.indices.push_back(static_cast<std::uint32_t>(split.positions.size()));
        split.positions.push_back(shape.positions[vertex] + noise(3e-6F));
        split.normals.push_back(shape.normals[vertex] + noise(0.01F));
        split.uv_sets[0].push_back(shape.uv_sets[0][vertex] + noise(1e-6F));
      }
    }
    shape = split;
  }));
}

TEST(Surface, AllowsForWhatBlenderDropsOrSpoils) {
  EXPECT_FALSE(is_an_edit(hill(), [](Primitive& shape) { shape.normals.clear(); }));
  EXPECT_FALSE(is_an_edit(hill(), [](Primitive& shape) {
    const std::vector<std::uint32_t> old = shape.indices;
    shape.indices.append_range(std::array{old[0], old[1], old[2], old[5], old[4], old[3], 9U, 9U, 10U});
    shape.normals[9] = {1, 0, 0};
  }));
}

TEST(Surface, AppliesNodesAndTextureScales) {
  const Trs mirror{.translation = {1, 2, 3}, .scale = {-2, 1, 1}};
  EXPECT_TRUE(same_surface(scene_showing(hill(), mirror), scene_showing(build::transformed(hill(), mirror))));
  EXPECT_FALSE(same_surface(scene_showing(hill(), mirror), scene_showing(hill())));
  Scene scaled = scene_showing(hill());
  scaled.meshes[0].primitives[0].material = scaled.add(Material{.base_texture = Texture{.uv_scale = {2, 3}}});
  EXPECT_TRUE(same_surface(scaled, scene_showing(build::tiled(hill(), {2, 3}))));
}

}  // namespace
}  // namespace ripkit::test
