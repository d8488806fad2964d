#include "model/pose.hpp"

#include <algorithm>
#include <glm/ext/matrix_relational.hpp>
#include <ranges>

#include "base/text.hpp"
#include "model/geometry.hpp"

namespace ripkit {

std::size_t Animation::frame_count() const {
  std::size_t count = 0;
  for (const Channel& channel : channels) {
    count = std::max({count, channel.translations.size(), channel.rotations.size()});
  }
  return count;
}

void set_pose(Scene& scene, const Animation& animation, std::size_t frame) {
  const auto take = [frame](const auto& keys, auto& value) {
    if (!keys.empty()) {
      value = keys[std::min(frame, keys.size() - 1)];
    }
  };
  for (const Channel& channel : animation.channels) {
    Trs& trs = std::get<Trs>(scene.nodes.at(channel.node).transform);
    take(channel.translations, trs.translation);
    take(channel.rotations, trs.rotation);
  }
}

const Animation* find_animation(const Scene& scene, std::string_view name) {
  std::vector<const Animation*> with_word;
  for (const Animation& animation : scene.animations) {
    if (equal_ignoring_case(animation.name, name)) {
      return &animation;
    }
    if (std::ranges::any_of(split(animation.name, "_."),
                            [&](std::string_view word) { return equal_ignoring_case(word, name); })) {
      with_word.push_back(&animation);
    }
  }
  return with_word.size() == 1 ? with_word.front() : nullptr;
}

std::vector<glm::mat4> joint_matrices(const Skin& skin, std::span<const glm::mat4> worlds) {
  // A bind matrix that was stored in the file, or inverted in floats, is only this exact.
  constexpr float rounding = 1e-4F;
  std::vector<glm::mat4> matrices;
  bool moved = false;
  for (const auto& [joint, inverse_bind] : std::views::zip(skin.joints, skin.inverse_binds)) {
    matrices.push_back(worlds[joint] * inverse_bind);
    moved |= glm::any(glm::notEqual(matrices.back(), glm::mat4(1), rounding));
  }
  return moved ? matrices : std::vector<glm::mat4>();
}

Primitive skinned(const Primitive& primitive, std::span<const glm::mat4> joints) {
  Primitive posed = primitive;
  for (std::size_t vertex = 0; vertex < posed.positions.size(); ++vertex) {
    glm::mat4 blend(0);
    for (const std::vector<Influences>& set : primitive.influence_sets) {
      for (int i = 0; i < 4 && set[vertex].weights[i] > 0; ++i) {
        blend += set[vertex].weights[i] * joints[set[vertex].joints[i]];
      }
    }
    posed.positions[vertex] = blend * glm::vec4(posed.positions[vertex], 1);
    if (!posed.normals.empty()) {
      posed.normals[vertex] = unit_or(normal_matrix(blend) * posed.normals[vertex], posed.normals[vertex]);
    }
  }
  return posed;
}

}  // namespace ripkit
