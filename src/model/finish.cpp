#include "model/finish.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "model/primitives.hpp"
#include "model/validate.hpp"

namespace ripkit {
namespace {

void drop_empty_meshes(Scene& scene) {
  for (Mesh& mesh : scene.meshes) {
    std::erase_if(mesh.primitives, [](const Primitive& primitive) { return primitive.indices.size() < 2; });
  }
  for (Node& node : scene.nodes) {
    if (!node.mesh || scene.meshes[*node.mesh].primitives.empty()) {
      node.mesh = node.skin = std::nullopt;
    }
  }
}

/// Empty if the matrix has shear or flattens an axis.
std::optional<Trs> decompose(const glm::mat4& matrix) {
  glm::mat3 axes(matrix);
  glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (std::min({scale.x, scale.y, scale.z}) < 1e-12F) {
    return std::nullopt;
  }
  scale.x *= mirrors(matrix) ? -1.F : 1.F;
  axes = {axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z};
  const float shear = std::max({std::abs(glm::dot(axes[0], axes[1])), std::abs(glm::dot(axes[1], axes[2])),
                                std::abs(glm::dot(axes[2], axes[0]))});
  return shear < 1e-4F ? std::optional(Trs{matrix[3], glm::quat_cast(axes), scale}) : std::nullopt;
}

/// What a Trs cannot hold moves into a copy of the node's mesh, and on to its children.
void make_transforms_trs(Scene& scene) {
  std::vector<std::optional<glm::mat4>> leftovers(scene.nodes.size());
  for (Index i = 0; i < scene.nodes.size(); ++i) {
    Node& node = scene.nodes[i];
    if (node.parent && leftovers[*node.parent]) {
      node.transform = *leftovers[*node.parent] * local_matrix(node);
    }
    if (const glm::mat4* matrix = std::get_if<glm::mat4>(&node.transform)) {
      const std::optional<Trs> trs = decompose(*matrix);
      if (!trs) {
        leftovers[i] = glm::mat4(glm::mat3(*matrix));
      }
      node.transform = trs.value_or(Trs{.translation = (*matrix)[3]});
    }
    glm::quat& rotation = std::get<Trs>(node.transform).rotation;
    rotation = glm::normalize(rotation);
    if (leftovers[i] && node.mesh && !node.skin) {
      node.mesh = scene.add(Mesh(scene.meshes[*node.mesh]));
      for (Primitive& primitive : scene.meshes.back().primitives) {
        transform(primitive, *leftovers[i]);
      }
    }
  }
  for (const Skin& skin : scene.skins) {
    if (std::ranges::any_of(skin.joints, [&](Index joint) { return leftovers[joint].has_value(); })) {
      fail(Code::unsupported, "skin '{}': a joint is sheared or flattened, which glTF cannot hold", skin.name);
    }
  }
  for (const Animation& animation : scene.animations) {
    for (const Channel& channel : animation.channels) {
      if (const std::optional<Index> parent = scene.nodes[channel.node].parent; parent && leftovers[*parent]) {
        fail(Code::unsupported, "animation '{}': it moves a node below a sheared one, which glTF cannot hold",
             animation.name);
      }
    }
  }
}

void normalize_directions(Primitive& primitive) {
  std::vector<glm::vec3> fallback;
  for (std::size_t i = 0; i < primitive.normals.size(); ++i) {
    glm::vec3& normal = primitive.normals[i];
    // One that is right stays to the bit.
    if (!(std::abs(glm::dot(normal, normal) - 1) < 1e-5F) && (normal = unit_or(normal, glm::vec3(0))) == glm::vec3(0)) {
      if (fallback.empty()) {
        fallback = computed_normals(primitive);
      }
      normal = fallback[i];
    }
  }
  if (primitive.normals.empty()) {
    primitive.tangents.clear();
  }
  for (glm::vec4& tangent : primitive.tangents) {
    tangent = {unit_or(tangent, {1, 0, 0}), tangent.w < 0 ? -1 : 1};
  }
}

void normalize_influences(Primitive& primitive) {
  struct Weighted {
    std::uint16_t joint;
    float weight;
  };
  std::vector<Weighted> merged;
  for (std::size_t vertex = 0; !primitive.influence_sets.empty() && vertex < primitive.positions.size(); ++vertex) {
    merged.clear();
    float total = 0;
    for (std::vector<Influences>& set : primitive.influence_sets) {
      const Influences given = std::exchange(set[vertex], {});
      for (int i = 0; i < 4; ++i) {
        if (given.weights[i] > 0) {
          const auto known = std::ranges::find(merged, given.joints[i], &Weighted::joint);
          (known != merged.end() ? *known : merged.emplace_back(Weighted{given.joints[i], 0})).weight +=
              given.weights[i];
          total += given.weights[i];
        }
      }
    }
    std::ranges::sort(merged,
                      [](Weighted a, Weighted b) { return std::tie(b.weight, a.joint) < std::tie(a.weight, b.joint); });
    for (std::size_t i = 0; i < merged.size(); ++i) {
      Influences& slot = primitive.influence_sets[i / 4][vertex];
      slot.joints[static_cast<int>(i % 4)] = merged[i].joint;
      slot.weights[static_cast<int>(i % 4)] = merged[i].weight / total;
    }
  }
}

void supply_uvs(Primitive& primitive, const Material& material) {
  for (const std::optional<Texture>* slot : texture_slots(material)) {
    while (*slot && primitive.uv_sets.size() <= (*slot)->uv_set) {
      primitive.uv_sets.emplace_back(primitive.positions.size(), glm::vec2(0));
    }
  }
}

void normalize_meshes(Scene& scene) {
  std::vector<bool> skinned(scene.meshes.size());
  for (const Node& node : scene.nodes) {
    if (node.skin) {
      skinned[*node.mesh] = true;
    }
  }
  for_each_primitive(scene, [&](Primitive& primitive, Index mesh) {
    if (!skinned[mesh]) {
      primitive.influence_sets.clear();
    }
    normalize_directions(primitive);
    normalize_influences(primitive);
    for (glm::vec4& color : primitive.colors) {
      color = glm::clamp(color, 0.F, 1.F);
    }
    if (primitive.material) {
      supply_uvs(primitive, scene.materials[*primitive.material]);
    }
    for (const Index material : primitive.variant_materials) {
      supply_uvs(primitive, scene.materials[material]);
    }
  });
}

void normalize_materials(Scene& scene) {
  for (Material& material : scene.materials) {
    material.base_color = glm::clamp(material.base_color, 0.F, 1.F);
    material.emissive = glm::clamp(material.emissive, 0.F, 1.F);
    for (float* factor : {&material.metallic, &material.roughness, &material.alpha_cutoff}) {
      *factor = std::clamp(*factor, 0.F, 1.F);
    }
  }
}

void normalize_skins(Scene& scene) {
  for (Skin& skin : scene.skins) {
    for (glm::mat4& matrix : skin.inverse_binds) {
      matrix[0].w = matrix[1].w = matrix[2].w = 0;
      matrix[3].w = 1;
    }
  }
}

void normalize_animations(Scene& scene) {
  std::erase_if(scene.animations, [](const Animation& animation) { return animation.frame_count() == 0; });
  for (Animation& animation : scene.animations) {
    for (Channel& channel : animation.channels) {
      // Of the two quaternions for a rotation, the one nearer to the last key makes a viewer turn the short way.
      const glm::quat* last = nullptr;
      for (glm::quat& key : channel.rotations) {
        key = glm::normalize(last != nullptr && glm::dot(*last, key) < 0 ? -key : key);
        last = &key;
      }
    }
  }
}

void normalize_names(Scene& scene) {
  const auto name_all = [](auto& items, std::string_view kind) {
    for (auto&& [i, item] : std::views::enumerate(items)) {
      item.name = item.name.empty() ? fmt::format("{}{}", kind, i) : printable(item.name);
    }
  };
  name_all(scene.nodes, "node");
  name_all(scene.meshes, "mesh");
  name_all(scene.materials, "material");
  name_all(scene.skins, "skin");
  name_all(scene.animations, "animation");
  name_all(scene.images, "image");
  scene.name = scene.name.empty() ? "scene" : printable(scene.name);
  for (std::string& name : scene.material_variants) {
    name = printable(name);
  }
}

void rescale(Scene& scene, float scale) {
  for (Mesh& mesh : scene.meshes) {
    for (Primitive& primitive : mesh.primitives) {
      for (glm::vec3& position : primitive.positions) {
        position *= scale;
      }
    }
  }
  for (Node& node : scene.nodes) {
    std::get<Trs>(node.transform).translation *= scale;
    if (node.camera) {
      node.camera->near_plane *= scale;
    }
  }
  for (Skin& skin : scene.skins) {
    for (glm::mat4& matrix : skin.inverse_binds) {
      matrix[3] = {glm::vec3(matrix[3]) * scale, 1};
    }
  }
  for (Animation& animation : scene.animations) {
    for (Channel& channel : animation.channels) {
      for (glm::vec3& translation : channel.translations) {
        translation *= scale;
      }
    }
  }
  validate(scene);
}

/// Keeps the items that `references` point to, in their order, and corrects the references.
template <typename Item>
void keep_referenced(std::vector<Item>& items, const std::vector<Index*>& references) {
  std::vector<std::optional<Index>> moved_to(items.size());
  for (const Index* reference : references) {
    moved_to[*reference] = 0;
  }
  Index kept = 0;
  for (Index i = 0; i < items.size(); ++i) {
    if (moved_to[i]) {
      if (kept != i) {
        items[kept] = std::move(items[i]);
      }
      moved_to[i] = kept++;
    }
  }
  for (Index* reference : references) {
    *reference = *moved_to[*reference];
  }
  items.resize(kept);
}

}  // namespace

std::vector<Index*> references_to_materials(Scene& scene) {
  std::vector<Index*> materials;
  for (Mesh& mesh : scene.meshes) {
    for (Primitive& primitive : mesh.primitives) {
      if (primitive.material) {
        materials.push_back(&*primitive.material);
      }
      for (Index& material : primitive.variant_materials) {
        materials.push_back(&material);
      }
    }
  }
  return materials;
}

std::vector<Index*> references_to_images(Scene& scene) {
  std::vector<Index*> images;
  for (Material& material : scene.materials) {
    for (std::optional<Texture>* slot : texture_slots(material)) {
      if (*slot) {
        images.push_back(&(*slot)->image);
      }
    }
  }
  return images;
}

void drop_unused(Scene& scene) {
  std::vector<Index*> meshes;
  for (Node& node : scene.nodes) {
    if (node.mesh) {
      meshes.push_back(&*node.mesh);
    }
  }
  keep_referenced(scene.meshes, meshes);
  keep_referenced(scene.materials, references_to_materials(scene));
  keep_referenced(scene.images, references_to_images(scene));
}

void finish(Scene& scene, float scale) {
  normalize_names(scene);
  validate(scene);
  drop_empty_meshes(scene);
  make_transforms_trs(scene);
  drop_unused(scene);
  normalize_meshes(scene);
  normalize_materials(scene);
  normalize_skins(scene);
  normalize_animations(scene);
  if (scale != 1) {
    rescale(scene, scale);
  }
}

}  // namespace ripkit
