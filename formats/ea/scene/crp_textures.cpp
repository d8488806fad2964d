#include "ea/scene/crp_textures.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <ranges>

#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

Tpg usual_page_layout(const CrpTree& tree) {
  const bool has_twin_page = std::ranges::any_of(tree.materials | std::views::values, [](const CrpMaterial& material) {
    return material.method == "CarExtEnv" && material.page == 1;
  });
  Tpg layout;
  for (const std::uint32_t file : tree.archives | std::views::keys) {
    layout.archives[file].page = has_twin_page && file > 0 ? file + 1 : file;
  }
  if (has_twin_page) {
    layout.pages[1].source = 0;
  }
  return layout;
}

bool is_tile_used(const TpgTile& tile, const CarOptions& options) {
  const auto holds = [&](CarOption condition) { return options.holds(condition); };
  return tile.in_showroom && (tile.conditions.empty() || std::ranges::any_of(tile.conditions, holds));
}

/// The smallest powers of two that hold them all.
glm::ivec2 size_to_hold(const std::vector<PageTile>& tiles) {
  glm::ivec2 size(1);
  for (const PageTile& tile : tiles) {
    size = glm::max(size, tile.position + glm::ivec2(tile.image.width, tile.image.height));
  }
  return {std::bit_ceil<unsigned>(size.x), std::bit_ceil<unsigned>(size.y)};
}

}  // namespace

CrpTextures::CrpTextures(const CrpTree& tree, const Source& source, const Tpg* tpg, const Companions& companions,
                         const SearchPath& folders) {
  check_limit(tree.archives.size(), limits::crp_pages, "shape archives");
  const auto has_page = [](const TpgArchive& archive) { return archive.page.has_value(); };
  is_guessed_ = tpg == nullptr || std::ranges::none_of(tpg->archives | std::views::values, has_page);
  layout_ = is_guessed_ ? usual_page_layout(tree) : *tpg;
  for (const auto& [file, plan] : layout_.archives) {
    if (!plan.shared_name.empty()) {
      if (const Link link(companions, plan.shared_name, folders); link.file()) {
        archives_.emplace(file, TextureArchive::linked(link));
      } else {
        missing_.push_back(link.name());
      }
    } else if (const auto item = tree.archives.find(file); item != tree.archives.end()) {
      const std::string name = fmt::format("archive {}", file);
      const auto slice = attempt([&] { return source.slice(name, item->second.offset, item->second.size); });
      const Source stored = slice ? *slice : Source::unreadable(source.path() + "/" + name, slice.error());
      archives_.emplace(file, TextureArchive::linked(Link(name, stored, "")));
    }
  }
}

std::uint32_t CrpTextures::original_of(std::uint32_t page) const {
  const auto plan = layout_.pages.find(page);
  return plan != layout_.pages.end() ? plan->second.source.value_or(page) : page;
}

std::optional<CrpPage> CrpTextures::page(std::uint32_t number, const CarOptions& options,
                                         const BuildContext& context) const {
  std::optional<CrpPage> page;
  for (const auto& [file, linked] : archives_) {
    const TpgArchive& plan = layout_.archives.at(file);
    if (plan.page != number) {
      continue;
    }
    if (!page) {
      page.emplace();
    }
    if (const TextureArchive* archive = linked.get(context.diagnostics)) {
      page->tiles.append_range(tiles_of(*archive, plan, options, context));
    }
  }
  if (page) {
    const auto plan = layout_.pages.find(number);
    const glm::ivec2 given = plan != layout_.pages.end() ? plan->second.size : glm::ivec2(0);
    const glm::ivec2 needed = size_to_hold(page->tiles);
    page->size = {given.x > 0 ? given.x : needed.x, given.y > 0 ? given.y : needed.y};
    check_limit(std::max(page->size.x, page->size.y), limits::crp_page_side, "texels on one side of a page");
  }
  return page;
}

std::vector<PageTile> CrpTextures::tiles_of(const TextureArchive& archive, const TpgArchive& plan,
                                            const CarOptions& options, const BuildContext& context) const {
  constexpr int farthest = limits::image_side;
  Options full_size = context.options.ea;
  full_size.mips = false;
  Diagnostics messages;
  ShapePictures pictures(archive.shapes(), full_size, messages);
  std::vector<PageTile> tiles;
  // Without a .tpg to choose among tiles, those with a number are taken for the alternatives, and come last.
  std::vector<PageTile> alternatives;
  for (const auto& [position, entry] : std::views::enumerate(archive.shapes().entries)) {
    const std::string name = lower_case(trim(entry.name));
    const auto listed = plan.tiles.find(name);
    const TpgTile rules = listed != plan.tiles.end() ? listed->second : TpgTile{};
    const bool is_alternative = is_guessed_ && !name.empty() && name.back() >= '0' && name.back() <= '9';
    const auto add = [&] {
      for (Image& image : pictures.images_of(position)) {
        const glm::ivec2 place = glm::clamp(entry.chain().head.position, -farthest, farthest) + plan.offset;
        (is_alternative ? alternatives : tiles).emplace_back(std::move(image), place, rules.takes_paint);
      }
    };
    if (is_tile_used(rules, options)) {
      try_piece(pictures.name_of(position), messages, add, {Level::warning, Code::bad_companion});
    }
  }
  tiles.append_range(std::views::as_rvalue(alternatives));
  pictures.warn_of_missing_palettes();
  // The notes are about mip levels, which a page does not take.
  messages.keep_if([](const Message& message) { return message.level != Level::note; });
  context.diagnostics.merge(messages, archive.name());
  return tiles;
}

}  // namespace ripkit::ea
