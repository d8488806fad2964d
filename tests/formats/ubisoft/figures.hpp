#pragma once

#include "builders/shapes.hpp"
#include "builders/ubisoft/files.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {

using namespace build::ubisoft;

/// One step of a stored position is 0.00012.
inline constexpr float step = 0.0002F;

// Figures are built in the games' frame, so what is parsed has their x and z negated.

/// One metre square, facing +Z. Its first vertex is the top left one, at (0, 1, 0).
inline Primitive square() { return build::quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0}); }

inline Figure figure_of(Primitive shape) { return {{{{"part", std::move(shape)}}}}; }

/// An arm along +X, whose elbow is turned a quarter about Z.
inline Figure arm_of(Primitive shape) {
  const float half = std::sqrt(0.5F);
  return {{{{"part", std::move(shape)}}},
          {{"root"}, {"elbow", 0, {{1, 0, 0}, {half, 0, 0, half}}}, {"wrist", 1, {{0.5F, 0, 0}}}}};
}

inline std::size_t offset_of(const Buffer& file, std::string_view text) { return chars_of(file).find(text); }

template <typename T>
Buffer patched(const Buffer& file, std::size_t offset, T value) {
  return Writer().bytes(file).patch(offset, value).data();
}

/// The weight of each bone on a vertex, by name, from 0 to 255.
inline std::map<std::string, long> weights_of(const Scene& scene, const Primitive& primitive, Index vertex) {
  std::map<std::string, long> weights;
  for (const std::vector<Influences>& set : primitive.influence_sets) {
    for (int i = 0; i < 4 && set[vertex].weights[i] > 0; ++i) {
      weights[scene.nodes[scene.skins.at(0).joints[set[vertex].joints[i]]].name] =
          std::lround(set[vertex].weights[i] * 255);
    }
  }
  return weights;
}

/// A skeleton at rest must leave its vertices where they are.
inline void expect_bind_pose(const Scene& scene) {
  const std::vector<glm::mat4> worlds = world_matrices(scene);
  const Skin& skin = scene.skins.at(0);
  for (Index i = 0; i < skin.joints.size(); ++i) {
    EXPECT_TRUE(is_near(glm::vec3(worlds[skin.joints[i]] * skin.inverse_binds[i] * glm::vec4(1, 2, 3, 1)), {1, 2, 3}));
  }
}

}  // namespace ripkit::test
