#include "ubisoft/scene/skeleton.hpp"

#include <glm/ext/matrix_relational.hpp>
#include <glm/matrix.hpp>
#include <ranges>

#include "model/geometry.hpp"

namespace ripkit::ubisoft {
namespace {

std::vector<Index> parents_first(const std::vector<Bone>& bones) {
  std::vector<Index> order;
  std::vector<bool> placed(bones.size());
  for (Index i = 0; i < bones.size(); ++i) {
    const std::size_t start = order.size();
    for (std::optional<Index> bone = i; bone && !placed[*bone]; bone = bones[*bone].parent) {
      if (order.size() == bones.size()) {
        fail(Code::malformed, "bone '{}' is its own ancestor", bones[*bone].name);
      }
      order.push_back(*bone);
    }
    const std::span<Index> chain = std::span(order).subspan(start);
    std::ranges::reverse(chain);
    for (const Index bone : chain) {
      placed[bone] = true;
    }
  }
  return order;
}

bool is_invertible(const glm::mat4& matrix) { return std::abs(glm::determinant(glm::mat3(matrix))) > 1e-12F; }

/// The transform that skinning in the rest pose applies to the vertices. Nothing if it differs between bones.
std::optional<glm::mat4> rest_shift(const std::vector<Bone>& bones, const std::vector<glm::mat4>& worlds) {
  std::vector<glm::mat4> shifts;
  for (const auto& [bone, world] : std::views::zip(bones, worlds)) {
    if (bone.inverse_bind) {
      shifts.push_back(world * *bone.inverse_bind);
    }
  }
  const auto all_near = [&](const glm::mat4& one) {
    return std::ranges::all_of(shifts,
                               [&](const glm::mat4& shift) { return glm::all(glm::equal(shift, one, 0.002F)); });
  };
  if (all_near(glm::mat4(1))) {
    return glm::mat4(1);
  }
  return all_near(shifts.front()) && is_invertible(shifts.front()) ? std::optional(shifts.front()) : std::nullopt;
}

struct Binding {
  std::vector<glm::mat4> inverse_binds;
  /// Goes on a node above the skeleton.
  glm::mat4 above{1};
};

/// Makes the skeleton at rest leave the vertices where they are, so that every viewer and OBJ show the same.
Binding bind(const std::vector<Bone>& bones, BindShift moved, std::vector<Piece>& pieces, Diagnostics& diagnostics) {
  const std::vector<glm::mat4> worlds = world_matrices(bones);
  const std::optional<glm::mat4> shift = rest_shift(bones, worlds);
  Binding binding;
  glm::mat4 after_stored(1);
  if (!shift) {
    diagnostics.warn(Code::repaired, "the bind matrices do not match the skeleton, so its rest pose is used instead");
  } else if (moved == BindShift::skeleton) {
    binding.above = glm::inverse(*shift);
  } else if (*shift != glm::mat4(1)) {
    after_stored = glm::inverse(*shift);
    for (Piece& piece : pieces) {
      if (piece.is_skinned()) {
        transform(piece.primitive, *shift);
      }
    }
  }
  for (const auto& [bone, at_rest] : std::views::zip(bones, worlds)) {
    const std::optional<glm::mat4>& stored = bone.inverse_bind;
    const glm::mat4 world = binding.above * at_rest;
    binding.inverse_binds.push_back(shift && stored        ? *stored * after_stored
                                    : is_invertible(world) ? glm::inverse(world)
                                                           : glm::mat4(1));
  }
  return binding;
}

}  // namespace

std::vector<glm::mat4> world_matrices(const std::vector<Bone>& bones) {
  std::vector<glm::mat4> worlds(bones.size());
  for (const Index i : parents_first(bones)) {
    const glm::mat4 local = matrix_of(bones[i].transform);
    worlds[i] = bones[i].parent ? worlds[*bones[i].parent] * local : local;
  }
  return worlds;
}

std::vector<Index> add_skeleton(const std::vector<Bone>& bones, BindShift moved, std::vector<Piece>& pieces,
                                Scene& scene, Diagnostics& diagnostics) {
  const bool skinned = std::ranges::any_of(pieces, &Piece::is_skinned);
  Binding binding = skinned ? bind(bones, moved, pieces, diagnostics) : Binding{};
  const auto roots = std::ranges::count_if(bones, [](const Bone& bone) { return !bone.parent; });
  std::optional<Index> top;
  if (roots > 1 || binding.above != glm::mat4(1)) {
    top = scene.add(Node{.name = "skeleton", .transform = binding.above});
  }
  std::vector<Index> nodes(bones.size());
  scene.nodes.reserve(nodes.size() + pieces.size() + 1);
  for (const Index i : parents_first(bones)) {
    const Bone& bone = bones[i];
    nodes[i] = scene.add(Node{bone.name, bone.parent ? nodes[*bone.parent] : top, bone.transform});
  }
  if (skinned) {
    scene.add(Skin{"skeleton", nodes, std::move(binding.inverse_binds)});
  }
  return nodes;
}

}  // namespace ripkit::ubisoft
