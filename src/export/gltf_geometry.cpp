#include <fmt/core.h>

#include <ranges>

#include "export/gltf_parts.hpp"
#include "model/geometry.hpp"
#include "model/primitives.hpp"

namespace ripkit {
namespace {

/// What takes a pass over a primitive's arrays.
struct Measured {
  Blob indices;
  Box bounds;
};

/// 65535 is not a legal 16-bit index.
bool has_short_indices(const Primitive& primitive) { return primitive.positions.size() <= 65535; }

Array mappings_of(const std::vector<Index>& variant_materials) {
  std::map<Index, Array> variants_by_material;
  for (const auto [variant, material] : std::views::enumerate(variant_materials)) {
    variants_by_material[material].emplace_back(variant);
  }
  Array list;
  for (const auto& [material, variants] : variants_by_material) {
    list.emplace_back(Object{{"material", material}, {"variants", variants}});
  }
  return list;
}

/// Gives each array its place in the buffer and its accessor. A primitive's indices come first, then its attributes.
class Geometry {
 public:
  Geometry(std::shared_ptr<const Scene> scene, Accessors& accessors, GltfBuffer& buffer)
      : scene_(std::move(scene)), accessors_(accessors), buffer_(buffer) {
    const std::vector<std::vector<Measured>> measured = measure();
    for (const auto& [mesh, of_mesh] : std::views::zip(scene_->meshes, measured)) {
      first_of_mesh_.push_back(accessors_.size());
      for (const auto& [primitive, of_primitive] : std::views::zip(mesh.primitives, of_mesh)) {
        place(primitive, of_primitive);
      }
    }
    first_of_skins_ = accessors_.size();
    for (const Skin& skin : scene_->skins) {
      const int view = buffer_.add_alone({scene_, bytes_of(skin.inverse_binds)});
      accessors_.push_back({{view, 0}, skin.joints.size(), TINYGLTF_TYPE_MAT4});
    }
  }

  void describe(Index index, tinygltf::Mesh& out) const {
    constexpr std::array modes{TINYGLTF_MODE_TRIANGLES, TINYGLTF_MODE_LINE, TINYGLTF_MODE_LINE_STRIP};
    const Mesh& mesh = scene_->meshes[index];
    out.name = mesh.name;
    out.primitives.reserve(mesh.primitives.size());
    Index accessor = first_of_mesh_[index];
    for (const Primitive& primitive : mesh.primitives) {
      tinygltf::Primitive& part = out.primitives.emplace_back();
      part.mode = modes.at(std::to_underlying(primitive.topology));
      part.material = id_of(primitive.material);
      part.indices = id_of(accessor++);
      for (; accessor < accessors_.size() && !accessors_[accessor].attribute.empty(); ++accessor) {
        part.attributes[accessors_[accessor].attribute] = id_of(accessor);
      }
      if (!primitive.variant_materials.empty()) {
        part.extensions[variants_extension] = gltf_value({{"mappings", mappings_of(primitive.variant_materials)}});
      }
    }
  }

  void describe(Index index, tinygltf::Skin& out) const {
    const Skin& skin = scene_->skins[index];
    out.name = skin.name;
    out.joints.assign(skin.joints.begin(), skin.joints.end());
    out.inverseBindMatrices = id_of(first_of_skins_ + index);
  }

 private:
  /// By mesh, and by primitive in it.
  std::vector<std::vector<Measured>> measure() const {
    std::vector<std::vector<Measured>> measured;
    for (const Mesh& mesh : scene_->meshes) {
      measured.emplace_back(mesh.primitives.size());
    }
    for_each_primitive(*scene_, [&](const Primitive& primitive, Index mesh) {
      const std::vector<std::uint32_t>& indices = primitive.indices;
      Measured& own = measured[mesh][&primitive - scene_->meshes[mesh].primitives.data()];
      own.indices = has_short_indices(primitive) ? Blob::own(std::vector<std::uint16_t>(indices.begin(), indices.end()))
                                                 : Blob(scene_, bytes_of(indices));
      own.bounds = box_of(primitive.positions);
    });
    return measured;
  }

  void place(const Primitive& primitive, const Measured& measured) {
    const bool is_short = has_short_indices(primitive);
    accessors_.push_back({buffer_.add_shared(measured.indices, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER, is_short ? 2 : 4),
                          primitive.indices.size(), TINYGLTF_TYPE_SCALAR,
                          is_short ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT});
    place("POSITION", primitive.positions);
    accessors_.back().min = numbers_of(measured.bounds.min);
    accessors_.back().max = numbers_of(measured.bounds.max);
    place("NORMAL", primitive.normals);
    place("TANGENT", primitive.tangents);
    place("COLOR_0", primitive.colors);
    for (const auto& [i, set] : std::views::enumerate(primitive.uv_sets)) {
      place(fmt::format("TEXCOORD_{}", i), set);
    }
    for (const auto& [i, set] : std::views::enumerate(primitive.influence_sets)) {
      GltfBuffer::Place at = vertex_array(set);
      accessors_.push_back(
          {at, set.size(), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, fmt::format("JOINTS_{}", i)});
      at.offset += offsetof(Influences, weights);
      accessors_.push_back(
          {at, set.size(), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_FLOAT, fmt::format("WEIGHTS_{}", i)});
    }
    for (const CustomAttribute& custom : primitive.custom) {
      place(custom.name, custom.values);
    }
  }

  template <int Length>
  void place(std::string attribute, const std::vector<glm::vec<Length, float>>& values) {
    static_assert(TINYGLTF_TYPE_VEC2 == 2 && TINYGLTF_TYPE_VEC3 == 3 && TINYGLTF_TYPE_VEC4 == 4);
    if (!values.empty()) {
      accessors_.push_back(
          {vertex_array(values), values.size(), Length, TINYGLTF_COMPONENT_TYPE_FLOAT, std::move(attribute)});
    }
  }

  template <typename Vertex>
  GltfBuffer::Place vertex_array(const std::vector<Vertex>& values) {
    return buffer_.add_shared({scene_, bytes_of(values)}, TINYGLTF_TARGET_ARRAY_BUFFER, sizeof(Vertex));
  }

  std::shared_ptr<const Scene> scene_;
  Accessors& accessors_;
  GltfBuffer& buffer_;
  std::vector<Index> first_of_mesh_;
  Index first_of_skins_ = 0;
};

}  // namespace

void add_geometry(const std::shared_ptr<const Scene>& scene, Accessors& accessors, GltfJson& json, GltfBuffer& buffer) {
  const auto geometry = std::make_shared<const Geometry>(scene, accessors, buffer);
  add_animations(scene, accessors, json, buffer);
  const auto describe = [geometry](Index i, auto& out) { geometry->describe(i, out); };
  json.add_list("accessors", &tinygltf::Model::accessors, accessors.size(),
                [&accessors](Index i, auto& out) { accessors[i].describe(out); });
  json.add_list("meshes", &tinygltf::Model::meshes, scene->meshes.size(), describe);
  json.add_list("skins", &tinygltf::Model::skins, scene->skins.size(), describe);
}

}  // namespace ripkit
