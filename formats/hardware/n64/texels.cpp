#include "hardware/n64/texels.hpp"

#include <numeric>

#include "base/round_up.hpp"

namespace ripkit::n64 {
namespace {

constexpr PixelFormat rgba32{4, 0xFF000000, 0xFF0000, 0xFF00, 0xFF, std::endian::big};
constexpr PixelFormat rgba16{2, 0xF800, 0x07C0, 0x003E, 0x0001, std::endian::big};
constexpr PixelFormat ia16{2, 0xFF00, 0xFF00, 0xFF00, 0x00FF, std::endian::big};
constexpr PixelFormat ia8{1, 0xF0, 0xF0, 0xF0, 0x0F};
constexpr PixelFormat ia4{1, 0x0E, 0x0E, 0x0E, 0x01};
constexpr PixelFormat i8{1, 0xFF, 0xFF, 0xFF, 0xFF};
constexpr PixelFormat i4{1, 0x0F, 0x0F, 0x0F, 0x0F};

/// 32-bit texels are split over two banks, so their words are twice as long.
std::size_t half_word_of(TexelFormat format) { return format.size == 3 ? 8 : 4; }

/// What each of the first `count` values of a 4- or 8-bit texel stands for.
std::vector<Rgba> colors_of_values(const TexelLayout& layout, std::size_t count) {
  std::vector<Rgba> colors(count);
  if (layout.format.kind == TexelFormat::color_index) {
    decode_colors(layout.packing(), layout.palette, colors);
    return colors;
  }
  Buffer values(count);
  std::ranges::iota(values, std::uint8_t{0});
  decode_colors(layout.packing(), values, colors);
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

const PixelFormat& TexelLayout::packing() const {
  switch (format.kind) {
    case TexelFormat::color_index:
      return grey_palette ? ia16 : rgba16;
    case TexelFormat::intensity:
      return format.size == 0 ? i4 : i8;
    case TexelFormat::intensity_alpha:
      return format.size == 0 ? ia4 : format.size == 1 ? ia8 : ia16;
    default:
      return format.size == 3 ? rgba32 : rgba16;
  }
}

std::size_t TexelLayout::offset_of(std::size_t x, std::size_t y) const {
  return y * stride + (interleaved && y % 2 == 1 ? x ^ half_word_of(format) : x);
}

std::size_t TexelLayout::size_in_bytes() const {
  return (height - 1) * stride + round_up(format.bytes_for(width), interleaved ? 2 * half_word_of(format) : 1);
}

Buffer packed_rows(const TexelLayout& layout, Bytes data) {
  const std::size_t row_size = layout.format.bytes_for(layout.width);
  Buffer rows(row_size * layout.height);
  for (std::size_t y = 0; y < layout.height && y * layout.stride < data.size(); ++y) {
    if (layout.interleaved && y % 2 == 1) {
      for (std::size_t x = 0; x < row_size; ++x) {
        const std::size_t offset = layout.offset_of(x, y);
        rows[y * row_size + x] = offset < data.size() ? data[offset] : 0;
      }
    } else {
      const Bytes row = data.subspan(y * layout.stride);
      std::copy_n(row.begin(), std::min(row_size, row.size()), &rows[y * row_size]);
    }
  }
  return rows;
}

Pixels decode_texels(const TexelLayout& layout, Bytes data) {
  const Buffer rows = packed_rows(layout, data);
  const TexelFormat format = layout.format;
  if (format.size >= 2) {
    return decode_pixels(layout.packing(), rows, layout.width, layout.height);
  }
  Pixels pixels = decode_indices(format.size == 0 ? IndexFormat::high_nibble_first : IndexFormat::bytes, rows,
                                 layout.width, layout.height);
  // Entries past the last one used are often left over from another texture.
  pixels.palette = colors_of_values(layout, std::size_t{std::ranges::max(pixels.bytes())} + 1);
  return pixels;
}

}  // namespace ripkit::n64
