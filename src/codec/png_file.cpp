#include "codec/png_file.hpp"

#include "base/reader.hpp"
#include "base/text.hpp"
#include "base/total_size.hpp"
#include "codec/deflate.hpp"
#include "codec/stb_image.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

constexpr std::size_t png_header_end = 33;
constexpr std::uint8_t paletted_type = 3;
constexpr std::uint8_t alpha_type_bit = 4;
constexpr std::size_t full_palette_size = std::size_t{3} * 256;

unsigned channels_of(const PngHeader& header) { return std::array{1U, 0U, 3U, 1U, 2U, 0U, 4U}.at(header.color_type); }

/// The rows of the whole picture, or of one pass of an interlaced one.
struct PngPass {
  std::size_t rows;
  /// With the filter byte.
  std::size_t row_size;
};

std::vector<PngPass> passes_of(const PngHeader& header) {
  struct Grid {
    unsigned left, top, step_x, step_y;
  };
  static constexpr auto adam7 = std::to_array<Grid>(
      {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}});
  static constexpr Grid whole{0, 0, 1, 1};
  std::vector<PngPass> passes;
  for (const Grid& grid : header.interlaced ? std::span<const Grid>(adam7) : std::span(&whole, 1)) {
    const std::size_t columns = (header.width + grid.step_x - 1 - grid.left) / grid.step_x;
    const std::size_t rows = (header.height + grid.step_y - 1 - grid.top) / grid.step_y;
    if (columns > 0) {
      passes.push_back({rows, 1 + (columns * channels_of(header) * header.depth + 7) / 8});
    }
  }
  return passes;
}

/// What decoding takes from the chunks.
struct PngChunks {
  PngHeader header;
  Bytes palette;
  std::vector<Bytes> data;

  std::size_t inflated_size() const {
    return std::ranges::fold_left(passes_of(header), std::size_t{0},
                                  [](std::size_t sum, PngPass pass) { return sum + pass.rows * pass.row_size; });
  }
};

bool transparency_fits(const PngChunks& png, std::size_t size) {
  if (png.header.color_type == paletted_type) {
    return !png.palette.empty() && size <= 256;
  }
  return (png.header.color_type & alpha_type_bit) == 0 && size == std::size_t{2} * channels_of(png.header);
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
  if (png.header.color_type == paletted_type && png.palette.empty()) {
    fail(Code::malformed, "the PNG is paletted, but has no PLTE chunk");
  }
  if (total_size(png.data) * most_deflate_growth < png.inflated_size()) {
    fail(Code::malformed, "the image data is damaged: {} bytes cannot hold a PNG of {} x {}", total_size(png.data),
         png.header.width, png.header.height);
  }
  return png;
}

void check_rows(const PngChunks& png) {
  Buffer joined;
  if (png.data.size() > 1) {
    joined.reserve(total_size(png.data));
    for (const Bytes part : png.data) {
      joined.append_range(part);
    }
  }
  const std::size_t expected = png.inflated_size();
  const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(expected);
  const std::optional<std::size_t> size =
      zlib_decompress(png.data.size() > 1 ? joined : png.data.front(), {rows.get(), expected});
  if (!size) {
    fail(Code::malformed, "the image data is damaged: the PNG's zlib stream is bad, or holds more than {} bytes",
         expected);
  }
  if (*size != expected) {
    fail(Code::malformed, "the image data is damaged: the PNG's rows have {} bytes, expected {}", *size, expected);
  }
  constexpr std::uint8_t last_filter = 4;
  std::size_t at = 0;
  for (const PngPass& pass : passes_of(png.header)) {
    for (std::size_t row = 0; row < pass.rows; ++row, at += pass.row_size) {
      if (rows[at] > last_filter) {
        fail(Code::malformed, "the image data is damaged: PNG row filter {} does not exist", rows[at]);
      }
    }
  }
}

/// stb_image leaves the rest of a short palette uninitialised. It ignores checksums, so the old one may stay.
Buffer with_full_palette(Bytes file, Bytes palette) {
  const auto start = static_cast<std::size_t>(palette.data() - file.data());
  Buffer padded;
  padded.reserve(file.size() + full_palette_size);
  padded.append_range(file.first(start - 8));
  padded.append_range(bytes_of(std::string_view("\0\0\3\0PLTE", 8)));
  padded.append_range(palette);
  padded.resize(start + full_palette_size);
  padded.append_range(file.subspan(start + palette.size()));
  return padded;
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
  if ((read_png_header(start.bytes()).color_type & alpha_type_bit) != 0) {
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

void check_png(Bytes file) { check_rows(read_chunks(file)); }

Pixels decode_png(Bytes file) {
  const PngChunks png = read_chunks(file);
  const bool short_palette = png.header.color_type == paletted_type && png.palette.size() < full_palette_size;
  const Buffer padded = short_palette ? with_full_palette(file, png.palette) : Buffer();
  std::optional<Pixels> pixels = stb::decode_png(short_palette ? padded : file, png.inflated_size());
  if (!pixels) {
    check_rows(png);  // names the cause
    fail(Code::malformed, "the image data is damaged");
  }
  return std::move(*pixels);
}

}  // namespace ripkit
