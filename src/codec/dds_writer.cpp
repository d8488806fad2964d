#include "codec/dds_writer.hpp"

#include <array>
#include <cstring>

#include "base/reader.hpp"

namespace ripkit {
namespace {

constexpr std::uint32_t four_cc(std::string_view code) {
  return static_cast<std::uint32_t>(code[0] | code[1] << 8 | code[2] << 16 | code[3] << 24);
}

/// As it is stored. The fields from `dxgi_format` on are there only if `code` is DX10.
struct StoredDdsHeader {
  static constexpr std::uint32_t has_code = 0x4;

  std::uint32_t magic = four_cc("DDS ");
  std::uint32_t size = 124;
  std::uint32_t flags = 0;
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::uint32_t pitch = 0;
  std::uint32_t depth = 0;
  std::uint32_t mip_count = 0;
  std::array<std::uint32_t, 11> reserved{};
  std::uint32_t format_size = 32;
  std::uint32_t pixel_flags = has_code;
  std::uint32_t code = 0;
  std::uint32_t bit_count = 0;
  std::array<std::uint32_t, 4> masks{};
  std::array<std::uint32_t, 5> capabilities{};
  std::uint32_t dxgi_format = 0;
  std::uint32_t dimension = 0;
  std::uint32_t resource_flags = 0;
  std::uint32_t array_size = 0;
  std::uint32_t alpha_mode = 0;

  bool is_extended() const { return (pixel_flags & has_code) != 0 && code == four_cc("DX10"); }
  Bytes bytes() const {
    return bytes_of(std::span(this, 1)).first(is_extended() ? sizeof *this : offsetof(StoredDdsHeader, dxgi_format));
  }
};

void name_block_format(BlockFormat format, bool premultiplied, StoredDdsHeader& header) {
  constexpr std::array straight_codes{"DXT1", "DXT3", "DXT5", "ATI1", "ATI2", "DX10"};
  constexpr std::array premultiplied_codes{"DXT1", "DXT2", "DXT4", "ATI1", "ATI2", "DX10"};
  constexpr std::uint32_t dxgi_bc7 = 98;
  header.code = four_cc((premultiplied ? premultiplied_codes : straight_codes).at(std::to_underlying(format)));
  header.dxgi_format = dxgi_bc7;
}

void name_pixel_format(const PixelFormat& format, StoredDdsHeader& header) {
  constexpr std::uint32_t with_alpha = 0x1;
  constexpr std::uint32_t rgb = 0x40;
  header.pixel_flags = rgb | (format.alpha != 0 ? with_alpha : 0);
  header.bit_count = 8 * format.bytes;
  header.masks = {format.red, format.green, format.blue, format.alpha};
}

}  // namespace

std::vector<Blob> write_dds(const DdsPixels& pixels, std::uint32_t width, std::uint32_t height,
                            std::vector<Blob> levels) {
  StoredDdsHeader header;
  if (const auto* blocks = std::get_if<BlockFormat>(&pixels.format)) {
    name_block_format(*blocks, pixels.alpha == DdsPixels::Alpha::premultiplied, header);
  } else {
    name_pixel_format(std::get<PixelFormat>(pixels.format), header);
  }
  return write_dds_like(header.bytes(), width, height, std::move(levels));
}

std::vector<Blob> write_dds_like(Bytes header, std::uint32_t width, std::uint32_t height, std::vector<Blob> levels) {
  constexpr std::uint32_t required_flags = 0x1007;
  constexpr std::uint32_t has_pitch = 0x8;
  constexpr std::uint32_t has_linear_size = 0x80000;
  constexpr std::uint32_t has_mip_count = 0x20000;
  constexpr std::uint32_t texture = 0x1000;
  constexpr std::uint32_t with_mip_levels = 0x400008;
  constexpr std::uint32_t two_dimensions = 3;

  StoredDdsHeader fields;
  std::memcpy(static_cast<void*>(&fields), header.data(), std::min(header.size(), sizeof fields));
  const bool has_code = (fields.pixel_flags & StoredDdsHeader::has_code) != 0;
  const bool has_mips = levels.size() > 1;
  fields.flags = required_flags | (has_code ? has_linear_size : has_pitch) | (has_mips ? has_mip_count : 0);
  fields.height = height;
  fields.width = width;
  fields.pitch = static_cast<std::uint32_t>(levels.at(0).size() / (has_code ? 1 : height));
  fields.depth = 0;
  fields.mip_count = static_cast<std::uint32_t>(levels.size());
  fields.capabilities = {texture | (has_mips ? with_mip_levels : 0)};
  fields.dimension = two_dimensions;
  fields.resource_flags = 0;
  fields.array_size = 1;

  Buffer written(header.begin(), header.end());  // with its palette, if it has one
  std::ranges::copy(fields.bytes(), written.begin());
  levels.insert(levels.begin(), Blob::own(std::move(written)));
  return levels;
}

std::vector<Blob> write_uncompressed_dds(std::vector<Pixels> levels) {
  const auto owner = std::make_shared<std::vector<Pixels>>(std::move(levels));
  std::vector<Blob> pieces;
  for (Pixels& level : *owner) {
    for (Rgba& color : level.colors()) {
      std::swap(color.r, color.b);
    }
    pieces.emplace_back(owner, level.bytes());
  }
  return write_dds({.format = pixel_formats::argb8888}, owner->front().width(), owner->front().height(),
                   std::move(pieces));
}

}  // namespace ripkit
