#include "codec/dds_pixels.hpp"

#include "base/reader.hpp"
#include "base/text.hpp"

namespace ripkit {
namespace {

using AnyFormat = decltype(DdsPixels::format);
using Alpha = DdsPixels::Alpha;

namespace pixel_flag {
constexpr std::uint32_t with_alpha = 0x1;
constexpr std::uint32_t alpha_only = 0x2;
constexpr std::uint32_t palette8 = 0x20;
constexpr std::uint32_t rgb = 0x40;
constexpr std::uint32_t yuv = 0x200;
/// Indices of 1, 2, 4 or 8 bits.
constexpr std::uint32_t any_palette = 0x1838;
constexpr std::uint32_t luminance = 0x20000;
constexpr std::uint32_t signed_with_luminance = 0x40000;
constexpr std::uint32_t signed_channels = 0x80000;
}  // namespace pixel_flag

constexpr PixelFormat grey8{1, 0xFF, 0xFF, 0xFF, 0};
constexpr PixelFormat alpha8{1, 0, 0, 0, 0xFF};
constexpr PixelFormat green_red88{2, 0xFF, 0xFF00, 0, 0};
constexpr PixelFormat abgr2101010{4, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000};

/// Whether each channel is one run of at most 16 bits inside the pixel, and has those to itself.
bool masks_are_sound(glm::uvec4 masks, std::uint32_t bit_count) {
  std::uint64_t taken = 0;
  for (const std::uint64_t mask : {masks.r, masks.g, masks.b, masks.a}) {
    const bool one_run = mask == 0 || std::has_single_bit((mask >> std::countr_zero(mask)) + 1);
    if (!one_run || std::popcount(mask) > 16 || (taken & mask) != 0) {
      return false;
    }
    taken |= mask;
  }
  return taken != 0 && taken >> bit_count == 0;
}

/// Writers mix up the flags for grey and RGB, so the masks decide between the two.
AnyFormat unsigned_format(std::uint32_t flags, std::uint32_t bit_count, glm::uvec4 masks) {
  using namespace pixel_flag;
  const auto fits = [&](std::uint64_t mask) { return mask != 0 && mask >> bit_count == 0; };
  const bool says_grey = (flags & luminance) != 0;
  if ((flags & (with_alpha | alpha_only)) == 0) {
    masks.a = 0;
  } else if ((flags & (alpha_only | rgb | luminance)) == alpha_only) {
    masks = {0, 0, 0, bit_count == 8 ? 0xFF : masks.a};
  } else if (masks.a != 0 && !fits(masks.a)) {
    masks.a = says_grey && bit_count == 16 ? 0xFF00 : 0;
  }
  const bool grey = (masks.g == masks.r && masks.b == masks.r) || (masks.b == 0 && (masks.g == 0 || says_grey));
  if (grey) {
    masks = {says_grey && bit_count == 8 && !fits(masks.r) ? 0xFF : masks.r, 0, 0, masks.a};
  }
  if (!masks_are_sound(masks, bit_count)) {
    return {};
  }
  return PixelFormat{bit_count / 8, masks.r, grey ? masks.r : masks.g, grey ? masks.r : masks.b, masks.a};
}

/// Only V8U8 and Q8W8V8U8, in which every byte is signed.
AnyFormat signed_format(std::uint32_t bit_count, glm::uvec4 masks) {
  const PixelFormat format{bit_count / 8, masks.r, masks.g, masks.b, masks.a};
  return format == green_red88 || format == pixel_formats::abgr8888 ? format : AnyFormat{};
}

std::string_view remark_on_dxgi(std::uint32_t id) {
  if (id >= 94 && id <= 96) {
    return " (BC6H)";
  }
  if (id >= 100 && id <= 110) {
    return " (YUV)";
  }
  return id >= 111 && id <= 114 ? " (paletted)" : "";
}

/// -127 and -128 both stand for -1.
std::uint8_t unsigned_level(std::uint8_t byte) {
  const int value = byte < 128 ? byte : byte - 256;
  return static_cast<std::uint8_t>(value >= 0 ? value + 128 : std::max(value + 127, 0));
}

Buffer without_signs(Bytes data, bool in_blocks) {
  Buffer shifted(data.begin(), data.end());
  if (!in_blocks) {
    std::ranges::transform(shifted, shifted.begin(), unsigned_level);
    return shifted;
  }
  // Each channel of a block starts with its two end points. Their order chooses the mode, so it has to survive.
  for (std::size_t at = 0; at + 8 <= data.size(); at += 8) {
    shifted[at] = data[at] == 0x81 && data[at + 1] == 0x80 ? 1 : unsigned_level(data[at]);
    shifted[at + 1] = unsigned_level(data[at + 1]);
  }
  return shifted;
}

void make_opaque(std::span<Rgba> colors) {
  for (Rgba& color : colors) {
    color.a = 255;
  }
}

void divide_by_alpha(std::span<Rgba> colors) {
  for (Rgba& color : colors) {
    const auto straight = [&](int level) {
      return static_cast<std::uint8_t>(std::min((level * 255 + color.a / 2) / color.a, 255));
    };
    if (color.a != 0 && color.a != 255) {
      color = {straight(color.r), straight(color.g), straight(color.b), color.a};
    }
  }
}

}  // namespace

DdsPixels dds_pixels_of_masks(std::uint32_t flags, std::uint32_t bit_count, glm::uvec4 masks) {
  using namespace pixel_flag;
  const std::string depth = fmt::format("{}-bit", bit_count);
  if ((flags & any_palette) != 0) {
    const bool plain = (flags & palette8) != 0 && bit_count == 8;
    return {depth + " paletted", plain ? DdsPixels::Palette(256) : AnyFormat{}};
  }
  if ((flags & yuv) != 0) {
    return {depth + " YUV"};
  }
  if ((flags & signed_with_luminance) != 0) {
    return {depth + " signed with luminance"};
  }
  const bool whole_bytes = bit_count % 8 == 0 && bit_count >= 8 && bit_count <= 32;
  DdsPixels pixels{.format_name = depth, .is_signed = (flags & signed_channels) != 0};
  if (pixels.is_signed) {
    pixels.format_name += " signed";
  }
  if (whole_bytes) {
    pixels.format = pixels.is_signed ? signed_format(bit_count, masks) : unsigned_format(flags, bit_count, masks);
  }
  if (!pixels.decodable()) {
    pixels.format_name += fmt::format(" with masks {:#x}, {:#x}, {:#x}, {:#x}", masks.r, masks.g, masks.b, masks.a);
  }
  return pixels;
}

DdsPixels dds_pixels_of_code(std::string_view four_cc) {
  struct Known {
    std::string_view code;
    BlockFormat format;
    Alpha alpha = Alpha::straight;
  };
  using enum BlockFormat;
  constexpr auto known = std::to_array<Known>({{"DXT1", bc1},
                                               {"DXT2", bc2, Alpha::premultiplied},
                                               {"DXT3", bc2},
                                               {"DXT4", bc3, Alpha::premultiplied},
                                               {"DXT5", bc3},
                                               {"ATI1", bc4},
                                               {"BC4U", bc4},
                                               {"BC4S", bc4},
                                               {"ATI2", bc5},
                                               {"BC5U", bc5},
                                               {"BC5S", bc5}});
  if (const auto* found = std::ranges::find(known, four_cc, &Known::code); found != known.end()) {
    return {std::string(four_cc), found->format, found->alpha, four_cc.ends_with('S')};
  }
  // Formats without letters go by their number in Direct3D 9.
  return {four_cc.size() == 1 ? fmt::format("D3DFMT {}", bytes_of(four_cc).front()) : printable(four_cc)};
}

DdsPixels dds_pixels_of_dxgi(std::uint32_t id, std::uint32_t alpha_mode) {
  // Each range is the typeless, linear and sRGB form of one layout, as far as those exist.
  struct Range {
    std::uint32_t first, last;
    std::variant<BlockFormat, PixelFormat> format;
    bool is_signed = false;
  };
  using namespace pixel_formats;
  using enum BlockFormat;
  constexpr auto known = std::to_array<Range>({{23, 24, abgr2101010},
                                               {27, 29, abgr8888},
                                               {31, 31, abgr8888, true},
                                               {48, 49, green_red88},
                                               {51, 51, green_red88, true},
                                               {60, 61, grey8},
                                               {63, 63, grey8, true},
                                               {65, 65, alpha8},
                                               {70, 72, bc1},
                                               {73, 75, bc2},
                                               {76, 78, bc3},
                                               {79, 80, bc4},
                                               {81, 81, bc4, true},
                                               {82, 83, bc5},
                                               {84, 84, bc5, true},
                                               {85, 85, rgb565},
                                               {86, 86, argb1555},
                                               {87, 87, argb8888},
                                               {88, 88, xrgb8888},
                                               {90, 91, argb8888},
                                               {92, 93, xrgb8888},
                                               {97, 99, bc7},
                                               {115, 115, argb4444}});
  DdsPixels pixels{fmt::format("DXGI {}{}", id, remark_on_dxgi(id))};
  const auto* found =
      std::ranges::find_if(known, [&](const Range& range) { return range.first <= id && id <= range.last; });
  if (found != known.end()) {
    pixels.format = std::visit([](auto format) { return AnyFormat(format); }, found->format);
    pixels.is_signed = found->is_signed;
  }
  if (alpha_mode == 2 || alpha_mode == 3) {
    pixels.alpha = alpha_mode == 2 ? Alpha::premultiplied : Alpha::opaque;
  }
  return pixels;
}

bool DdsPixels::is(BlockFormat blocks) const { return format == AnyFormat(blocks); }

bool DdsPixels::is_stored_like(const DdsPixels& other) const {
  return format == other.format && is_signed == other.is_signed &&
         (alpha == Alpha::premultiplied) == (other.alpha == Alpha::premultiplied);
}

bool DdsPixels::has_alpha() const {
  const auto* packed = std::get_if<PixelFormat>(&format);
  return alpha != Alpha::opaque && (packed == nullptr || packed->alpha != 0);
}

std::uint64_t DdsPixels::size_of(std::uint32_t width, std::uint32_t height) const {
  if (const auto* blocks = std::get_if<BlockFormat>(&format)) {
    return block_data_size(*blocks, width, height);
  }
  const auto* packed = std::get_if<PixelFormat>(&format);
  return decodable() ? std::uint64_t{width} * height * (packed != nullptr ? packed->bytes : 1) : 0;
}

void DdsPixels::require_decodable() const {
  if (!decodable()) {
    fail(Code::unsupported, "ripkit does not decode DDS pixel format {}", format_name);
  }
}

Pixels DdsPixels::decode(Bytes data, std::uint32_t width, std::uint32_t height) const {
  require_decodable();
  if (const auto* palette = std::get_if<Palette>(&format)) {
    Pixels pixels = decode_indices(IndexFormat::bytes, data, width, height);
    pixels.palette = *palette;
    return pixels;
  }
  const auto* blocks = std::get_if<BlockFormat>(&format);
  const Buffer shifted = is_signed ? without_signs(data, blocks != nullptr) : Buffer();
  const Bytes stored = is_signed ? shifted : data;
  Pixels pixels = blocks != nullptr ? decode_blocks(*blocks, stored, width, height)
                                    : decode_pixels(std::get<PixelFormat>(format), stored, width, height);
  if (alpha == Alpha::premultiplied) {
    divide_by_alpha(pixels.colors());
  } else if (alpha == Alpha::opaque) {
    make_opaque(pixels.colors());
  }
  return pixels;
}

void DdsPixels::require_encodable(std::string_view advice) const {
  require_decodable();
  const auto refuse_if = [&](bool used, std::string_view kind) {
    if (used) {
      fail(Code::unsupported, "ripkit does not encode {} pixels ({}); {}", kind, format_name, advice);
    }
  };
  refuse_if(is(BlockFormat::bc7), "BC7");
  refuse_if(std::holds_alternative<Palette>(format), "paletted");
  refuse_if(is_signed, "signed");
  refuse_if(alpha == Alpha::premultiplied, "premultiplied");
}

void DdsPixels::patch(std::span<std::uint8_t> data, EditedPixels& level) const {
  if (alpha == Alpha::opaque) {
    make_opaque(level.pixels.colors());
  }
  if (const auto* blocks = std::get_if<BlockFormat>(&format)) {
    patch_blocks(*blocks, data, level);
  } else {
    patch_colors(std::get<PixelFormat>(format), data, level);
  }
}

}  // namespace ripkit
