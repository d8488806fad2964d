#include "model/merge.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "model/finish.hpp"
#include "model/geometry.hpp"
#include "model/nodes.hpp"
#include "model/pixels.hpp"
#include "model/pose.hpp"
#include "model/validate.hpp"
#include "ripkit/load.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const glm::quat left_turn = glm::angleAxis(std::numbers::pi_v<float> / 2, glm::vec3(0, 0, 1));

Primitive corner_at(glm::vec3 corner) { return {.indices = {0, 1, 2}, .positions = {corner, {0, 0, 0}, {0, 0, 1}}}; }

/// A root that is named after the model, a "jaw" at y = `jaw` and a "knee" at y = -1, in their bind pose. Its triangle
/// has a corner at (1, 2, 0), and hangs on the joint `bound_to`: 1 for the jaw and 2 for the knee.
Scene body_part(const std::string& name, float jaw, std::uint16_t bound_to) {
  Scene scene{.name = name};
  scene.meshes = {Mesh{name, {corner_at({1, 2, 0})}}};
  scene.meshes[0].primitives[0].influence_sets.emplace_back(3, Influences{{bound_to, 0, 0, 0}, {1, 0, 0, 0}});
  scene.nodes = {{.name = name + "_root"},
                 {.name = "jaw", .parent = 0, .transform = Trs{.translation = {0, jaw, 0}}},
                 {.name = "knee", .parent = 0, .transform = Trs{.translation = {0, -1, 0}}},
                 {.name = name + "_mesh", .mesh = 0, .skin = 0}};
  const auto lift = [](float y) { return glm::translate(glm::mat4(1), {0, y, 0}); };
  scene.skins = {Skin{"skeleton", {0, 1, 2}, {glm::mat4(1), lift(-jaw), lift(1)}}};
  return scene;
}

Animation jaw_drop() { return {"drop", 1, {Channel{.node = 1, .rotations = {glm::quat(1, 0, 0, 0), left_turn}}}}; }

/// One triangle with a material for each of `greys`, whose one-pixel texture has that value.
Scene painted_box(const std::string& name, const std::vector<std::uint8_t>& greys) {
  Scene scene{.name = name};
  for (const std::uint8_t grey : greys) {
    Pixels pixels(1, 1, Pixels::Layout::grey);
    pixels.bytes()[0] = grey;
    scene.add(Material{.name = "paint", .base_texture = Texture{scene.add(image_of(name, pixels))}});
  }
  scene.meshes = {Mesh{name, {corner_at({1, 0, 0})}}};
  scene.meshes[0].primitives[0].material = 0;
  scene.nodes = {{.name = "lid", .mesh = 0}};
  return scene;
}

std::vector<std::string> names_in(const auto& items) {
  std::vector<std::string> names;
  for (const auto& item : items) {
    names.push_back(item.name);
  }
  return names;
}

glm::vec3 corner_of(const Scene& scene, Index draw) {
  const Draw drawn = draws_of(scene).at(draw);
  return drawn.world * glm::vec4(drawn.primitive->positions[0], 1);
}

class Merge : public testing::Test {
 protected:
  Scene merged(std::vector<Scene> scenes) {
    std::ranges::for_each(scenes, [](Scene& scene) { finish(scene); });
    return merge_scenes(std::move(scenes), "all", diagnostics_);
  }

  Diagnostics diagnostics_;
};

TEST_F(Merge, PutsEachModelUnderANodeWithItsNameAndExtras) {
  Scene crate = painted_box("crate", {1});
  crate.extras = {{"title", "Crate"}};
  const Scene all = merged({crate, painted_box("crate", {2})});
  EXPECT_THAT(names_in(all.nodes), ElementsAre("crate", "lid", "crate~2", "lid"));
  EXPECT_EQ(to_json(all.nodes[0].extras), R"({"title":"Crate"})");
  EXPECT_EQ(all.nodes[3].parent, 2);
  EXPECT_EQ(all.nodes[3].mesh, 1);
  EXPECT_EQ(all.meshes[1].primitives[0].material, 1);
  EXPECT_EQ(all.materials[1].base_texture->image, 1);
}

TEST_F(Merge, SharesEqualTexturesAndMaterials) {
  Scene glossy = painted_box("c", {7});
  glossy.materials[0].roughness = 0.5F;
  const Scene all = merged({painted_box("a", {7}), painted_box("b", {7}), glossy});
  EXPECT_THAT(names_in(all.images), ElementsAre("a"));
  EXPECT_EQ(all.materials.size(), 2);
  EXPECT_EQ(all.meshes[1].primitives[0].material, 0);
  EXPECT_EQ(all.meshes[2].primitives[0].material, 1);
}

