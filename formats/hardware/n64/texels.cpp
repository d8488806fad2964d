#include "hardware/n64/texels.hpp"

#include <numeric>

#include "codec/packed_pixels.hpp"

namespace ripkit::n64 {
namespace {

constexpr PixelFormat rgba32{4, 0xFF000000, 0xFF0000, 0xFF00, 0xFF, std::endian::big};
constexpr PixelFormat rgba16{2, 0xF800, 0x07C0, 0x003E, 0x0001, std::endian::big};
constexpr PixelFormat ia16{2, 0xFF00, 0xFF00, 0xFF00, 0x00FF, std::endian::big};
constexpr PixelFormat ia8{1, 0xF0, 0xF0, 0xF0, 0x0F};
constexpr PixelFormat ia4{1, 0x0E, 0x0E, 0x0E, 0x01};
constexpr PixelFormat i8{1, 0xFF, 0xFF, 0xFF, 0xFF};
constexpr PixelFormat i4{1, 0x0F, 0x0F, 0x0F, 0x0F};

Buffer packed_rows(const TexelLayout& layout, Bytes data) {
  const std::size_t row_size = layout.format.bytes_for(layout.width);
  // 32-bit texels are split over two banks, so their words are twice as long.
  const std::size_t half_word = layout.format.size == 3 ? 8 : 4;
  Buffer rows(row_size * layout.height);
  for (std::size_t y = 0; y < layout.height && y * layout.stride < data.size(); ++y) {
    const Bytes row = data.subspan(y * layout.stride);
    if (layout.interleaved && y % 2 == 1) {
      for (std::size_t x = 0; x < row_size; ++x) {
        rows[y * row_size + x] = (x ^ half_word) < row.size() ? row[x ^ half_word] : 0;
      }
    } else {
      std::copy_n(row.begin(), std::min(row_size, row.size()), &rows[y * row_size]);
    }
  }
  return rows;
}

/// What each of the first `count` values of a 4- or 8-bit texel stands for.
std::vector<Rgba> colors_of_values(const TexelLayout& layout, std::size_t count) {
  std::vector<Rgba> colors(count);
  if (layout.format.kind == TexelFormat::color_index) {
    decode_colors(layout.grey_palette ? ia16 : rgba16, layout.palette, colors);
    return colors;
  }
  Buffer values(count);
  std::ranges::iota(values, std::uint8_t{0});
  const auto& formats = layout.format.kind == TexelFormat::intensity ? std::array{i4, i8} : std::array{ia4, ia8};
  decode_colors(formats.at(layout.format.size), values, colors);
  return colors;
}

}  // namespace

bool TexelFormat::exists() const {
  switch (kind) {
    case rgba:
      return size == 2 || size == 3;
    case intensity_alpha:
      return size <= 2;
    case color_index:
    case intensity:
      return size <= 1;
    default:
      return false;
  }
}

std::string TexelFormat::name() const {
  constexpr std::array<std::string_view, 5> kinds{"RGBA", "YUV", "CI", "IA", "I"};
  return kind < kinds.size() && size <= 3 ? fmt::format("{}{}", kinds[kind], 4U << size)
                                          : fmt::format("format {} size {}", kind, size);
}

Pixels decode_texels(const TexelLayout& layout, Bytes data) {
  const Buffer rows = packed_rows(layout, data);
  const TexelFormat format = layout.format;
  if (format.size >= 2) {
    const PixelFormat& packing = format.size == 3 ? rgba32 : format.kind == TexelFormat::rgba ? rgba16 : ia16;
    return decode_pixels(packing, rows, layout.width, layout.height);
  }
  Pixels pixels = decode_indices(format.size == 0 ? IndexFormat::high_nibble_first : IndexFormat::bytes, rows,
                                 layout.width, layout.height);
  // Entries past the last one used are often left over from another texture.
  pixels.palette = colors_of_values(layout, std::size_t{std::ranges::max(pixels.bytes())} + 1);
  return pixels;
}

}  // namespace ripkit::n64
