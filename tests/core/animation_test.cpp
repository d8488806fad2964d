#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>
#include <numbers>

#include "base/reader.hpp"
#include "fuzz/exercise.hpp"
#include "model/finish.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"
#include "model/pose.hpp"
#include "ripkit/export.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

const glm::quat no_turn(1, 0, 0, 0);
const glm::quat quarter_about_z = glm::angleAxis(std::numbers::pi_v<float> / 2, glm::vec3(0, 0, 1));

/// An arm along +X with its elbow at 1. In the second frame of "wave_1A0" the forearm points up.
Scene arm() {
  const auto bound_to = [](std::uint16_t joint) { return Influences{{joint, 0, 0, 0}, {1, 0, 0, 0}}; };
  Scene scene;
  scene.meshes = {{"arm",
                   {{.indices = {0, 1, 2},
                     .positions = {{0, 0, 0}, {3, 0, 0}, {0, 0, 1}},
                     .normals = {3, {0, 1, 0}},
                     .influence_sets = {{bound_to(0), bound_to(1), bound_to(0)}}}}}};
  scene.nodes = {{.name = "shoulder"},
                 {.name = "elbow", .parent = 0, .transform = Trs{.translation = {1, 0, 0}}},
                 {.name = "arm", .mesh = 0, .skin = 0}};
  scene.skins = {{"skin", {0, 1}, {glm::mat4(1), glm::translate(glm::mat4(1), {-1, 0, 0})}}};
  scene.animations = {
      {"wave_1A0",
       20,
       {{.node = 0, .translations = {{0, 0, 5}}}, {.node = 1, .rotations = {no_turn, quarter_about_z, no_turn}}}}};
  return scene;
}

glm::vec3 fingertip(const Scene& scene) { return draws_of(scene).at(0).primitive->positions.at(1); }

TEST(Pose, MovesWhatIsDrawnAndLeavesTheMesh) {
  Scene scene = arm();
  finish(scene, 2);
  EXPECT_TRUE(is_near(fingertip(scene), {6, 0, 0}));
  set_pose(scene, scene.animations[0], 1);
  EXPECT_TRUE(is_near(fingertip(scene), {2, 4, 10}));
  EXPECT_TRUE(is_near(draws_of(scene).at(0).primitive->normals.at(1), {-1, 0, 0}));
  EXPECT_TRUE(is_near(scene.meshes[0].primitives[0].positions[1], {6, 0, 0}));
  ImageEncoder encoder;
  Diagnostics diagnostics;
  const Buffer obj = export_scene(scene, Target::obj, "a", encoder, diagnostics).back().joined();
  EXPECT_THAT(std::string(chars_of(obj)), HasSubstr("\nv 0 0 12\n"));
}

TEST(Pose, IsTurnedWithItsModel) {
  Scene scene = arm();
  turn_around(scene);
  finish(scene, 1);
  set_pose(scene, scene.animations[0], 1);
  EXPECT_TRUE(is_near(fingertip(scene), {-1, 2, -5}));
}

TEST(Pose, IsFoundByNameOrByAWordThatOnlyOneHas) {
  Scene scene = arm();
  scene.animations.push_back({"wave_2B0"});
  EXPECT_EQ(find_animation(scene, "WAVE_2b0"), &scene.animations[1]);
  EXPECT_EQ(find_animation(scene, "1a0"), scene.animations.data());
  EXPECT_EQ(find_animation(scene, "wave"), nullptr);
  EXPECT_EQ(find_animation(scene, "1A"), nullptr);
}

TEST(Animation, TakesTheShortWayBetweenKeys) {
  Scene scene = arm();
  scene.animations[0].channels[1].rotations[1] = -quarter_about_z * 1.01F;
  finish(scene, 1);
  EXPECT_NEAR(scene.animations[0].channels[1].rotations[1].w, std::sqrt(0.5F), 1e-6);
}

TEST(Animation, IsValidated) {
  const auto fault_of = [](const std::function<void(Animation&)>& spoil) {
    Scene scene = arm();
    spoil(scene.animations[0]);
    return error_of([&] { finish(scene, 1); });
  };
  EXPECT_THAT(fault_of([](Animation& wave) { wave.channels[0].node = 3; }), HasSubstr("does not exist"));
  EXPECT_THAT(fault_of([](Animation& wave) { wave.channels[0].node = 1; }), HasSubstr("two channels"));
  EXPECT_THAT(fault_of([](Animation& wave) { wave.channels[0].translations.resize(2); }),
              HasSubstr("one key for each frame"));
  EXPECT_THAT(fault_of([](Animation& wave) { wave.channels[0].translations[0].x = NAN; }), HasSubstr("not a number"));
  EXPECT_THAT(fault_of([](Animation& wave) { wave.channels[1].rotations[2] *= 0; }), HasSubstr("unit quaternion"));
  EXPECT_THAT(fault_of([](Animation& wave) { wave.frames_per_second = 0; }), HasSubstr("frame rate"));
}

TEST(Animation, BecomesChannelsWithAKeyForEachFrame) {
  Scene scene = arm();
  finish(scene, 1);
  fuzz::exercise(scene);
  ImageEncoder encoder;
  Diagnostics diagnostics;
  const std::vector<OutputFile> files = export_scene(scene, Target::gltf, "a", encoder, diagnostics);
  const Buffer buffer = files.front().joined();
  const nlohmann::json gltf = nlohmann::json::parse(files.back().joined());
  const nlohmann::json& wave = gltf["animations"][0];
  EXPECT_EQ(wave["name"], "wave_1A0");
  EXPECT_EQ(wave["channels"][1]["target"], (nlohmann::json{{"node", 1}, {"path", "rotation"}}));
  const auto numbers_of = [&](const char* array, std::size_t count) {
    const nlohmann::json& accessor = gltf["accessors"][wave["samplers"][1][array].get<int>()];
    const nlohmann::json& view = gltf["bufferViews"][accessor["bufferView"].get<int>()];
    return Reader(buffer).at(view.value("byteOffset", 0) + accessor.value("byteOffset", 0)).array<float>(count, "keys");
  };
  EXPECT_THAT(numbers_of("input", 3), ElementsAre(0, 0.05F, 0.1F));
  const auto root_half = testing::FloatNear(std::sqrt(0.5F), 1e-6F);
  EXPECT_THAT(numbers_of("output", 8), ElementsAre(0, 0, 0, 1, 0, 0, root_half, root_half));
}

}  // namespace
}  // namespace ripkit::test
