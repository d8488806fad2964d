#pragma once

#include "base/reader.hpp"
#include "codec/blocks.hpp"
#include "codec/packed_pixels.hpp"

namespace ripkit {

/// The header of a DDS file, and the bytes of its largest level.
struct Dds {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t mip_count = 1;
  /// For messages: "DXT5", "DXGI 98", "32-bit".
  std::string format_name;
  /// Empty for a format that ripkit does not decode.
  std::variant<std::monostate, BlockFormat, PixelFormat> format;
  Bytes pixels;

  bool decodable() const { return format.index() != 0; }
  /// How many bytes `pixels` must have; 0 unless decodable.
  std::uint64_t level_size() const;
};

/// The longest header, its magic included.
inline constexpr std::size_t dds_header_size = 148;

/// Moves `file` from the magic to the pixels, and leaves Dds::pixels empty.
Dds read_dds_header(Reader& file);

/// `file` stands at the magic. Throws if the largest level is cut short.
Dds read_dds(Reader file);

Pixels decode(const Dds& dds);

}  // namespace ripkit
