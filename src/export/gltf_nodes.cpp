#include "export/gltf_parts.hpp"

namespace ripkit {
namespace {

/// What glTF states of a node, and the scene only implies.
struct Links {
  std::vector<int> children;
  int camera = -1;
};

int add_camera(const Camera& camera, tinygltf::Model& gltf) {
  tinygltf::Camera& out = gltf.cameras.emplace_back();
  out.type = "perspective";
  out.perspective.yfov = camera.vertical_fov;
  out.perspective.aspectRatio = camera.aspect;
  out.perspective.znear = camera.near_plane;
  out.perspective.zfar = camera.near_plane * 1e6;  // tinygltf cannot leave it out
  return id_of(gltf.cameras.size() - 1);
}

void describe(const Trs& trs, tinygltf::Node& out) {
  const Trs identity;
  if (trs.translation != identity.translation) {
    out.translation = numbers_of(trs.translation);
  }
  if (trs.rotation != identity.rotation) {
    out.rotation = {trs.rotation.x, trs.rotation.y, trs.rotation.z, trs.rotation.w};
  }
  if (trs.scale != identity.scale) {
    out.scale = numbers_of(trs.scale);
  }
}

void describe(const Node& node, const Links& links, tinygltf::Node& out) {
  out.name = node.name;
  out.mesh = id_of(node.mesh);
  out.skin = id_of(node.skin);
  out.camera = links.camera;
  out.children = links.children;
  out.extras = flat_extras_of(node.extras);
  describe(std::get<Trs>(node.transform), out);
}

}  // namespace

void add_nodes(const Scene& scene, GltfJson& json) {
  tinygltf::Scene& root = json.model().scenes.emplace_back();
  root.name = scene.name;
  root.extras = extras_of(scene.extras);
  json.model().defaultScene = 0;
  std::vector<Links> links(scene.nodes.size());
  for (Index i = 0; i < scene.nodes.size(); ++i) {
    const Node& node = scene.nodes[i];
    links[i].camera = node.camera ? add_camera(*node.camera, json.model()) : -1;
    (node.parent ? links[*node.parent].children : root.nodes).push_back(id_of(i));
  }
  json.add_list("nodes", &tinygltf::Model::nodes, scene.nodes.size(),
                [&scene, links = std::move(links)](Index i, auto& out) { describe(scene.nodes[i], links[i], out); });
}

}  // namespace ripkit
