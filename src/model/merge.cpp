#include "model/merge.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "model/duplicates.hpp"
#include "model/finish.hpp"
#include "model/skeletons.hpp"

namespace ripkit {
namespace {

/// Only twins within one scene get a number.
std::vector<std::string> distinct_variants(const Scene& scene) {
  UniqueNames unique([](std::string_view name) { return std::string(name); });
  std::vector<std::string> names;
  for (const std::string& name : scene.material_variants) {
    names.push_back(unique.claim(name));
  }
  return names;
}

/// Gives each scene the variants of all. In one that it lacked, it looks as it does by default.
std::vector<std::string> unite_variants(std::vector<Scene>& scenes) {
  std::vector<std::string> all;
  std::map<std::string, Index> positions;
  for (Scene& scene : scenes) {
    scene.material_variants = distinct_variants(scene);
    for (const std::string& name : scene.material_variants) {
      if (positions.try_emplace(name, all.size()).second) {
        all.push_back(name);
      }
    }
  }
  const auto widen = [&](Primitive& primitive, const std::vector<std::string>& names) {
    const std::vector<Index> own = std::move(primitive.variant_materials);
    primitive.variant_materials.assign(all.size(), primitive.material.value_or(own.front()));
    for (Index i = 0; i < own.size(); ++i) {
      primitive.variant_materials[positions.at(names[i])] = own[i];
    }
  };
  for (Scene& scene : scenes) {
    for (Mesh& mesh : scene.meshes) {
      for (Primitive& primitive : mesh.primitives) {
        if (!primitive.variant_materials.empty()) {
          widen(primitive, scene.material_variants);
        }
      }
    }
  }
  return all;
}

/// Moves all of `model` to the end of the lists of `whole`, below its last node.
void append_scene(Scene model, Scene& whole) {
  const Index first_node = whole.nodes.size();
  for (Node& node : model.nodes) {
    node.parent = node.parent ? *node.parent + first_node : first_node - 1;
    node.mesh = node.mesh.transform([&](Index mesh) { return mesh + whole.meshes.size(); });
    node.skin = node.skin.transform([&](Index skin) { return skin + whole.skins.size(); });
    whole.add(std::move(node));
  }
  for (Skin& skin : model.skins) {
    for (Index& joint : skin.joints) {
      joint += first_node;
    }
    whole.add(std::move(skin));
  }
  for (Animation& animation : model.animations) {
    for (Channel& channel : animation.channels) {
      channel.node += first_node;
    }
    whole.animations.push_back(std::move(animation));
  }
  for (Index* material : references_to_materials(model)) {
    *material += whole.materials.size();
  }
  for (Index* image : references_to_images(model)) {
    *image += whole.images.size();
  }
  std::ranges::move(model.meshes, std::back_inserter(whole.meshes));
  std::ranges::move(model.materials, std::back_inserter(whole.materials));
  std::ranges::move(model.images, std::back_inserter(whole.images));
  std::ranges::move(model.source_images, std::back_inserter(whole.source_images));
}

}  // namespace

Scene merge_scenes(std::vector<Scene> scenes, std::string name, Diagnostics& diagnostics) {
  Scene whole{.name = std::move(name), .material_variants = unite_variants(scenes)};
  UniqueNames model_names;
  for (Scene& model : scenes) {
    whole.add(Node{.name = model_names.claim(model.name), .extras = std::move(model.extras)});
    append_scene(std::move(model), whole);
  }
  join_skeletons(whole, diagnostics);
  drop_duplicates(whole);
  UniqueNames animation_names;
  for (Animation& animation : whole.animations) {
    animation.name = animation_names.claim(animation.name);
  }
  finish(whole);
  return whole;
}

}  // namespace ripkit
