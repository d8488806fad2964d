#include "export/obj_materials.hpp"

#include <fmt/format.h>

#include <algorithm>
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

void describe(const Material& material, const Model& model, std::string& text) {
  const auto out = std::back_inserter(text);
  const auto color = [&](std::string_view key, glm::vec3 linear) {
    const glm::vec3 srgb = to_srgb(linear);
    fmt::format_to(out, "{} {:.4g} {:.4g} {:.4g}\n", key, srgb.r, srgb.g, srgb.b);
  };
  const auto map = [&](std::string_view key, const std::optional<Texture>& texture) {
    if (texture) {
      const bool clamped = texture->sampler.wrap_u == Wrap::clamp && texture->sampler.wrap_v == Wrap::clamp;
      fmt::format_to(out, "{} {}{}\n", key, clamped ? "-clamp on " : "", model.image_names[texture->image]);
    }
  };
  color("Kd", material.base_color);
  color("Ks", glm::vec3(material.specular_texture ? 0.04F : 0));
  color("Ke", material.emissive);
  fmt::format_to(out, "d {:.4g}\nillum {}\n", material.alpha_mode == AlphaMode::blend ? material.base_color.a : 1,
                 material.unlit ? 0 : 2);
  map("map_Kd", material.base_texture);
  map("map_d", material.alpha_mode == AlphaMode::opaque ? std::nullopt : material.base_texture);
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