TEST_F(Merge, UnitesVariantsByName) {
  Scene a = painted_box("a", {1, 2});
  Scene b = painted_box("b", {3, 4, 5});
  a.material_variants = {"red", "blue"};
  a.meshes[0].primitives[0].variant_materials = {0, 1};
  b.material_variants = {"green", "red"};
  b.meshes[0].primitives[0].variant_materials = {1, 2};
  const Scene all = merged({a, b});
  EXPECT_THAT(all.material_variants, ElementsAre("red", "blue", "green"));
  EXPECT_THAT(all.meshes[0].primitives[0].variant_materials, ElementsAre(0, 1, 0));
  EXPECT_THAT(all.meshes[1].primitives[0].variant_materials, ElementsAre(4, 2, 3));
}

TEST_F(Merge, ABoneRestsWhereThePartThatUsesItHasIt) {
  Scene all = merged({body_part("boots", 5, 2), body_part("head", 1, 1)});
  EXPECT_THAT(names_in(all.nodes),
              ElementsAre("boots", "boots_root", "jaw", "knee", "boots_mesh", "head", "head_mesh"));
  EXPECT_EQ(all.skins.size(), 1);
  EXPECT_TRUE(is_near(corner_of(all, 1), {1, 2, 0}));
  // About (0, 1), the offset (1, 1) becomes (-1, 1).
  std::get<Trs>(all.nodes[2].transform).rotation = left_turn;
  EXPECT_TRUE(is_near(corner_of(all, 0), {1, 2, 0}));
  EXPECT_TRUE(is_near(corner_of(all, 1), {-1, 2, 0}));
  EXPECT_THAT(diagnostics_.messages(), IsEmpty());
}

TEST_F(Merge, PartsThatDisagreeOnABoneKeepTheirPlace) {
  Scene beard = body_part("beard", 1.5F, 1);
  beard.add(Node{.name = "bead", .parent = 1, .transform = Trs{.translation = {3, 0, 0}}, .mesh = 1});
  beard.add(Mesh{"bead", {corner_at({1, 0, 0})}});
  const Scene all = merged({body_part("head", 1, 1), beard});
  EXPECT_EQ(all.skins.size(), 1);
  EXPECT_TRUE(is_near(corner_of(all, 1), {1, 2, 0}));
  EXPECT_TRUE(is_near(corner_of(all, 2), {4, 1.5F, 0}));
  EXPECT_EQ(all.nodes.back().parent, 2);
  EXPECT_THAT(diagnostics_.messages().at(0).text, HasSubstr("beard keeps its shape, but in the shared skeleton it has "
                                                            "1 bone up to 0.5 m from its own"));
}

TEST_F(Merge, HeedsEachPartsOwnJointOrderAndBindMatrices) {
  // Its joint 2 is the jaw, whose bind matrix lifts the mesh by 10.
  Scene hat = body_part("hat", 1, 2);
  hat.skins[0].joints = {0, 2, 1};
  hat.skins[0].inverse_binds[2] = glm::translate(glm::mat4(1), {0, 9, 0});
  Scene all = merged({body_part("head", 1, 1), hat});
  EXPECT_TRUE(is_near(corner_of(all, 1), {1, 12, 0}));
  std::get<Trs>(all.nodes[2].transform).rotation = left_turn;
  EXPECT_TRUE(is_near(corner_of(all, 1), {-11, 2, 0}));
}

TEST_F(Merge, SkeletonsWithOtherBonesStayApart) {
  Scene renamed = body_part("bird", 1, 1);
  renamed.nodes[1].name = "beak";
  Scene rehung = body_part("fish", 1, 1);
  rehung.nodes[2].parent = 1;
  const Scene all = merged({body_part("head", 1, 1), renamed, rehung});
  EXPECT_EQ(all.skins.size(), 3);
  EXPECT_THAT(all.skins[2].joints, ElementsAre(11, 12, 13));
}

