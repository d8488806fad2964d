#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>

#include "ripkit/image.hpp"
#include "ripkit/value.hpp"

// Everything follows glTF: right-handed, +Y up, metres, counter-clockwise, UV origin top-left, linear colours.
// A car or a character faces +Z, with its left side at +X.
namespace ripkit {

/// A position in one of the scene's lists.
using Index = std::size_t;

enum class Wrap { repeat, clamp, mirror };

struct Sampler {
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool nearest = false;
  bool mipmaps = true;
  bool operator==(const Sampler&) const = default;
};

struct Texture {
  Index image = 0;
  Sampler sampler;
  Index uv_set = 0;
  glm::vec2 uv_scale{1};
};

enum class AlphaMode { opaque, mask, blend };

struct Material {
  std::string name;
  glm::vec4 base_color{1};
  float metallic = 0;
  float roughness = 1;
  glm::vec3 emissive{0};
  std::optional<Texture> base_texture;
  /// Roughness in green, metalness in blue.
  std::optional<Texture> roughness_texture;
  std::optional<Texture> specular_texture;
  std::optional<Texture> normal_texture;
  std::optional<Texture> emissive_texture;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  Object extras;
};

/// Four of the joints that move a vertex, as positions in Skin::joints.
struct Influences {
  glm::u16vec4 joints{0};
  glm::vec4 weights{0};
};

/// Vertex data that viewers must not interpret. The name starts with an underscore, as in `_COLOR_0`.
struct CustomAttribute {
  std::string name;
  std::vector<glm::vec4> values;
};

enum class Topology { triangles, lines, line_strip };

/// Each vertex array is either empty or as long as `positions`.
struct Primitive {
  Topology topology = Topology::triangles;
  std::vector<std::uint32_t> indices;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec4> tangents;
  std::vector<glm::vec4> colors;
  std::vector<std::vector<glm::vec2>> uv_sets;
  /// One set for up to four influences a vertex, two for up to eight.
  std::vector<std::vector<Influences>> influence_sets;
  std::vector<CustomAttribute> custom;
  std::optional<Index> material;
  /// Empty, or one material for each of Scene::material_variants.
  std::vector<Index> variant_materials;
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
};

struct Skin {
  std::string name;
  /// Nodes, which must share a root.
  std::vector<Index> joints;
  std::vector<glm::mat4> inverse_binds;
};

/// Looks along its node's -Z.
struct Camera {
  float vertical_fov = 1;
  float aspect = 4.F / 3;
  float near_plane = 0.1F;
};

struct Trs {
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};
};

struct Node {
  std::string name;
  /// Always an earlier node, which rules out cycles.
  std::optional<Index> parent;
  std::variant<Trs, glm::mat4> transform;
  std::optional<Index> mesh;
  std::optional<Index> skin;
  std::optional<Camera> camera;
  /// Where a player starts, facing the node's +Z.
  bool spawn = false;
  Object extras;
};

/// The keys that replace the transform of one node. Each list is empty, or has one key that holds throughout, or has
/// one for each frame.
struct Channel {
  Index node = 0;
  std::vector<glm::vec3> translations;
  std::vector<glm::quat> rotations;
};

/// Its frames are evenly spaced, and a viewer interpolates between them.
struct Animation {
  std::string name;
  float frames_per_second = 1;
  /// At most one for each node.
  std::vector<Channel> channels;

  std::size_t frame_count() const;
};

struct Scene {
  std::string name;
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Skin> skins;
  /// What the materials show.
  std::vector<Image> images;
  /// The game's textures before any baking, for `--to png`.
  std::vector<Image> source_images;
  std::vector<std::string> material_variants;
  Object extras;
  std::vector<Animation> animations;

  Index add(Node node) { return append(nodes, std::move(node)); }
  Index add(Mesh mesh) { return append(meshes, std::move(mesh)); }
  Index add(Material material) { return append(materials, std::move(material)); }
  Index add(Skin skin) { return append(skins, std::move(skin)); }
  Index add(Image image) { return append(images, std::move(image)); }

 private:
  template <typename T>
  static Index append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return list.size() - 1;
  }
};

}  // namespace ripkit
