#include "ea/scene/crp_materials.hpp"

#include <algorithm>
#include <ranges>

#include "model/pixels.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {

bool is_crp_car(const CrpTree& tree) {
  return std::ranges::any_of(tree.materials | std::views::values, [](const CrpMaterial& material) {
    return material.method == "CarExt" || material.method == "CarExtEnv";
  });
}

std::optional<Index> CrpMaterials::add(const CrpMaterial& stored) {
  const std::uint32_t number = textures_.original_of(stored.page);
  const auto [known_page, is_new_page] = pages_.try_emplace(number);
  if (is_new_page) {
    known_page->second = add_page(number);
  }
  const std::optional<PageInScene>& page = known_page->second;
  if (!page) {
    return std::nullopt;
  }
  const bool is_window = colors_ && stored.method == "CarWindow";
  Material material{
      .name = fmt::format("page{}{}{}", number, is_window ? ".window" : "", stored.two_sided ? ".two_sided" : ""),
      .alpha_mode = is_window ? AlphaMode::blend : page->alpha_mode,
      .double_sided = stored.two_sided};
  if (page->image) {
    material.base_texture = Texture{.image = *page->image};
  }
  const auto [known, is_new] = by_name_.try_emplace(material.name, scene_.materials.size());
  if (is_new) {
    scene_.add(std::move(material));
  }
  return known->second;
}

std::optional<CrpMaterials::PageInScene> CrpMaterials::add_page(std::uint32_t number) {
  if (textures_.empty()) {
    context_.diagnostics.warn(Code::missing_companion, "has no shape archive for its pages, so it is untextured");
    return PageInScene{};
  }
  std::optional<PageInScene> added = PageInScene{};
  const std::string name = fmt::format("page{}", number);
  const auto add = [&] {
    std::optional<CrpPage> page = textures_.page(number, options_, context_);
    if (!page) {
      added.reset();
    }
    if (!page || page->tiles.empty()) {
      return;
    }
    for (const PageTile& tile : page->tiles) {
      tile_texels_ += std::uint64_t{tile.image.width} * tile.image.height;
    }
    check_limit(tile_texels_, limits::crp_tile_texels, "texels in tiles");
    if (!colors_) {
      // A showroom's alpha mode depends on the pixels, so they are needed now.
      Pixels pixels = page->assemble(std::nullopt);
      added->alpha_mode = alpha_mode_of(pixels);
      added->image = scene_.add(image_of(name, std::move(pixels)));
      return;
    }
    shows_paint_ = shows_paint_ || (context_.options.paint && page->shows_body_paint());
    const glm::uvec2 size = page->size;
    const auto load = [shared = std::make_shared<const CrpPage>(std::move(*page)), colors = colors_] {
      return shared->assemble(colors);
    };
    added->alpha_mode = AlphaMode::mask;
    added->image = scene_.add(Image{name, size.x, size.y, load, fmt::format("{}:{}", name, identity_)});
  };
  try_piece(name, context_.diagnostics, add);
  return added;
}

}  // namespace ripkit::ea
