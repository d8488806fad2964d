#include "codec/dds.hpp"

#include "base/text.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

using AnyFormat = decltype(Dds::format);

AnyFormat format_of_code(std::string_view code) {
  constexpr std::array<std::pair<std::string_view, BlockFormat>, 7> known{{{"DXT1", BlockFormat::bc1},
                                                                           {"DXT3", BlockFormat::bc2},
                                                                           {"DXT5", BlockFormat::bc3},
                                                                           {"ATI1", BlockFormat::bc4},
                                                                           {"BC4U", BlockFormat::bc4},
                                                                           {"ATI2", BlockFormat::bc5},
                                                                           {"BC5U", BlockFormat::bc5}}};
  const auto* found = std::ranges::find(known, code, &std::pair<std::string_view, BlockFormat>::first);
  return found == known.end() ? AnyFormat{} : found->second;
}

AnyFormat format_of_dxgi(std::uint32_t id) {
  // Each range is the typeless, linear and sRGB form of one layout.
  struct Range {
    std::uint32_t first, last;
    AnyFormat format;
  };
  constexpr std::array known{Range{27, 29, pixel_formats::abgr8888}, Range{70, 72, BlockFormat::bc1},
                             Range{73, 75, BlockFormat::bc2},        Range{76, 78, BlockFormat::bc3},
                             Range{79, 80, BlockFormat::bc4},        Range{82, 83, BlockFormat::bc5},
                             Range{87, 87, pixel_formats::argb8888}, Range{88, 88, pixel_formats::xrgb8888},
                             Range{90, 91, pixel_formats::argb8888}, Range{97, 99, BlockFormat::bc7}};
  const auto* found =
      std::ranges::find_if(known, [&](const Range& range) { return range.first <= id && id <= range.last; });
  return found == known.end() ? AnyFormat{} : found->format;
}

void read_pixel_format(Reader& file, Dds& dds) {
  constexpr std::uint32_t has_alpha = 0x3;
  constexpr std::uint32_t has_code = 0x4;
  constexpr std::uint32_t is_grey = 0x20000;
  const std::uint32_t flags = file.u32("pixel flags");
  const std::string_view code = file.text(4, "FourCC");
  const std::uint32_t bit_count = file.u32("bits per pixel");
  const glm::uvec4 masks = file.vector<4, std::uint32_t>("channel masks");
  file.skip(20, "capabilities");

  if ((flags & has_code) == 0) {
    dds.format_name = fmt::format("{}-bit", bit_count);
    const glm::uvec3 color = (flags & is_grey) != 0 ? glm::uvec3(masks.r) : glm::uvec3(masks);
    if (bit_count % 8 == 0 && bit_count >= 8 && bit_count <= 32) {
      dds.format = PixelFormat{bit_count / 8, color.r, color.g, color.b, (flags & has_alpha) != 0 ? masks.a : 0};
    }
  } else if (code == "DX10") {
    const std::uint32_t id = file.u32("DXGI format");
    file.skip(16, "resource description");
    dds.format_name = fmt::format("DXGI {}{}", id, id >= 94 && id <= 96 ? " (BC6H)" : "");
    dds.format = format_of_dxgi(id);
  } else {
    dds.format_name = printable(code);
    dds.format = format_of_code(code);
  }
}

}  // namespace

std::uint64_t Dds::level_size() const {
  if (const auto* blocks = std::get_if<BlockFormat>(&format)) {
    return block_data_size(*blocks, width, height);
  }
  const auto* packed = std::get_if<PixelFormat>(&format);
  return packed != nullptr ? std::uint64_t{width} * height * packed->bytes : 0;
}

Dds read_dds_header(Reader& file) {
  Dds dds;
  file.expect("DDS ", "DDS magic");
  file.u32("header size");
  file.u32("header flags");
  dds.height = file.u32("height");
  dds.width = file.u32("width");
  check_image_size(dds.width, dds.height);
  file.u32("pitch");
  file.u32("depth");
  dds.mip_count = std::max(1U, file.u32("mip count"));
  file.skip(48);
  read_pixel_format(file, dds);
  return dds;
}

Dds read_dds(Reader file) {
  Dds dds = read_dds_header(file);
  dds.pixels = file.bytes(dds.level_size(), "pixels");
  return dds;
}

Pixels decode(const Dds& dds) {
  if (const auto* blocks = std::get_if<BlockFormat>(&dds.format)) {
    return decode_blocks(*blocks, dds.pixels, dds.width, dds.height);
  }
  if (const auto* packed = std::get_if<PixelFormat>(&dds.format)) {
    return decode_pixels(*packed, dds.pixels, dds.width, dds.height);
  }
  fail(Code::unsupported, "DDS pixel format {} is not supported", dds.format_name);
}

}  // namespace ripkit
