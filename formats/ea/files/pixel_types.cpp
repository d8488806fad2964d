#include "ea/files/pixel_types.hpp"

#include "base/fail.hpp"
#include "ea/files/record.hpp"

namespace ripkit::ea {
namespace {

using namespace pixel_formats;
using enum IndexFormat;
using Quirk = ColorWords::Quirk;

constexpr PixelFormat big_endian(PixelFormat format) {
  format.order = std::endian::big;
  return format;
}

constexpr PixelFormat vga666{3, 0x3F, 0x3F00, 0x3F0000, 0};
constexpr PixelFormat abgr1555{2, 0x001F, 0x03E0, 0x7C00, 0x8000};
constexpr PixelFormat xbgr1555{2, 0x001F, 0x03E0, 0x7C00, 0};
constexpr PixelFormat bgr565{2, 0x001F, 0x07E0, 0xF800, 0};
constexpr PixelFormat abgr4444{2, 0x000F, 0x00F0, 0x0F00, 0xF000};
constexpr PixelFormat alpha_intensity{2, 0xFF, 0xFF, 0xFF, 0xFF00};

// Channels are named from the top bit of the word down.
constexpr auto types = std::to_array<PixelType>({
    // PS2
    {0x01, "P4", PaletteIndices{low_nibble_first}},
    {0x02, "P8", PaletteIndices{bytes}},
    {0x03, "ABGR1555", ColorWords{abgr1555}},
    {0x04, "BGR888", ColorWords{bgr888}},
    {0x05, "ABGR8888", ColorWords{abgr8888, Quirk::half_alpha}},
    {0x08, "GST121", ps2::Gst{1, 1}},
    {0x09, "GST221", ps2::Gst{2, 1}},
    {0x0A, "GST421", ps2::Gst{4, 1}},
    {0x0B, "GST821", ps2::Gst{8, 1}},
    {0x0C, "GST122", ps2::Gst{1, 2}},
    {0x0D, "GST222", ps2::Gst{2, 2}},
    {0x0E, "GST422", ps2::Gst{4, 2}},
    {0x0F, "GST822", ps2::Gst{8, 2}},
    {0x20, "ABGR1555", ColorWords{abgr1555}},
    {0x21, "ABGR8888", ColorWords{abgr8888, Quirk::half_alpha}},
    // GameCube and Wii
    {0x14, "RGB565", ColorWords{big_endian(rgb565)}},
    {0x15, "RGB5A3", ColorWords{big_endian(argb1555), Quirk::rgb5a3}},
    {0x16, "ARGB8888", ColorWords{big_endian(argb8888), Quirk::split}},
    {0x18, "P4", PaletteIndices{high_nibble_first}},
    {0x19, "P8", PaletteIndices{bytes}},
    {0x1E, "CMPR", DxtBlocks{BlockFormat::bc1, DxtBlocks::Order::gamecube}},
    {0x30, "IA8", ColorWords{big_endian(alpha_intensity)}},
    {0x31, "RGB565", ColorWords{big_endian(rgb565)}},
    {0x32, "RGB5A3", ColorWords{big_endian(argb1555), Quirk::rgb5a3}},
    {0x33, "ARGB8888", ColorWords{big_endian(argb8888), Quirk::split}},
    // PS1
    {0x23, "BGR555", ColorWords{xbgr1555, Quirk::zero_is_clear}},
    {0x40, "P4", PaletteIndices{low_nibble_first}},
    {0x41, "P8", PaletteIndices{bytes}},
    {0x42, "BGR555", ColorWords{xbgr1555, Quirk::zero_is_clear}},
    {0x43, "BGR888", ColorWords{bgr888}},
    // PSP
    {0x38, "PSP 16-bit"},
    {0x39, "PSP 16-bit"},
    {0x3A, "PSP 16-bit"},
    {0x3B, "ABGR8888", ColorWords{abgr8888}},
    {0x45, "DXT1", DxtBlocks{BlockFormat::bc1, DxtBlocks::Order::psp}},
    {0x46, "DXT3", DxtBlocks{BlockFormat::bc2, DxtBlocks::Order::psp}},
    {0x47, "DXT5", DxtBlocks{BlockFormat::bc3, DxtBlocks::Order::psp}},
    {0x58, "BGR565", ColorWords{bgr565}},
    {0x59, "PSP 16-bit"},
    {0x5A, "ABGR4444", ColorWords{abgr4444}},
    {0x5B, "ABGR8888", ColorWords{abgr8888}},
    {0x5C, "P4", PaletteIndices{low_nibble_first}},
    {0x5D, "P8", PaletteIndices{bytes}},
    // PC and Xbox
    {0x22, "BGR666", ColorWords{vga666}},
    {0x24, "BGR888", ColorWords{bgr888}},
    {0x29, "RGB565", ColorWords{rgb565}},
    {0x2A, "ARGB8888", ColorWords{argb8888}},
    {0x2C, "8565"},
    {0x2D, "ARGB1555", ColorWords{argb1555}},
    {0x2E, "8555"},
    {0x2F, "888"},
    {0x60, "DXT1", DxtBlocks{BlockFormat::bc1}},
    {0x61, "DXT3", DxtBlocks{BlockFormat::bc2}},
    {0x62, "DXT5", DxtBlocks{BlockFormat::bc3}},
    {0x63, "ETC1"},
    {0x64, "8-bit alpha or grey"},
    {0x65, "intensity and alpha"},
    {0x66, "6:6:6:6"},
    {0x68, "YUY2 or 4:8:4"},
    {0x6A, "10:10:10:2"},
    {0x6C, "YUV"},
    {0x6D, "ARGB4444", ColorWords{argb4444}},
    {0x78, "RGB565", ColorWords{rgb565}},
    {0x79, "P4", PaletteIndices{low_nibble_first}},
    {0x7A, "P4", PaletteIndices{high_nibble_first}},
    {0x7B, "P8", PaletteIndices{bytes}},
    {0x7D, "ARGB8888", ColorWords{argb8888}},
    {0x7E, "ARGB1555", ColorWords{argb1555}},
    {0x7F, "RGB888", ColorWords{rgb888}},
    // Zeebo
    {0x73, "P8 with colours", PaletteIndices{bytes, 256}},
    {0x77, "P4 with colours", PaletteIndices{high_nibble_first, 16}},
});

const PixelType* find_type(std::uint8_t id) {
  const auto* found = std::ranges::find(types, id, &PixelType::id);
  return found == types.end() ? nullptr : found;
}

}  // namespace

unsigned PixelType::bits_per_pixel() const {
  if (const auto* indices = as<PaletteIndices>()) {
    return indices->format == bytes ? 8 : 4;
  }
  return as<ColorWords>() != nullptr ? 8 * as<ColorWords>()->format.bytes : 0;
}

bool PixelType::needs_palette() const {
  return as<ps2::Gst>() != nullptr || (as<PaletteIndices>() != nullptr && as<PaletteIndices>()->own_colors == 0);
}

const PixelType& pixel_type(std::uint8_t id) {
  const PixelType* type = find_type(id);
  if (type == nullptr || type->as<std::monostate>() != nullptr) {
    fail(Code::unsupported, "the layout of {} type {} is not known", is_palette(id) ? "palette" : "image",
         describe_type(id));
  }
  return *type;
}

bool PixelType::is_confirmed() const {
  constexpr auto confirmed =
      std::to_array<std::uint8_t>({0x01, 0x02, 0x03, 0x05, 0x0E, 0x16, 0x1E, 0x21, 0x22, 0x24, 0x2A, 0x2D, 0x3B, 0x42,
                                   0x45, 0x46, 0x47, 0x5A, 0x5C, 0x5D, 0x60, 0x61, 0x78, 0x7A, 0x7B, 0x7D, 0x7E, 0x7F});
  return std::ranges::contains(confirmed, id);
}

bool PixelType::is_writable() const {
  // The confirmed types of the PC and the PS2, less GST, which cannot hold every picture.
  constexpr auto writable = std::to_array<std::uint8_t>(
      {0x01, 0x02, 0x03, 0x05, 0x21, 0x22, 0x24, 0x2A, 0x2D, 0x42, 0x60, 0x61, 0x78, 0x7A, 0x7B, 0x7D, 0x7E, 0x7F});
  return std::ranges::contains(writable, id);
}

std::string describe_type(std::uint8_t id) {
  const PixelType* type = find_type(id);
  return type == nullptr ? fmt::format("{:02X}", id) : fmt::format("{:02X} ({})", id, type->name);
}

}  // namespace ripkit::ea
