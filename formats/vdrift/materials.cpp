#include "vdrift/materials.hpp"

#include <ranges>

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "model/paint.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/baking.hpp"

namespace ripkit::vdrift {

void Look::set_textures(std::vector<std::string> names) {
  names.resize(3);
  diffuse = std::move(names[0]);
  specular = std::move(names[1]);
  normal = std::move(names[2]);
}

void Look::list_textures(std::vector<std::string>& names) const {
  names.insert(names.end(), {diffuse, specular, normal});
  names.append_range(glows | std::views::transform(&Glow::texture));
}

Index Materials::add(const Look& look) {
  auto known = materials_.find(look);
  if (known == materials_.end()) {
    known = materials_.emplace(look, scene_.add(material_of(look))).first;
    if (look.repainted && !shows_repaint_) {
      const OpenedImage* diffuse = open(look.diffuse);
      shows_repaint_ = diffuse == nullptr ||
                       (diffuse->has_alpha && lets_paint_through([&] { return decode(diffuse->image.load()); }));
    }
  }
  return known->second;
}

Material Materials::material_of(const Look& look) {
  Material material{.name = std::string(file_stem(look.diffuse)),
                    .base_color = linear_of(look.color, static_cast<float>(look.opacity) / 255),
                    .alpha_mode = look.alpha == Look::Alpha::blend ? AlphaMode::blend : AlphaMode::opaque,
                    .double_sided = look.double_sided,
                    .unlit = look.unlit};
  if (const OpenedImage* diffuse = open(look.diffuse)) {
    const bool masked = look.alpha == Look::Alpha::paint_mask;
    material.base_texture =
        texture_of(masked && diffuse->has_alpha ? painted(diffuse->image, look.color) : diffuse->image, look);
    if (masked) {
      material.base_color = glm::vec4(1);
    }
    if (look.alpha == Look::Alpha::cut_out && diffuse->has_alpha) {
      material.alpha_mode = AlphaMode::mask;
    }
  } else if (look.stand_in) {
    material.base_color = linear_of(*look.stand_in, material.base_color.a);
  }
  if (look.unlit) {
    return material;
  }
  if (const OpenedImage* specular = open(look.specular)) {
    material.specular_texture = texture_of(specular->image, look);
    if (specular->has_alpha) {
      material.roughness_texture = texture_of(roughness_map(specular->image), look);
    } else {
      material.roughness = roughness_of(255);
    }
  }
  if (const OpenedImage* bumps = open(look.normal)) {
    material.normal_texture = texture_of(normal_map(bumps->image), look);
  }
  if (const std::optional<Image> glow = glow_of(look)) {
    material.name = material.name.empty() ? glow->name : material.name;
    material.emissive_texture = texture_of(*glow, look);
    material.emissive = glm::vec3(1);
  }
  return material;
}

std::optional<Image> Materials::glow_of(const Look& look) {
  check_limit(look.glows.size(), limits::vdrift_lights, "lights on one part");
  std::optional<Image> sum;
  for (const Glow& glow : look.glows) {
    if (const OpenedImage* opened = open(glow.texture)) {
      const Image image = glow.color == white ? opened->image : multiplied(opened->image, glow.color);
      sum = sum ? added(*sum, image) : image;
    }
  }
  return sum;
}

const OpenedImage* Materials::open(const std::string& name) {
  const auto [known, is_new] = opened_.try_emplace(name);
  std::optional<OpenedImage>& opened = known->second;
  if (const std::optional<Source> source = is_new && !name.empty() ? find(name) : std::nullopt) {
    try_companion(source->name(), context_.diagnostics, [&] { opened = open_image(*source); });
    if (opened) {
      images_.add_source(opened->image);
      if (equal_ignoring_case(file_extension(source->name()), ".dds")) {
        warn_unconfirmed(context_.diagnostics, "DDS textures in VDrift");
      }
    }
  }
  return opened ? &*opened : nullptr;
}

/// Textures were moved between PNG and DDS without every file that names them being told.
std::optional<Source> Materials::find(const std::string& name) const {
  if (std::optional<Source> source = context_.companions.find(name, folders_)) {
    return source;
  }
  const std::string_view extension = file_extension(name);
  const std::string other =
      name.substr(0, name.size() - extension.size()) + (equal_ignoring_case(extension, ".png") ? ".dds" : ".png");
  std::optional<Source> source = context_.companions.find(other, folders_);
  if (source) {
    context_.diagnostics.warn(Code::missing_companion, fmt::format("{} not found; {} is used instead", name, other));
  }
  return source ? source : context_.find_or_warn(name, folders_);
}

Texture Materials::texture_of(const Image& image, const Look& look) {
  return {images_.add(image), {.wrap_u = look.wrap_u, .wrap_v = look.wrap_v, .mipmaps = look.mipmaps}};
}

}  // namespace ripkit::vdrift
