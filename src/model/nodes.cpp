#include "model/nodes.hpp"

#include <algorithm>

#include "model/finish.hpp"

namespace ripkit {
namespace {

/// Removes the items that are not `kept`, and gives the new position of each that is.
template <typename Item>
std::vector<Index> compact(std::vector<Item>& items, const std::vector<bool>& kept) {
  std::vector<Index> moved_to(items.size());
  std::vector<Item> rest;
  for (Index i = 0; i < items.size(); ++i) {
    if (kept[i]) {
      moved_to[i] = rest.size();
      rest.push_back(std::move(items[i]));
    }
  }
  items = std::move(rest);
  return moved_to;
}

std::vector<bool> skins_shown(const Scene& scene, const std::vector<bool>& nodes) {
  std::vector<bool> shown(scene.skins.size());
  for (Index i = 0; i < scene.nodes.size(); ++i) {
    if (const std::optional<Index> skin = scene.nodes[i].skin; skin && nodes[i]) {
      shown[*skin] = true;
    }
  }
  return shown;
}

bool has_variant_materials(const Mesh& mesh) {
  return !std::ranges::all_of(mesh.primitives, &std::vector<Index>::empty, &Primitive::variant_materials);
}

}  // namespace

void keep_nodes(Scene& scene, const std::vector<bool>& kept) {
  const std::vector<Index> new_skin = compact(scene.skins, skins_shown(scene, kept));
  const std::vector<Index> new_node = compact(scene.nodes, kept);
  for (Node& node : scene.nodes) {
    node.parent = node.parent.transform([&](Index parent) { return new_node[parent]; });
    node.skin = node.skin.transform([&](Index skin) { return new_skin[skin]; });
  }
  for (Skin& skin : scene.skins) {
    for (Index& joint : skin.joints) {
      joint = new_node[joint];
    }
  }
  for (Animation& animation : scene.animations) {
    std::erase_if(animation.channels, [&](const Channel& channel) { return !kept[channel.node]; });
    for (Channel& channel : animation.channels) {
      channel.node = new_node[channel.node];
    }
  }
  std::erase_if(scene.animations, [](const Animation& animation) { return animation.frame_count() == 0; });
  drop_unused(scene);
  if (std::ranges::none_of(scene.meshes, has_variant_materials)) {
    scene.material_variants.clear();
  }
}

bool select_nodes(Scene& scene, const std::function<bool(const std::string&)>& is_named) {
  std::vector<bool> selected;
  for (const Node& node : scene.nodes) {
    selected.push_back(is_named(node.name) || (node.parent && selected[*node.parent]));
  }
  if (!std::ranges::contains(selected, true)) {
    return false;
  }
  std::vector<bool> kept = selected;
  const std::vector<bool> skins = skins_shown(scene, selected);
  for (Index skin = 0; skin < skins.size(); ++skin) {
    for (const Index joint : scene.skins[skin].joints) {
      kept[joint] = kept[joint] || skins[skin];
    }
  }
  for (Index i = scene.nodes.size(); i-- > 0;) {
    Node& node = scene.nodes[i];
    if (kept[i] && node.parent) {
      kept[*node.parent] = true;
    }
    if (!selected[i]) {
      node.mesh = node.skin = std::nullopt;
      node.camera.reset();
      node.spawn = false;
    }
  }
  keep_nodes(scene, kept);
  return true;
}

}  // namespace ripkit
