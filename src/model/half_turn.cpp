#include "model/half_turn.hpp"

#include <algorithm>

namespace ripkit {
namespace {

void turn_vertices(Primitive& primitive) {
  for (glm::vec3& position : primitive.positions) {
    position = half_turned(position);
  }
  for (glm::vec3& normal : primitive.normals) {
    normal = half_turned(normal);
  }
  for (glm::vec4& tangent : primitive.tangents) {
    tangent = {half_turned(tangent), tangent.w};
  }
}

// A transform M becomes H M H, where H is the half turn and its own inverse.

void turn_frame(glm::quat& rotation) { rotation = {rotation.w, half_turned({rotation.x, rotation.y, rotation.z})}; }

void turn_frame(Trs& trs) {
  trs.translation = half_turned(trs.translation);
  turn_frame(trs.rotation);
}

void turn_frame(glm::mat4& matrix) {
  for (int column = 0; column < 4; ++column) {
    const glm::vec4 turned(half_turned(matrix[column]), matrix[column].w);
    matrix[column] = column == 0 || column == 2 ? 0.F - turned : turned;
  }
}

}  // namespace

void turn_around(Scene& scene) {
  for (Mesh& mesh : scene.meshes) {
    for (Primitive& primitive : mesh.primitives) {
      turn_vertices(primitive);
    }
  }
  for (Node& node : scene.nodes) {
    std::visit([](auto& transform) { turn_frame(transform); }, node.transform);
  }
  for (Skin& skin : scene.skins) {
    for (glm::mat4& inverse_bind : skin.inverse_binds) {
      turn_frame(inverse_bind);
    }
  }
  for (Animation& animation : scene.animations) {
    for (Channel& channel : animation.channels) {
      std::ranges::transform(channel.translations, channel.translations.begin(), half_turned);
      std::ranges::for_each(channel.rotations, [](glm::quat& key) { turn_frame(key); });
    }
  }
}

}  // namespace ripkit
