#pragma once

#include <glm/vec4.hpp>

#include "codec/blocks.hpp"
#include "codec/packed_pixels.hpp"

namespace ripkit {

/// How the pixels of a DDS file are stored.
struct DdsPixels {
  enum class Alpha { straight, premultiplied, opaque };
  using Palette = std::vector<Rgba>;

  /// For messages: "DXT5", "DXGI 98", "32-bit".
  std::string format_name;
  /// Empty for a format that ripkit does not decode.
  std::variant<std::monostate, BlockFormat, PixelFormat, Palette> format;
  Alpha alpha = Alpha::straight;
  /// Channels run from -1 to 1, which becomes 0 to 255.
  bool is_signed = false;

  bool decodable() const { return format.index() != 0; }
  bool is(BlockFormat blocks) const;
  /// Whether the same bytes mean the same pixels in both, apart from an alpha channel that one of them ignores.
  bool is_stored_like(const DdsPixels& other) const;
  /// Whether there is room for alpha.
  bool has_alpha() const;
  /// The bytes of one picture; 0 unless decodable.
  std::uint64_t size_of(std::uint32_t width, std::uint32_t height) const;
  /// Throws, naming the format, unless decodable.
  void require_decodable() const;
  Pixels decode(Bytes data, std::uint32_t width, std::uint32_t height) const;
  /// Throws, naming the format and giving `advice`, unless patch() can be used.
  void require_encodable(std::string_view advice) const;
  /// As patch_blocks() or patch_colors().
  void patch(std::span<std::uint8_t> data, EditedPixels& level) const;
};

// The three ways in which a header names a pixel format. A Palette comes back blank, for the caller to fill.

DdsPixels dds_pixels_of_masks(std::uint32_t flags, std::uint32_t bit_count, glm::uvec4 masks);
DdsPixels dds_pixels_of_code(std::string_view four_cc);
DdsPixels dds_pixels_of_dxgi(std::uint32_t id, std::uint32_t alpha_mode);

}  // namespace ripkit
