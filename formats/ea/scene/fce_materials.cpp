#include "ea/scene/fce_materials.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "codec/image_file.hpp"
#include "codec/tga_file.hpp"
#include "codec/tga_store.hpp"
#include "model/paint.hpp"

namespace ripkit::ea {

FceTextures link_fce_textures(const FceFile& model, std::string_view stem, const Companions& companions) {
  const auto read = [](const Source& file, Diagnostics& /*diagnostics*/) { return decode_tga(file.read().bytes()); };
  FceTextures textures;
  for (const FcePart& part : model.parts) {
    for (const FceTriangle& triangle : part.triangles) {
      if (!textures.contains(triangle.page)) {
        textures.try_emplace(triangle.page, Link(companions, fmt::format("{}{:02}.tga", stem, triangle.page), {""}),
                             read);
      }
    }
  }
  return textures;
}

FceSurface::FceSurface(const FceTriangle& triangle)
    : page(triangle.page),
      two_sided((triangle.flags & FceTriangle::two_sided) != 0),
      translucent((triangle.flags & FceTriangle::translucent) != 0) {}

Index FceMaterials::add(const FceSurface& surface, std::size_t color) {
  const bool is_textured = texture_of(surface.page) != nullptr;
  const auto [known, is_new] = materials_.try_emplace({surface, is_textured ? color : 0}, scene_.materials.size());
  if (!is_new) {
    return known->second;
  }
  Material material{.name = "untextured", .double_sided = surface.two_sided};
  if (is_textured) {
    const Image image = painted(surface.page, color);
    material.name = image.name;
    material.base_texture = Texture{.image = images_.add(image)};
    material.alpha_mode = AlphaMode::mask;
  }
  if (surface.two_sided) {
    material.name += ".two_sided";
  }
  if (surface.translucent) {
    material.name += ".translucent";
    material.base_color.a = 0.5F;
    material.alpha_mode = AlphaMode::blend;
  }
  return scene_.add(std::move(material));
}

void FceMaterials::report_on_paint() const {
  const FcePaint paint = paint_of(0);
  const bool shows = std::ranges::any_of(pages_ | std::views::values, [&](const Pixels* texture) {
    return texture != nullptr && paint.has_primary_texels(*texture);
  });
  report_paint(shows, "no texture of this model has a painted area", context_.diagnostics);
}

const Pixels* FceMaterials::texture_of(std::uint32_t page) {
  const auto [known, is_new] = pages_.try_emplace(page);
  if (is_new) {
    known->second = textures_.at(page).get(context_.diagnostics);
  }
  return known->second;
}

FcePaint FceMaterials::paint_of(std::size_t color) const {
  return {model_.version, model_.colors.empty() ? std::nullopt : std::optional(model_.colors.at(color)),
          context_.options.paint};
}

Image FceMaterials::painted(std::uint32_t page, std::size_t color) {
  const Linked<Pixels>& texture = textures_.at(page);
  const Source& file = *texture.file();
  const Image stored{std::string(file_stem(file.name())),
                     texture.peek()->width(),
                     texture.peek()->height(),
                     [texture] { return *texture.peek(); },
                     file.path(),
                     ImageOrigin{tga_store(file)}};
  images_.add_source(stored);
  const std::optional<Rgb>& primary = context_.options.paint;
  Image image = derive(stored, primary ? hex_of(*primary) : fmt::format("color{}", color + 1),
                       [paint = paint_of(color)](Pixels pixels) { return paint.baked_into(std::move(pixels)); });
  // Two models may share a texture, and yet have colours of their own.
  image.identity += fmt::format(":{}:{}", color, path_);
  return image;
}

}  // namespace ripkit::ea
