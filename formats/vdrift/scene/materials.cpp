#include "vdrift/scene/materials.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"
#include "model/paint.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/scene/baking.hpp"

namespace ripkit::vdrift {

Index SceneMaterials::add(const DrawStyle& style) {
  auto known = materials_.find(style);
  if (known == materials_.end()) {
    known = materials_.emplace(style, scene_.add(material_of(style))).first;
    if (style.repainted && !shows_repaint_) {
      const OpenedImage* diffuse = open(style.diffuse);
      shows_repaint_ = diffuse == nullptr ||
                       (diffuse->has_alpha && lets_paint_through([&] { return decode(diffuse->image.load()); }));
    }
  }
  return known->second;
}

Material SceneMaterials::material_of(const DrawStyle& style) {
  Material material{.name = std::string(file_stem(style.diffuse)),
                    .base_color = linear_of(style.color, static_cast<float>(style.opacity) / 255),
                    .alpha_mode = style.alpha == DrawStyle::Alpha::blend ? AlphaMode::blend : AlphaMode::opaque,
                    .double_sided = style.double_sided,
                    .unlit = style.unlit};
  if (const OpenedImage* diffuse = open(style.diffuse)) {
    const bool masked = style.alpha == DrawStyle::Alpha::paint_mask;
    material.base_texture =
        texture_of(masked && diffuse->has_alpha ? painted(diffuse->image, style.color) : diffuse->image, style);
    if (masked) {
      material.base_color = glm::vec4(1);
    }
    if (style.alpha == DrawStyle::Alpha::cut_out && diffuse->has_alpha) {
      material.alpha_mode = AlphaMode::mask;
    }
  } else if (style.stand_in) {
    material.base_color = linear_of(*style.stand_in, material.base_color.a);
  }
  if (style.unlit) {
    return material;
  }
  if (const OpenedImage* specular = open(style.specular)) {
    material.specular_texture = texture_of(specular->image, style);
    if (specular->has_alpha) {
      material.roughness_texture = texture_of(roughness_map(specular->image), style);
    } else {
      material.roughness = roughness_of(255);
    }
  }
  if (const OpenedImage* bumps = open(style.normal)) {
    material.normal_texture = texture_of(normal_map(bumps->image), style);
  }
  if (const std::optional<Image> glow = glow_of(style)) {
    material.name = material.name.empty() ? glow->name : material.name;
    material.emissive_texture = texture_of(*glow, style);
    material.emissive = glm::vec3(1);
  }
  return material;
}

std::optional<Image> SceneMaterials::glow_of(const DrawStyle& style) {
  check_limit(style.glows.size(), limits::vdrift_lights, "lights on one part");
  std::optional<Image> sum;
  for (const Glow& glow : style.glows) {
    if (const OpenedImage* opened = open(glow.texture)) {
      const Image image = glow.color == white ? opened->image : multiplied(opened->image, glow.color);
      sum = sum ? added(*sum, image) : image;
    }
  }
  return sum;
}

const OpenedImage* SceneMaterials::open(const std::string& name) {
  const auto [known, is_new] = opened_.try_emplace(name);
  if (is_new && !name.empty()) {
    known->second = files_.texture(name, diagnostics_);
    if (known->second != nullptr) {
      images_.add_source(known->second->image);
    }
  }
  return known->second;
}

Texture SceneMaterials::texture_of(const Image& image, const DrawStyle& style) {
  return {images_.add(image), {.wrap_u = style.wrap_u, .wrap_v = style.wrap_v, .mipmaps = style.mipmaps}};
}

}  // namespace ripkit::vdrift
