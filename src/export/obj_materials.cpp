#include "export/obj_materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/color.hpp"
#include "base/names.hpp"
#include "codec/image_file.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

Pixels with_reflections(const Pixels& pixels, glm::uvec2 copies) {
  const std::size_t width = pixels.width();
  const std::size_t height = pixels.height();
  Pixels tiled(width * copies.x, height * copies.y);
  for (std::size_t y = 0; y < tiled.height(); ++y) {
    const auto from = pixels.colors().subspan((y < height ? y : 2 * height - 1 - y) * width, width);
    const auto row = tiled.colors().subspan(y * tiled.width(), tiled.width());
    std::ranges::reverse_copy(from, row.last(width).begin());
    std::ranges::copy(from, row.begin());
  }
  return tiled;
}

/// MTL can only repeat or clamp, so a mirrored texture becomes one that holds its reflections.
void bake_mirroring(Scene& scene) {
  std::map<std::tuple<Index, unsigned, unsigned>, Index> baked;
  for (Material& material : scene.materials) {
    for (std::optional<Texture>* slot : texture_slots(material)) {
      if (!*slot || ((*slot)->sampler.wrap_u != Wrap::mirror && (*slot)->sampler.wrap_v != Wrap::mirror)) {
        continue;
      }
      Texture& texture = **slot;
      const glm::uvec2 copies(texture.sampler.wrap_u == Wrap::mirror ? 2 : 1,
                              texture.sampler.wrap_v == Wrap::mirror ? 2 : 1);
      const auto [found, is_new] = baked.try_emplace({texture.image, copies.x, copies.y}, scene.images.size());
      if (is_new) {
        scene.add(derive(scene.images[texture.image], fmt::format("mirrored{}x{}", copies.x, copies.y),
                         [copies](const Pixels& pixels) { return with_reflections(pixels, copies); }));
      }
      texture.image = found->second;
      texture.uv_scale /= glm::vec2(copies);
    }
  }
}

float opacity_of(const Material& material) {
  return material.alpha_mode == AlphaMode::blend ? material.base_color.a : 1;
}

/// Red, green and blue in sRGB, and alpha.
using Tint = std::array<std::uint8_t, 4>;

Tint tint_of(glm::vec3 linear, float alpha) {
  const glm::u8vec4 bytes = glm::round(255.F * glm::clamp(glm::vec4(to_srgb(linear), alpha), 0.F, 1.F));
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

/// Multiplies in linear light, as glTF does.
Pixels tinted(Pixels pixels, Tint tint) {
  const glm::vec4 factor = to_linear(glm::vec4(tint[0], tint[1], tint[2], tint[3]) / 255.F);
  std::array<Tint, 256> by_level{};
  for (std::size_t i = 0; i < by_level.size(); ++i) {
    const float level = static_cast<float>(i) / 255;
    by_level[i] = tint_of(to_linear(level) * glm::vec3(factor), level * factor.a);
  }
  for (Rgba& color : pixels.colors()) {
    color = {by_level[color.r][0], by_level[color.g][1], by_level[color.b][2], by_level[color.a][3]};
  }
  return pixels;
}

/// Some importers multiply a map by the colour beside it and others ignore that colour, so it goes into the map.
/// Materials keep their colours, for when a texture turns out to be damaged.
void bake_tints(Scene& scene) {
  std::map<std::pair<Index, Tint>, Index> baked;
  const auto bake = [&](std::optional<Texture>& texture, Tint tint) {
    if (!texture || tint == Tint{255, 255, 255, 255}) {
      return;
    }
    const auto [found, is_new] = baked.try_emplace({texture->image, tint}, scene.images.size());
    if (is_new) {
      scene.add(derive(scene.images[texture->image], fmt::format("tinted{:02x}", fmt::join(tint, "")),
                       [tint](Pixels pixels) { return tinted(std::move(pixels), tint); }));
    }
    texture->image = found->second;
  };
  for (Material& material : scene.materials) {
    bake(material.base_texture, tint_of(material.base_color, opacity_of(material)));
    bake(material.emissive_texture, tint_of(material.emissive, 1));
  }
}

/// The inverse of how Blender and assimp turn `Ns` into roughness.
float shininess_of(float roughness) { return 1000 * (1 - roughness) * (1 - roughness); }

void describe(const Material& material, const Model& model, std::string& text) {
  const auto out = std::back_inserter(text);
  const auto color = [&](std::string_view key, glm::vec3 linear) {
    fmt::format_to(out, "{} {:.4g} {:.4g} {:.4g}\n", key, linear.r, linear.g, linear.b);
  };
  const auto map = [&](std::string_view key, const std::optional<Texture>& texture) {
    if (texture) {
      const bool clamped = texture->sampler.wrap_u == Wrap::clamp && texture->sampler.wrap_v == Wrap::clamp;
      fmt::format_to(out, "{} {}{}\n", key, clamped ? "-clamp on " : "", model.image_names[texture->image]);
    }
  };
  const glm::vec4 base =
      material.base_texture ? glm::vec4(1) : glm::vec4(glm::vec3(material.base_color), opacity_of(material));
  color("Kd", base);
  color("Ks", glm::vec3(material.specular_texture ? 0.04F : 0));
  color("Ke", material.emissive_texture ? glm::vec3(1) : material.emissive);
  fmt::format_to(out, "Ns {:.4g}\nd {:.4g}\nillum {}\n", shininess_of(material.roughness), base.a,
                 material.unlit ? 0 : 2);
  map("map_Kd", material.base_texture);
  // Without the option, opacity would come from the picture's brightness.
  map("map_d -imfchan m", material.alpha_mode == AlphaMode::opaque ? std::nullopt : material.base_texture);
  map("map_Ks", material.specular_texture);
  map("map_Ke", material.emissive_texture);
  map("map_Bump", material.normal_texture);
}

}  // namespace

void reduce_for_obj(Scene& scene) {
  scene.material_variants.clear();
  for (Mesh& mesh : scene.meshes) {
    for (Primitive& primitive : mesh.primitives) {
      primitive.variant_materials.clear();
    }
  }
  bake_tints(scene);
  bake_mirroring(scene);
  for (Material& material : scene.materials) {
    material.roughness_texture.reset();
    // There is one set of UVs, and it is the base texture's.
    const Texture base = material.base_texture.value_or(Texture{});
    for (std::optional<Texture>* slot : texture_slots(material)) {
      if (*slot && ((*slot)->uv_set != base.uv_set || (*slot)->uv_scale != base.uv_scale)) {
        material.emissive *= slot == &material.emissive_texture ? 0 : 1;
        slot->reset();
      }
    }
  }
}

MaterialLibrary material_library(const Model& model) {
  MaterialLibrary library;
  UniqueNames names;
  const auto add = [&](const Material& material) {
    library.names.push_back(names.claim(plain_word(material.name)));
    library.text += fmt::format("{}newmtl {}\n", library.text.empty() ? "" : "\n", library.names.back());
    describe(material, model, library.text);
  };
  std::ranges::for_each(model.scene->materials, add);
  add(Material{.name = "none"});
  return library;
}

}  // namespace ripkit
