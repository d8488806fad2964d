#include "model/validate.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "model/geometry.hpp"
#include "model/primitives.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

void require(bool holds, std::string_view fault) {
  if (!holds) {
    fail(Code::malformed, "{}", fault);
  }
}

bool refers_into(std::optional<Index> index, const auto& list) { return !index || *index < list.size(); }

bool all_finite(const auto& vectors) {
  return std::ranges::all_of(vectors, [](const auto& vector) { return is_finite(vector); });
}

/// False for NaN too.
bool within_reach(glm::vec3 point) {
  return std::abs(point.x) <= limits::coordinate && std::abs(point.y) <= limits::coordinate &&
         std::abs(point.z) <= limits::coordinate;
}

bool within_reach(const glm::mat4& matrix) {
  return within_reach(glm::vec3(matrix[0])) && within_reach(glm::vec3(matrix[1])) &&
         within_reach(glm::vec3(matrix[2])) && within_reach(glm::vec3(matrix[3]));
}

bool is_rotation(glm::quat turn) { return std::abs(glm::length(glm::vec4(turn.x, turn.y, turn.z, turn.w)) - 1) < 0.1F; }

void validate(const Material& material, const Scene& scene) {
  require(is_finite(material.base_color) && is_finite(material.emissive) &&
              is_finite(glm::vec3(material.metallic, material.roughness, material.alpha_cutoff)),
          "a factor is not a number");
  for (const std::optional<Texture>* slot : texture_slots(material)) {
    require(!*slot || (*slot)->image < scene.images.size(), "a texture's image does not exist");
    require(!*slot || is_finite((*slot)->uv_scale), "a texture's scale is not a number");
  }
}

void validate_attributes(const Primitive& primitive) {
  const auto fits = [&](const auto& values) { return values.size() == primitive.positions.size(); };
  const auto fits_if_there = [&](const auto& values) { return values.empty() || fits(values); };
  require(fits_if_there(primitive.normals) && fits_if_there(primitive.tangents) && fits_if_there(primitive.colors) &&
              std::ranges::all_of(primitive.uv_sets, fits) && std::ranges::all_of(primitive.influence_sets, fits) &&
              std::ranges::all_of(primitive.custom, fits, &CustomAttribute::values),
          "its vertex arrays differ in length");
  if (!std::ranges::all_of(primitive.positions, [](glm::vec3 point) { return within_reach(point); })) {
    fail(Code::malformed, "a position is not a number, or past the limit of {:g} m", limits::coordinate);
  }
  require(all_finite(primitive.colors), "a vertex colour is not a number");
  for (const auto& uvs : primitive.uv_sets) {
    require(all_finite(uvs), "a UV is not a number");
  }
  for (const CustomAttribute& attribute : primitive.custom) {
    require(attribute.name.starts_with('_'), "a custom attribute's name lacks its underscore");
    require(all_finite(attribute.values), "a custom attribute is not a number");
  }
}

void validate(const Primitive& primitive, const Scene& scene) {
  validate_attributes(primitive);
  const std::size_t count = primitive.indices.size();
  require(primitive.topology != Topology::triangles || count % 3 == 0, "its indices do not make whole triangles");
  require(primitive.topology != Topology::lines || count % 2 == 0, "its indices do not make whole lines");
  require(count == 0 || std::ranges::max(primitive.indices) < primitive.positions.size(),
          "an index is past the last vertex");
  require(refers_into(primitive.material, scene.materials), "its material does not exist");
  const std::vector<Index>& variants = primitive.variant_materials;
  require(variants.empty() || (variants.size() == scene.material_variants.size() &&
                               std::ranges::max(variants) < scene.materials.size()),
          "its material variants do not match the scene's");
}

void validate(const Skin& skin, const std::vector<Index>& roots) {
  require(!skin.joints.empty() && skin.joints.size() == skin.inverse_binds.size(), "each joint needs a bind matrix");
  require(std::set(std::from_range, skin.joints).size() == skin.joints.size(), "a joint is listed twice");
  for (const Index joint : skin.joints) {
    require(joint < roots.size(), "a joint's node does not exist");
    require(roots[joint] == roots[skin.joints.front()], "its joints have no common root");
  }
  for (const glm::mat4& matrix : skin.inverse_binds) {
    require(within_reach(matrix), "a bind matrix is not a number");
  }
}

void validate_binding(const Primitive& primitive, std::size_t joint_count) {
  require(primitive.indices.empty() || !primitive.influence_sets.empty(), "it has a skin, but its mesh has no weights");
  for (std::size_t vertex = 0; vertex < primitive.positions.size() && !primitive.indices.empty(); ++vertex) {
    float total = 0;
    for (const std::vector<Influences>& set : primitive.influence_sets) {
      for (int i = 0; i < 4; ++i) {
        const float weight = set[vertex].weights[i];
        require(weight >= 0 && weight <= 1e6F, "a weight is negative or not a number");
        require(weight == 0 || set[vertex].joints[i] < joint_count, "a vertex is bound to a joint that the skin lacks");
        total += weight;
      }
    }
    require(total > 1e-6F, "a vertex has no weight");
  }
}

