#include <fmt/core.h>

#include "export/gltf_parts.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

class GeometryWriter {
 public:
  GeometryWriter(const std::shared_ptr<const Scene>& scene, tinygltf::Model& gltf, GltfBuffer& buffer)
      : scene_(scene), gltf_(gltf), buffer_(buffer) {}

  void add(const Mesh& mesh) {
    tinygltf::Mesh& out = gltf_.meshes.emplace_back();
    out.name = mesh.name;
    out.primitives.reserve(mesh.primitives.size());
    for (const Primitive& primitive : mesh.primitives) {
      describe(primitive, out.primitives.emplace_back());
    }
  }

  void add(const Skin& skin) {
    tinygltf::Skin& out = gltf_.skins.emplace_back();
    out.name = skin.name;
    out.joints.assign(skin.joints.begin(), skin.joints.end());
    out.inverseBindMatrices = accessor({buffer_.add_alone({scene_, bytes_of(skin.inverse_binds)}), 0},
                                       skin.joints.size(), TINYGLTF_TYPE_MAT4);
  }

 private:
  void describe(const Primitive& primitive, tinygltf::Primitive& out) {
    constexpr std::array modes{TINYGLTF_MODE_TRIANGLES, TINYGLTF_MODE_LINE, TINYGLTF_MODE_LINE_STRIP};
    out.mode = modes.at(static_cast<std::size_t>(primitive.topology));
    out.material = id_of(primitive.material);
    // 65535 is not a legal 16-bit index.
    out.indices = primitive.positions.size() <= 65535 ? indices<std::uint16_t>(Blob::own(std::vector<std::uint16_t>(
                                                            primitive.indices.begin(), primitive.indices.end())))
                                                      : indices<std::uint32_t>({scene_, bytes_of(primitive.indices)});
    add_attributes(primitive, out);
    if (!primitive.variant_materials.empty()) {
      extend(gltf_, out.extensions, "KHR_materials_variants", {{"mappings", mappings(primitive.variant_materials)}});
    }
  }

  void add_attributes(const Primitive& primitive, tinygltf::Primitive& out) {
    attribute(out, "POSITION", primitive.positions);
    const Box box = box_of(primitive.positions);
    gltf_.accessors.back().minValues = numbers_of(box.min);
    gltf_.accessors.back().maxValues = numbers_of(box.max);
    attribute(out, "NORMAL", primitive.normals);
    attribute(out, "TANGENT", primitive.tangents);
    attribute(out, "COLOR_0", primitive.colors);
    for (Index i = 0; i < primitive.uv_sets.size(); ++i) {
      attribute(out, fmt::format("TEXCOORD_{}", i), primitive.uv_sets[i]);
    }
    for (Index i = 0; i < primitive.influence_sets.size(); ++i) {
      const std::vector<Influences>& set = primitive.influence_sets[i];
      GltfBuffer::Place place = vertex_array(set);
      out.attributes[fmt::format("JOINTS_{}", i)] =
          accessor(place, set.size(), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
      place.offset += offsetof(Influences, weights);
      out.attributes[fmt::format("WEIGHTS_{}", i)] = accessor(place, set.size(), TINYGLTF_TYPE_VEC4);
    }
    for (const CustomAttribute& custom : primitive.custom) {
      attribute(out, custom.name, custom.values);
    }
  }

  static Array mappings(const std::vector<Index>& variant_materials) {
    std::map<Index, Array> variants_by_material;
    for (Index variant = 0; variant < variant_materials.size(); ++variant) {
      variants_by_material[variant_materials[variant]].emplace_back(variant);
    }
    Array list;
    for (const auto& [material, variants] : variants_by_material) {
      list.emplace_back(Object{{"material", material}, {"variants", variants}});
    }
    return list;
  }

  template <int Length>
  void attribute(tinygltf::Primitive& out, std::string name, const std::vector<glm::vec<Length, float>>& values) {
    static_assert(TINYGLTF_TYPE_VEC2 == 2 && TINYGLTF_TYPE_VEC3 == 3 && TINYGLTF_TYPE_VEC4 == 4);
    if (!values.empty()) {
      out.attributes[std::move(name)] = accessor(vertex_array(values), values.size(), Length);
    }
  }

  template <typename Vertex>
  GltfBuffer::Place vertex_array(const std::vector<Vertex>& values) {
    return buffer_.add_shared({scene_, bytes_of(values)}, TINYGLTF_TARGET_ARRAY_BUFFER, sizeof(Vertex));
  }

  template <typename Integer>
  int indices(const Blob& bytes) {
    return accessor(
        buffer_.add_shared(bytes, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER, sizeof(Integer)),
        bytes.size() / sizeof(Integer), TINYGLTF_TYPE_SCALAR,
        sizeof(Integer) == 2 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
  }

  int accessor(GltfBuffer::Place place, std::size_t count, int type, int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    tinygltf::Accessor& out = gltf_.accessors.emplace_back();
    out.bufferView = place.view;
    out.byteOffset = place.offset;
    out.count = count;
    out.type = type;
    out.componentType = component;
    return static_cast<int>(gltf_.accessors.size() - 1);
  }

  const std::shared_ptr<const Scene>& scene_;
  tinygltf::Model& gltf_;
  GltfBuffer& buffer_;
};

}  // namespace

void add_geometry(const std::shared_ptr<const Scene>& scene, tinygltf::Model& gltf, GltfBuffer& buffer) {
  // tinygltf's objects are large, and slow to move.
  std::size_t primitives = 0;
  for (const Mesh& mesh : scene->meshes) {
    primitives += mesh.primitives.size();
  }
  gltf.meshes.reserve(scene->meshes.size());
  gltf.accessors.reserve(primitives * 6);

  GeometryWriter writer(scene, gltf, buffer);
  for (const Mesh& mesh : scene->meshes) {
    writer.add(mesh);
  }
  for (const Skin& skin : scene->skins) {
    writer.add(skin);
  }
}

}  // namespace ripkit
