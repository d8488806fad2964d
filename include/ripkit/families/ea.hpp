#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "ripkit/source.hpp"

namespace ripkit {

/// Transparency that an image does not declare.
struct ColorKey {
  enum class Kind { automatic, none, zero16, index, rgb };

  Kind kind = Kind::automatic;
  std::uint8_t index = 0;
  std::array<std::uint8_t, 3> rgb{};
};

namespace ea {

struct Options {
  ColorKey color_key;
  /// For paletted images that bring no palette.
  std::optional<Source> palette;
  bool mips = false;
};

}  // namespace ea
}  // namespace ripkit

namespace ripkit::limits {

/// Porsche Unleashed: the items of all articles; the corners of all primitives; the pages of a car and the side of one;
/// the texels of all tiles; and the styles of a `.tpg` or the colours of a `.clr`.
inline constexpr std::uint64_t crp_items = 1 << 20;
inline constexpr std::uint64_t crp_corners = 1 << 23;
inline constexpr std::uint64_t crp_pages = 32;
inline constexpr std::uint64_t crp_page_side = 2048;
inline constexpr std::uint64_t crp_tile_texels = 1 << 26;
inline constexpr std::uint64_t crp_choices = 64;
/// FCE: the texture pages of a model.
inline constexpr std::uint64_t fce_pages = 100;

/// EA shapes: records in the chain of one entry; and how many times over the entries of an archive, or the members
/// of a container, may use its bytes.
inline constexpr std::uint64_t shape_records = 64;
inline constexpr std::uint64_t shape_reuse = 64;

}  // namespace ripkit::limits
