#include "ea/scene/crp_page.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <ranges>

#include "base/attempt.hpp"
#include "codec/image_file.hpp"

namespace ripkit::ea {
namespace {

enum class CrpPaintZone { none, body, cabin };

/// The game divides alpha into twenty steps. The first is a hole, the middle one glass, and the last plain colour.
CrpPaintZone paint_zone_of(Rgba texel) {
  const unsigned step = (texel.a + 1U) * 20 >> 8U;
  if (step % 10 == 0) {
    return CrpPaintZone::none;
  }
  return step == 3 || step == 4 ? CrpPaintZone::cabin : CrpPaintZone::body;
}

void paint_tile(std::span<Rgba> texels, const CarColors& colors) {
  for (Rgba& texel : texels) {
    if (const CrpPaintZone zone = paint_zone_of(texel); zone != CrpPaintZone::none) {
      const Rgb& paint = zone == CrpPaintZone::cabin ? colors.cabin : colors.body;
      const auto shaded = [red = texel.r](unsigned channel) { return static_cast<std::uint8_t>(channel * red >> 8U); };
      texel = {shaded(paint[0]), shaded(paint[1]), shaded(paint[2]), 255};
    }
  }
}

void copy_tile(const Pixels& tile, glm::ivec2 position, Pixels& page) {
  const glm::ivec2 first = glm::max(position, 0);
  const glm::ivec2 end =
      glm::min(position + glm::ivec2(tile.width(), tile.height()), glm::ivec2(page.width(), page.height()));
  for (int y = first.y; y < end.y && first.x < end.x; ++y) {
    const std::size_t from = std::size_t{tile.width()} * (y - position.y) + (first.x - position.x);
    const std::size_t to = std::size_t{page.width()} * y + first.x;
    std::ranges::copy(tile.colors().subspan(from, end.x - first.x), page.colors().subspan(to).begin());
  }
}

}  // namespace

Pixels CrpPage::assemble(const std::optional<CarColors>& colors) const {
  Pixels page(size.x, size.y);
  for (const PageTile& tile : std::views::reverse(tiles)) {
    Pixels pixels = decode(tile.image.load());
    if (colors && tile.takes_paint) {
      paint_tile(pixels.colors(), *colors);
    }
    copy_tile(pixels, tile.position, page);
  }
  return page;
}

bool CrpPage::shows_body_paint() const {
  return std::ranges::any_of(tiles, [](const PageTile& tile) {
    // Damage is left for the export to report.
    const auto pixels = attempt([&] { return decode(tile.image.load()); });
    return tile.takes_paint && pixels && std::ranges::contains(pixels->colors(), CrpPaintZone::body, paint_zone_of);
  });
}

}  // namespace ripkit::ea
