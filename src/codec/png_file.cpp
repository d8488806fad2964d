#include "codec/png_file.hpp"

#include "base/reader.hpp"
#include "base/text.hpp"
#include "codec/deflate.hpp"
#include "codec/png_rows.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

constexpr std::size_t png_header_end = 33;
constexpr std::size_t full_palette_size = std::size_t{3} * 256;

bool transparency_fits(const PngChunks& png, std::size_t size) {
  if (png.header.is_paletted()) {
    return !png.palette.empty() && size <= 256;
  }
  return !png.header.has_alpha_channel() && size == std::size_t{2} * png.header.channels();
}

void add_chunk(PngChunks& png, std::string_view type, Bytes content, const Reader& file) {
  if (type == "IDAT") {
    png.data.push_back(content);
  } else if ((type == "PLTE" || type == "tRNS") && !png.data.empty()) {
    file.reject(Code::malformed, "PNG chunk {} comes after the image data", type);
  } else if (type == "PLTE") {
    if (!png.palette.empty() || content.empty() || content.size() % 3 != 0 || content.size() > full_palette_size) {
      file.reject(Code::malformed, "expected one PNG chunk PLTE of 1 to 256 colours");
    }
    png.palette = content;
  } else if (type == "tRNS") {
    if (!transparency_fits(png, content.size())) {
      file.reject(Code::malformed, "PNG chunk tRNS does not fit the colour type, or has no PLTE before it");
    }
    png.transparency = content;
  } else if (type != "IEND" && (type.front() & 0x20) == 0) {
    file.reject(Code::malformed, "critical PNG chunk {} is unknown or out of place", printable(type));
  }
}

PngChunks read_chunks(Bytes bytes) {
  PngChunks png{read_png_header(bytes)};
  Reader file = Reader(bytes, std::endian::big).at(png_magic.size());
  for (std::string_view type; type != "IEND";) {
    const Bytes chunk = file.bytes(std::uint64_t{file.u32("PNG chunk size")} + 4, "PNG chunk");
    const std::string_view previous = std::exchange(type, chars_of(chunk.first(4)));
    if (file.u32("PNG checksum") != crc32(chunk)) {
      file.reject(Code::malformed, "the checksum of PNG chunk {} is wrong", printable(type));
    }
    if (type == "IDAT" && previous != "IDAT" && !png.data.empty()) {
      file.reject(Code::malformed, "the PNG's IDAT chunks do not follow one another");
    }
    if (file.position() > png_header_end) {
      add_chunk(png, type, chunk.subspan(4), file);
    }
  }
  if (png.data.empty()) {
    fail(Code::malformed, "the PNG has no IDAT chunk");
  }
  if (png.header.is_paletted() && png.palette.empty()) {
    fail(Code::malformed, "the PNG is paletted, but has no PLTE chunk");
  }
  return png;
}

}  // namespace

PngHeader read_png_header(Bytes start) {
  Reader file(start, std::endian::big);
  file.expect(png_magic, "PNG signature");
  file.expect({"\0\0\0\rIHDR", 8}, "PNG header");
  PngHeader header{file.u32("width"), file.u32("height"), file.u8("bit depth"), file.u8("colour type")};
  check_image_size(header.width, header.height);
  const glm::u8vec3 methods = file.vector<3, std::uint8_t>("methods");
  const unsigned depths_allowed =
      std::array{31U, 0U, 24U, 15U, 24U, 0U, 24U, 0U}[std::min<std::size_t>(header.color_type, 7)];
  if (!std::has_single_bit(header.depth) || (header.depth & depths_allowed) == 0 || methods.x != 0 || methods.y != 0 ||
      methods.z > 1) {
    file.reject(Code::malformed, "PNG colour type {} with {} bits, or one of its methods, does not exist",
                header.color_type, header.depth);
  }
  header.interlaced = methods.z == 1;
  return header;
}

bool png_has_alpha(const Source& source, const Blob& start) {
  if (read_png_header(start.bytes()).has_alpha_channel()) {
    return true;
  }
  for (std::uint64_t offset = png_header_end;;) {
    const Blob more =
        offset + 8 <= start.size() ? start.share(start.bytes().subspan(offset, 8)) : source.read(offset, 8);
    Reader chunk(more.bytes(), std::endian::big);
    offset += std::uint64_t{chunk.u32()} + 12;
    const std::string_view type = chars_of(chunk.rest());
    if (type == "tRNS" || type == "IDAT" || type == "IEND") {
      return type == "tRNS";
    }
  }
}

void check_png(Bytes file) { check_png_rows(read_chunks(file)); }

Pixels decode_png(Bytes file) { return decode_png_rows(read_chunks(file)); }

}  // namespace ripkit
