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
  /// For messages: "DXT5", "DXGI 95", "32-bit".
  std::string format_name;
  /// Empty for a format that ripkit does not decode.
  std::variant<std::monostate, BlockFormat, PixelFormat> format;
  Bytes pixels;

  bool decodable() const { return format.index() != 0; }
};

/// `file` stands at the magic. Throws if the largest level is cut short.
Dds read_dds(Reader file);

Pixels decode(const Dds& dds);

}  // namespace ripkit
