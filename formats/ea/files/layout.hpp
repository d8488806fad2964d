#pragma once

#include "base/round_up.hpp"
#include "ea/files/pixel_types.hpp"
#include "ea/files/record.hpp"

namespace ripkit::ea {

/// Where the pixels of one level of an image lie in its payload, and in what order.
struct MipLevel {
  enum class Order { rows, tiles, morton, ps2 };

  const PixelType* type;
  std::uint32_t width;
  std::uint32_t height;
  std::uint64_t offset = 0;

  Order order = Order::rows;
  /// In bytes, for Order::rows.
  unsigned row_alignment = 1;
  /// In pixels. The image is padded to whole tiles.
  glm::uvec2 tile{1};

  glm::uvec2 dimensions() const { return {width, height}; }
  std::uint32_t padded_width() const { return static_cast<std::uint32_t>(round_up(width, tile.x)); }
  std::uint32_t padded_height() const { return static_cast<std::uint32_t>(round_up(height, tile.y)); }
  /// In bytes, with padding.
  std::uint64_t row_size() const;
  std::uint64_t size() const;
  std::uint64_t end() const { return offset + size(); }
};

/// The full size first, then the mip levels if the record really holds them. Throws if the first cannot be decoded.
std::vector<MipLevel> levels_of(const ShapeRecord& image, const PixelType& type);

/// Whether an image of this size can be halved `count` times.
bool fits_mip_levels(glm::uvec2 size, std::size_t count);

/// What `levels`, those of `image`, become at another size. Throws if no real file has shown how that is stored.
std::vector<MipLevel> resized_levels(ShapeRecord image, std::span<const MipLevel> levels, glm::uvec2 size);

}  // namespace ripkit::ea
