#include "juiced/files/ddt.hpp"

#include "base/text.hpp"
#include "codec/blocks.hpp"
#include "codec/packed_pixels.hpp"
#include "juiced/files/fields.hpp"
#include "model/pixels.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::uint32_t a8r8g8b8 = 21;
constexpr std::uint32_t x8r8g8b8 = 22;
constexpr std::string_view palette_mark{"\0\0\0\0\0\4\0\0", 8};
constexpr std::size_t palette_bytes = 1024;

/// 1 to 5 for DXT1 to DXT5, else 0.
unsigned dxt_number(std::uint32_t format) {
  const unsigned number = bits(format, 24, 8) - '0';
  return bits(format, 0, 24) == ('D' | 'X' << 8 | 'T' << 16) && number <= 5 ? number : 0;
}

std::string format_name(std::uint32_t format) {
  if (format == a8r8g8b8 || format == x8r8g8b8) {
    return format == a8r8g8b8 ? "A8R8G8B8" : "X8R8G8B8";
  }
  return dxt_number(format) != 0 ? fmt::format("DXT{}", dxt_number(format)) : std::to_string(format);
}

Wrap wrap_of(std::uint32_t address) { return address <= 1 ? Wrap::repeat : address == 2 ? Wrap::mirror : Wrap::clamp; }

Pixels with_straight_alpha(Pixels pixels) {
  for (Rgba& color : pixels.colors()) {
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
      *channel = static_cast<std::uint8_t>(color.a == 0 ? 0 : std::min((*channel * 255 + color.a / 2) / color.a, 255));
    }
  }
  return pixels;
}

Pixels decode_paletted(Bytes data, std::uint32_t width, std::uint32_t height) {
  Reader file = Reader(data).at(palette_mark.size());
  const Bytes palette = file.bytes(palette_bytes);
  Pixels pixels = decode_indices(IndexFormat::bytes, file.rest(), width, height);
  pixels.palette.resize(palette_bytes / 4);
  decode_colors(pixel_formats::argb8888, palette, pixels.palette);
  return pixels;
}

struct Decoder {
  std::uint64_t size;
  std::function<Pixels(Bytes)> decode;
};

Decoder decoder_for(const TextureHeader& header, const Source& data) {
  const std::uint32_t width = header.width;
  const std::uint32_t height = header.height;
  if (const unsigned dxt = dxt_number(header.format); dxt != 0) {
    const BlockFormat blocks = std::array{BlockFormat::bc1, BlockFormat::bc2, BlockFormat::bc3}.at(dxt / 2);
    return {block_data_size(blocks, width, height), [=](Bytes bytes) {
              Pixels pixels = decode_blocks(blocks, bytes, width, height);
              return dxt % 2 == 0 ? with_straight_alpha(std::move(pixels)) : std::move(pixels);
            }};
  }
  const std::uint64_t count = std::uint64_t{width} * height;
  const bool direct = header.format == a8r8g8b8 || header.format == x8r8g8b8;
  if ((!direct || data.size() < count * 4) && starts_with(data.head(palette_mark.size()).bytes(), palette_mark)) {
    return {palette_mark.size() + palette_bytes + count,
            [=](Bytes bytes) { return decode_paletted(bytes, width, height); }};
  }
  if (!direct) {
    fail(Code::unsupported, "expected pixel format DXT1 to DXT5, 21, 22 or a palette, found {}", header.format);
  }
  const PixelFormat format = header.format == a8r8g8b8 ? pixel_formats::argb8888 : pixel_formats::xrgb8888;
  return {count * 4, [=](Bytes bytes) { return decode_pixels(format, bytes, width, height); }};
}

}  // namespace

TextureHeader read_texture_header(Reader& file, Outline outline) {
  constexpr std::uint32_t point_filter = 1;
  file.describe_in(outline);
  TextureHeader header{file.u32("format"), file.u32("width"), file.u32("height"), file.u32("mip levels")};
  const auto filters = file.vector<3, std::uint32_t>("min, mag and mip filter");
  const auto address = file.vector<2, std::uint32_t>("address U and V");
  file.f32("mip bias");
  file.u32("maximum anisotropy");
  header.sampler = {wrap_of(address.x), wrap_of(address.y), filters.y == point_filter, filters.z != 0};
  header.typical = (dxt_number(header.format) != 0 || header.format == a8r8g8b8 || header.format == x8r8g8b8) &&
                   header.mip_count <= 16 && std::max({filters.x, filters.y, filters.z}) <= 3 &&
                   std::min(address.x, address.y) >= 1 && std::max(address.x, address.y) <= 5;
  if (outline) {
    outline.set("width", header.width);
    outline.set("height", header.height);
    outline.set("pixels", format_name(header.format));
    outline.set("mips", header.mip_count);
  }
  return header;
}

GameTexture open_texture(std::string name, const TextureHeader& header, const Source& source, std::uint64_t offset,
                         std::uint64_t size) {
  check_image_size(header.width, header.height);
  const std::string kind = fmt::format("{} x {} {}", header.width, header.height, format_name(header.format));
  const Source data = source.slice(kind, offset, size);
  const Decoder decoder = decoder_for(header, data);
  if (decoder.size > size) {
    fail(Code::truncated, "offset {:#x}: expected {} bytes for the pixels of {}, but only {} are left", offset,
         decoder.size, kind, size);
  }
  const auto load = [data, decoder] { return decoder.decode(data.head(decoder.size).bytes()); };
  return {{std::move(name), header.width, header.height, load, data.path()}, header.sampler};
}

GameTexture open_ddt(const Source& source, Outline outline) {
  const Blob head = source.head(TextureHeader::size);
  Reader file = reader_of(head);
  const TextureHeader header = read_texture_header(file, outline);
  return open_texture(std::string(file_stem(source.name())), header, source, TextureHeader::size,
                      source.size() - TextureHeader::size);
}

}  // namespace ripkit::juiced
