#include "import/gltf.hpp"

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "import/gltf_meshes.hpp"

namespace ripkit {
namespace {

template <std::size_t Count>
std::array<float, Count> floats_of(const std::vector<double>& numbers, std::string_view what) {
  if (numbers.size() != Count) {
    fail(Code::malformed, "expected {} numbers as its {}, found {}", Count, what, numbers.size());
  }
  std::array<float, Count> floats{};
  std::ranges::transform(numbers, floats.begin(), [](double number) { return static_cast<float>(number); });
  return floats;
}

std::variant<Trs, glm::mat4> transform_of(const tinygltf::Node& node) {
  if (!node.matrix.empty()) {
    return glm::make_mat4(floats_of<16>(node.matrix, "matrix").data());
  }
  Trs trs;
  if (!node.translation.empty()) {
    trs.translation = glm::make_vec3(floats_of<3>(node.translation, "translation").data());
  }
  if (!node.rotation.empty()) {
    const auto [x, y, z, w] = floats_of<4>(node.rotation, "rotation");
    trs.rotation = {w, x, y, z};
  }
  if (!node.scale.empty()) {
    trs.scale = glm::make_vec3(floats_of<3>(node.scale, "scale").data());
  }
  return trs;
}

/// Takes the nodes of the default scene, and what they use.
class SceneImporter {
 public:
  explicit SceneImporter(const GltfFile& file) : model_(file.model), accessors_(file) {}

  Scene take() && {
    for (const int root : item_of(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes) {
      add_node(root, std::nullopt);
    }
    // Breadth first: parents come before their children, and no depth can exhaust the stack.
    for (Index i = 0; i < stored_nodes_.size(); ++i) {
      for (const int child : stored_nodes_[i]->children) {
        add_node(child, i);
      }
    }
    for (Index i = 0; i < stored_nodes_.size(); ++i) {
      within(fmt::format("node '{}'", scene_.nodes[i].name), [&] { fill(scene_.nodes[i], *stored_nodes_[i]); });
    }
    return std::move(scene_);
  }

 private:
  void add_node(int index, std::optional<Index> parent) {
    const tinygltf::Node& stored = item_of(model_.nodes, index, "node");
    if (!nodes_.emplace(index, scene_.nodes.size()).second) {
      fail(Code::malformed, "node {} has two parents, or lies below itself", index);
    }
    scene_.add(Node{.name = stored.name, .parent = parent});
    stored_nodes_.push_back(&stored);
  }

  void fill(Node& node, const tinygltf::Node& stored) {
    node.transform = transform_of(stored);
    if (stored.mesh < 0) {
      return;
    }
    require_no_morph(stored.weights);
    node.mesh = mesh_for(stored.mesh);
    if (stored.skin >= 0) {
      node.skin = skin_for(stored.skin);
    }
  }

  static void require_no_morph(const std::vector<double>& weights) {
    if (std::ranges::any_of(weights, [](double weight) { return weight != 0; })) {
      fail(Code::unsupported, "morph targets change its shape; apply its shape keys first");
    }
  }

  Index mesh_for(int index) {
    if (!meshes_.contains(index)) {
      const tinygltf::Mesh& stored = item_of(model_.meshes, index, "mesh");
      require_no_morph(stored.weights);
      meshes_[index] = scene_.add(import_mesh(stored, model_, accessors_));
    }
    return meshes_[index];
  }

  Index skin_for(int index) {
    if (!skins_.contains(index)) {
      skins_[index] = scene_.add(import_skin(item_of(model_.skins, index, "skin")));
    }
    return skins_[index];
  }

  Skin import_skin(const tinygltf::Skin& stored) {
    Skin skin;
    for (const int joint : stored.joints) {
      if (!nodes_.contains(joint)) {
        fail(Code::malformed, "the joint {} of its skin is no node of the scene", joint);
      }
      skin.joints.push_back(nodes_[joint]);
    }
    if (stored.inverseBindMatrices >= 0) {
      skin.inverse_binds = accessors_.floats<glm::mat4>(stored.inverseBindMatrices);
      skin.inverse_binds.resize(std::min(skin.inverse_binds.size(), skin.joints.size()));
    } else {
      skin.inverse_binds.resize(skin.joints.size(), glm::mat4(1));
    }
    return skin;
  }

  const tinygltf::Model& model_;
  AccessorReader accessors_;
  Scene scene_;
  /// One for each node of `scene_`.
  std::vector<const tinygltf::Node*> stored_nodes_;
  /// From the file's numbers to those of `scene_`.
  std::map<int, Index> nodes_, meshes_, skins_;
};

}  // namespace

Scene import_gltf(const Source& file, const FindSideFile& find) {
  const GltfFile gltf = read_gltf_file(file, find);
  return SceneImporter(gltf).take();
}

}  // namespace ripkit
