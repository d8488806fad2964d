#include "vdrift/materials.hpp"

#include "base/color.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/baking.hpp"
#include "vdrift/companions.hpp"

namespace ripkit::vdrift {

void Look::set_textures(std::vector<std::string> names) {
  names.resize(3);
  diffuse = std::move(names[0]);
  specular = std::move(names[1]);
  normal = std::move(names[2]);
}

void Look::list_textures(std::vector<std::string>& names) const {
  names.insert(names.end(), {diffuse, specular, normal});
  for (const Glow& glow : glows) {
    names.push_back(glow.texture);
  }
}

Index Materials::add(const Look& look) {
  auto known = materials_.find(look);
  if (known == materials_.end()) {
    known = materials_.emplace(look, scene_.add(material_of(look))).first;
  }
  return known->second;
}

Material Materials::material_of(const Look& look) {
  const glm::vec4 color = glm::vec4(look.color[0], look.color[1], look.color[2], look.opacity) / 255.F;
  Material material{.name = std::string(file_stem(look.diffuse)),
                    .base_color = to_linear(color),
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
  if (std::optional<Image> glow = glow_of(look)) {
    material.name = material.name.empty() ? glow->name : material.name;
    material.emissive_texture = texture_of(std::move(*glow), look);
    material.emissive = glm::vec3(1);
  }
  return material;
}

std::optional<Image> Materials::glow_of(const Look& look) {
  check_limit(look.glows.size(), limits::nesting, "lights on one part");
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
  const auto [known, added] = opened_.try_emplace(name);
  std::optional<OpenedImage>& opened = known->second;
  if (const std::optional<Source> source = added && !name.empty() ? find(name) : std::nullopt) {
    read_or_warn(*source, context_.diagnostics, [&] { opened = open_image(*source); });
    if (opened && sources_.insert(source->path()).second) {
      scene_.source_images.push_back(opened->image);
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

Texture Materials::texture_of(Image image, const Look& look) {
  const auto [known, added] = images_by_identity_.try_emplace(image.identity, scene_.images.size());
  if (added) {
    scene_.add(std::move(image));
  }
  return {known->second, {.wrap_u = look.wrap_u, .wrap_v = look.wrap_v, .mipmaps = look.mipmaps}};
}

}  // namespace ripkit::vdrift