void validate(const Node& node, const Scene& scene) {
  require(refers_into(node.mesh, scene.meshes), "its mesh does not exist");
  require(refers_into(node.skin, scene.skins), "its skin does not exist");
  if (const Trs* trs = std::get_if<Trs>(&node.transform)) {
    require(is_rotation(trs->rotation), "its rotation is not a unit quaternion");
  }
  if (const auto& camera = node.camera) {
    require(camera->vertical_fov > 0 && camera->vertical_fov < 3.14F && camera->aspect > 0 && camera->near_plane > 0 &&
                is_finite(glm::vec2(camera->aspect, camera->near_plane)),
            "its camera's lens is impossible");
  }
}

void validate(const Animation& animation, const Scene& scene) {
  require(animation.frames_per_second >= 1e-3F && animation.frames_per_second <= 1e3F, "its frame rate is impossible");
  // Past this many, a float could not tell the time of one frame from that of the next.
  constexpr std::size_t most_frames = 1U << 20U;
  const std::size_t frames = animation.frame_count();
  check_limit(frames, most_frames, "frames");
  std::set<Index> nodes;
  for (const Channel& channel : animation.channels) {
    require(channel.node < scene.nodes.size(), "a channel's node does not exist");
    require(nodes.insert(channel.node).second, "a node has two channels");
    require(std::holds_alternative<Trs>(scene.nodes[channel.node].transform), "it moves a node that has a matrix");
    for (const std::size_t keys : {channel.translations.size(), channel.rotations.size()}) {
      require(keys <= 1 || keys == frames, "a channel does not have one key for each frame");
    }
    require(std::ranges::all_of(channel.translations, [](glm::vec3 key) { return within_reach(key); }),
            "a translation is not a number, or out of reach");
    require(std::ranges::all_of(channel.rotations, is_rotation), "a rotation is not a unit quaternion");
  }
}

void validate_size(const Scene& scene) {
  check_limit(scene.nodes.size(), limits::nodes, "nodes");
  std::uint64_t primitives = 0;
  for (const Mesh& mesh : scene.meshes) {
    primitives += mesh.primitives.size();
  }
  check_limit(primitives, limits::primitives, "primitives");
  std::uint64_t draws = 0;
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
  for (const Node& node : scene.nodes) {
    if (node.mesh && *node.mesh < scene.meshes.size()) {
      for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) {
        vertices += primitive.positions.size();
        indices += primitive.indices.size();
        check_limit(++draws, limits::nodes, "instances");
      }
    }
  }
  std::uint64_t keys = 0;
  for (const Animation& animation : scene.animations) {
    for (const Channel& channel : animation.channels) {
      keys += channel.translations.size() + channel.rotations.size();
    }
  }
  check_limit(keys, limits::animation_keys, "animation keys");
  check_limit(vertices, limits::drawn_vertices, "vertices in all instances");
  check_limit(indices, limits::drawn_indices, "indices in all instances");
}

/// Names the item only once there is a fault to report.
void check_named(const auto& item, std::string_view kind, const auto& check) {
  try {
    check();
  } catch (const Error& error) {
    fail(error.code(), "{} '{}': {}", kind, item.name, error.what());
  }
}

template <typename Item, typename Check>
void check_each(const std::vector<Item>& items, std::string_view kind, const Check& check) {
  for (Index i = 0; i < items.size(); ++i) {
    check_named(items[i], kind, [&] { check(items[i], i); });
  }
}

void validate_bindings(const Scene& scene) {
  std::vector<std::pair<const Node*, const Primitive*>> bound;
  for (const Node& node : scene.nodes) {
    if (node.skin && node.mesh) {
      for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) {
        bound.emplace_back(&node, &primitive);
      }
    }
  }
  parallel_in_batches(
      bound.size(), vertices_worth_a_thread, [&](Index i) { return bound[i].second->positions.size(); },
      [&](Index i) {
        const Node& node = *bound[i].first;
        check_named(node, "node", [&] { validate_binding(*bound[i].second, scene.skins[*node.skin].joints.size()); });
      });
}

}  // namespace

void validate(const Scene& scene) {
  validate_size(scene);
  check_each(scene.materials, "material", [&](const Material& material, Index) { validate(material, scene); });
  for_each_primitive(scene, [&](const Primitive& primitive, Index mesh) {
    check_named(scene.meshes[mesh], "mesh", [&] { validate(primitive, scene); });
  });
  std::vector<Index> roots;
  check_each(scene.nodes, "node", [&](const Node& node, Index i) {
    require(!node.parent || *node.parent < i, "it comes before its parent");
    roots.push_back(node.parent ? roots[*node.parent] : i);
    validate(node, scene);
  });
  validate_bindings(scene);
  const std::vector<glm::mat4> worlds = world_matrices(scene);
  check_each(scene.nodes, "node", [&](const Node& node, Index i) {
    if (!within_reach(worlds[i]) || !within_reach(local_matrix(node))) {
      fail(Code::malformed, "its transform is not a number, or past the limit of {:g} m", limits::coordinate);
    }
  });
  check_each(scene.skins, "skin", [&](const Skin& skin, Index) { validate(skin, roots); });
  check_each(scene.animations, "animation", [&](const Animation& animation, Index) { validate(animation, scene); });
}

}  // namespace ripkit