TEST_F(Merge, AnAnimationMovesAllThatShareItsRestPose) {
  Scene head = body_part("head", 1, 1);
  Scene beard = body_part("beard", 1, 1);
  Scene giant = body_part("giant", 2, 1);
  head.animations = beard.animations = giant.animations = {jaw_drop()};
  Scene all = merged({body_part("hat", 1, 1), head, beard, giant});
  EXPECT_EQ(all.skins.size(), 2);
  ASSERT_THAT(names_in(all.animations), ElementsAre("drop", "drop~2"));
  set_pose(all, all.animations[0], 1);
  EXPECT_TRUE(is_near(corner_of(all, 0), {-1, 2, 0}));
  EXPECT_TRUE(is_near(corner_of(all, 2), {-1, 2, 0}));
  EXPECT_TRUE(is_near(corner_of(all, 3), {1, 2, 0}));
  set_pose(all, all.animations[1], 1);
  EXPECT_TRUE(is_near(corner_of(all, 3), {0, 3, 0}));
  EXPECT_THAT(diagnostics_.messages().at(0).text, HasSubstr("giant keeps its own skeleton"));
}

bool select_by_name(Scene& scene, std::string_view wanted) {
  finish(scene);
  const bool found = select_nodes(scene, [&](const std::string& name) { return name == wanted; });
  validate(scene);
  return found;
}

TEST(SelectNodes, KeepsChildrenInTheirPlaceAndDropsTheRest) {
  Scene car = painted_box("car", {1, 2});
  car.material_variants = {"red"};
  car.meshes[0].primitives[0].variant_materials = {0};
  car.nodes[0].transform = Trs{.translation = {0, 5, 0}, .rotation = left_turn};
  car.add(Node{.name = "door", .parent = 0, .mesh = 0});
  const Index wheel = car.add(Node{.name = "wheel", .parent = 0, .transform = Trs{.translation = {2, 0, 0}}});
  car.add(Node{.name = "tyre", .parent = wheel, .mesh = car.add(Mesh{"tyre", {corner_at({1, 0, 0})}})});
  car.meshes[1].primitives[0].material = 1;
  car.animations = {jaw_drop()};
  EXPECT_FALSE(select_by_name(car, "wing"));
  EXPECT_EQ(car.nodes.size(), 4);
  ASSERT_TRUE(select_by_name(car, "wheel"));
  EXPECT_THAT(names_in(car.nodes), ElementsAre("lid", "wheel", "tyre"));
  EXPECT_THAT(names_in(car.meshes), ElementsAre("tyre"));
  EXPECT_TRUE(is_near(corner_of(car, 0), {0, 8, 0}));
  EXPECT_EQ(car.images.size(), 1);
  EXPECT_THAT(car.material_variants, IsEmpty());
  EXPECT_THAT(car.animations, IsEmpty());
}

TEST(SelectNodes, ASkinnedMeshBringsItsJointsAndAnimations) {
  Scene head = body_part("head", 1, 1);
  head.animations = {jaw_drop()};
  Diagnostics diagnostics;
  Scene all = merge_scenes({painted_box("crate", {1}), head}, "all", diagnostics);
  Scene bone = all;
  ASSERT_TRUE(select_by_name(all, "head_mesh"));
  EXPECT_THAT(names_in(all.nodes), ElementsAre("head", "head_root", "jaw", "knee", "head_mesh"));
  set_pose(all, all.animations.at(0), 1);
  EXPECT_TRUE(is_near(corner_of(all, 0), {-1, 2, 0}));
  ASSERT_TRUE(select_by_name(bone, "knee"));
  EXPECT_THAT(names_in(bone.nodes), ElementsAre("head", "head_root", "knee"));
  EXPECT_THAT(bone.skins, IsEmpty());
}

TEST(SelectNodes, LoadHeedsNodesAndOnly) {
  const std::filesystem::path car = RIPKIT_SOURCE_DIR "/samples/vdrift/cars/Comet/Comet.car";
  Diagnostics diagnostics;
  EXPECT_EQ(load(car, {.nodes = {"GLASS"}}, diagnostics).at(0).asset.scene->meshes.size(), 1);
  EXPECT_THAT(load(car, {.only = AssetKind::images}, diagnostics), IsEmpty());
  EXPECT_FALSE(std::ranges::contains(diagnostics.messages(), Level::warning, &Message::level));
  EXPECT_THAT(load(car, {.nodes = {"wing"}}, diagnostics), IsEmpty());
  EXPECT_THAT(diagnostics.messages().back().text, HasSubstr("no model has a node that matches --node wing"));
}

}  // namespace
}  // namespace ripkit::test
