#pragma once

#include "fsh/pixel_types.hpp"
#include "fsh/record.hpp"

namespace ripkit::fsh {

/// Where the pixels of one level of an image lie in its payload, and in what order.
struct Level {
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

  std::uint32_t padded_width() const;
  std::uint32_t padded_height() const;
  /// In bytes, with padding.
  std::uint64_t row_size() const;
  std::uint64_t size() const;
  std::uint64_t end() const { return offset + size(); }
};

/// The full size first, then the mip levels if the record really holds them. Throws if the first cannot be decoded.
std::vector<Level> levels_of(const Record& image, const PixelType& type);

}  // namespace ripkit::fsh
