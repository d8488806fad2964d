#include <algorithm>

#include "export/gltf_parts.hpp"

namespace ripkit {
namespace {

tinygltf::Sampler gltf_sampler(const Sampler& sampler) {
  constexpr std::array wraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                             TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
  tinygltf::Sampler out;
  out.wrapS = wraps.at(std::to_underlying(sampler.wrap_u));
  out.wrapT = wraps.at(std::to_underlying(sampler.wrap_v));
  out.magFilter = sampler.nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
  out.minFilter = sampler.mipmaps ? TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR : out.magFilter;
  return out;
}

class MaterialWriter {
 public:
  explicit MaterialWriter(tinygltf::Model& gltf) : gltf_(gltf) {}

  void add(const Material& material) {
    tinygltf::Material& out = gltf_.materials.emplace_back();
    out.name = material.name;
    out.extras = extras_of(material.extras);
    out.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}.at(std::to_underlying(material.alpha_mode));
    if (material.alpha_mode == AlphaMode::mask) {
      out.alphaCutoff = material.alpha_cutoff;
    }
    out.doubleSided = material.double_sided;
    out.emissiveFactor = numbers_of(material.emissive);
    tinygltf::PbrMetallicRoughness& pbr = out.pbrMetallicRoughness;
    pbr.baseColorFactor = numbers_of(material.base_color);
    pbr.metallicFactor = material.metallic;
    pbr.roughnessFactor = material.roughness;
    describe(material.base_texture, pbr.baseColorTexture);
    describe(material.roughness_texture, pbr.metallicRoughnessTexture);
    describe(material.normal_texture, out.normalTexture);
    describe(material.emissive_texture, out.emissiveTexture);
    if (material.specular_texture) {
      extend(gltf_, out.extensions, "KHR_materials_specular",
             {{"specularColorTexture", reference_to(*material.specular_texture)}});
    }
    if (material.unlit) {
      extend(gltf_, out.extensions, "KHR_materials_unlit", {});
    }
  }

 private:
  template <typename TextureInfo>
  void describe(const std::optional<Texture>& texture, TextureInfo& out) {
    if (texture) {
      out.index = id_for(*texture);
      out.texCoord = static_cast<int>(texture->uv_set);
      if (texture->uv_scale != glm::vec2(1)) {
        extend(gltf_, out.extensions, "KHR_texture_transform", {{"scale", texture->uv_scale}});
      }
    }
  }

  /// The same for a texture inside an extension, which tinygltf has no type for.
  Object reference_to(const Texture& texture) {
    tinygltf::TextureInfo info;
    describe(texture, info);
    Object reference{{"index", info.index}, {"texCoord", info.texCoord}};
    if (!info.extensions.empty()) {
      reference.emplace_back("extensions", Object{{"KHR_texture_transform", Object{{"scale", texture.uv_scale}}}});
    }
    return reference;
  }

  int id_for(const Texture& texture) {
    const auto sampler = static_cast<Index>(std::ranges::find(samplers_, texture.sampler) - samplers_.begin());
    if (sampler == samplers_.size()) {
      samplers_.push_back(texture.sampler);
      gltf_.samplers.push_back(gltf_sampler(texture.sampler));
    }
    const auto [found, is_new] = textures_.try_emplace({texture.image, sampler}, id_of(gltf_.textures.size()));
    if (is_new) {
      tinygltf::Texture& out = gltf_.textures.emplace_back();
      out.source = id_of(texture.image);
      out.sampler = id_of(sampler);
    }
    return found->second;
  }

  tinygltf::Model& gltf_;
  std::vector<Sampler> samplers_;
  std::map<std::pair<Index, Index>, int> textures_;
};

}  // namespace

void add_materials(const Scene& scene, tinygltf::Model& gltf) {
  gltf.materials.reserve(scene.materials.size());
  MaterialWriter writer(gltf);
  for (const Material& material : scene.materials) {
    writer.add(material);
  }
  if (!scene.material_variants.empty()) {
    Array variants;
    for (const std::string& name : scene.material_variants) {
      variants.emplace_back(Object{{"name", name}});
    }
    extend(gltf, gltf.extensions, variants_extension, {{"variants", std::move(variants)}});
  }
}

}  // namespace ripkit
