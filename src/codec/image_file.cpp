#include "codec/image_file.hpp"

#include <algorithm>

#include "base/reader.hpp"
#include "base/text.hpp"
#include "codec/dds.hpp"
#include "codec/deflate.hpp"
#include "codec/stb_image.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

constexpr std::string_view png_magic = "\x89PNG\r\n\x1A\n";
constexpr std::string_view jpeg_magic = "\xFF\xD8\xFF";

struct Header {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool has_alpha = false;
};

/// Reads no further than the start of the pixels.
Header read_png_header(const Source& source) {
  const Blob start = source.head(1024);
  Reader file(start.bytes(), std::endian::big);
  file.expect(png_magic, "PNG signature");
  file.expect({"\0\0\0\rIHDR", 8}, "PNG header");
  Header header{file.u32("width"), file.u32("height")};
  check_image_size(header.width, header.height);
  const std::uint8_t depth = file.u8("bit depth");
  const std::uint8_t color_type = file.u8("colour type");
  const glm::u8vec3 methods = file.vector<3, std::uint8_t>("methods");
  const unsigned depths_allowed = std::array{31U, 0U, 24U, 15U, 24U, 0U, 24U, 0U}[std::min<std::size_t>(color_type, 7)];
  if (!std::has_single_bit(depth) || (depth & depths_allowed) == 0 || methods.x != 0 || methods.y != 0 ||
      methods.z > 1) {
    file.reject(Code::malformed, "PNG colour type {} with {} bits, or one of its methods, does not exist", color_type,
                depth);
  }
  header.has_alpha = (color_type & 4U) != 0;
  for (std::uint64_t offset = 33; !header.has_alpha;) {
    const Blob more =
        offset + 8 <= start.size() ? start.share(start.bytes().subspan(offset, 8)) : source.read(offset, 8);
    Reader chunk(more.bytes(), std::endian::big);
    offset += std::uint64_t{chunk.u32()} + 12;
    if (starts_with(chunk.rest(), "IDAT")) {
      break;
    }
    header.has_alpha = starts_with(chunk.rest(), "tRNS");
  }
  return header;
}

/// stb_image before 2.28 writes past a Huffman table that declares more than 256 codes.
void check_huffman_tables(Bytes bytes) {
  constexpr std::uint8_t huffman_tables = 0xC4;
  constexpr std::uint8_t end_of_image = 0xD9;
  for (Reader file(bytes, std::endian::big);;) {
    file.skip(std::min(chars_of(file.rest()).find('\xFF'), file.remaining()));
    const std::uint8_t marker = file.remaining() < 2 ? end_of_image : file.rest()[1];
    if (marker == end_of_image) {
      return;
    }
    file.skip(1);
    if (marker <= 1 || marker == 0xFF || (marker >= 0xD0 && marker < end_of_image)) {
      continue;  // these start no segment
    }
    file.skip(1);
    Reader segment = file.take(std::max<unsigned>(file.u16("JPEG segment size"), 2) - 2, "JPEG segment");
    while (marker == huffman_tables && !segment.at_end()) {
      const Bytes counts = segment.bytes(17, "JPEG Huffman table").subspan(1);
      const unsigned codes = std::ranges::fold_left(counts, 0U, std::plus());
      if (codes > 256) {
        segment.reject(Code::malformed, "a JPEG Huffman table has {} codes, expected at most 256", codes);
      }
      segment.skip(codes, "JPEG Huffman codes");
    }
  }
}

Header read_jpeg_header(Bytes bytes) {
  check_huffman_tables(bytes);
  const std::optional<glm::uvec2> size = starts_with(bytes, jpeg_magic) ? stb::size_of(bytes) : std::nullopt;
  if (!size) {
    fail(Code::malformed, "the JPEG header is damaged");
  }
  check_image_size(size->x, size->y);
  return {size->x, size->y};
}

Header read_header(const ImageFile& file) {
  return file.type == ImageFile::Type::png ? read_png_header(Source("", file.bytes))
                                           : read_jpeg_header(file.bytes.bytes());
}

void check_png_chunks(Bytes bytes) {
  Reader file = Reader(bytes, std::endian::big).at(png_magic.size());
  for (Bytes chunk; !starts_with(chunk, "IEND");) {
    chunk = file.bytes(std::uint64_t{file.u32("PNG chunk size")} + 4, "PNG chunk");
    if (file.u32("PNG checksum") != crc32(chunk)) {
      file.reject(Code::malformed, "the checksum of PNG chunk {} is wrong", printable(chars_of(chunk.first(4))));
    }
  }
}

Pixels decode_file(const ImageFile& file) {
  const Bytes bytes = file.bytes.bytes();
  if (file.type == ImageFile::Type::dds) {
    return decode(read_dds(Reader(bytes)));
  }
  read_header(file);  // for the limits
  return stb::decode(bytes);
}

}  // namespace

OpenedImage open_image(const Source& source) {
  const auto opened = [&](Header header, std::function<Picture()> load) {
    return OpenedImage{
        {std::string(file_stem(source.name())), header.width, header.height, std::move(load), source.path()},
        header.has_alpha};
  };
  const Blob head = source.head(png_magic.size());
  if (starts_with(head.bytes(), png_magic)) {
    return opened(read_png_header(source), [source] { return ImageFile{ImageFile::Type::png, source.read()}; });
  }
  if (starts_with(head.bytes(), jpeg_magic)) {
    const ImageFile file{ImageFile::Type::jpeg, source.read()};
    return opened(read_header(file), [file] { return file; });
  }
  if (starts_with(head.bytes(), "DDS ")) {
    const Blob bytes = source.read();
    const Dds dds = read_dds(Reader(bytes.bytes()));
    const auto* packed = std::get_if<PixelFormat>(&dds.format);
    return opened({dds.width, dds.height, packed == nullptr || packed->alpha != 0},
                  [bytes, dds] { return decode(dds); });
  }
  fail(Code::unsupported, "offset 0x0: expected a PNG, JPEG or DDS image");
}

void check_intact(const ImageFile& file) {
  if (file.type == ImageFile::Type::png) {
    read_header(file);
    check_png_chunks(file.bytes.bytes());
  } else if (file.type == ImageFile::Type::jpeg) {
    decode_file(file);  // JPEG has no checksums
  }
}

Pixels decode(Picture picture) {
  Pixels* pixels = std::get_if<Pixels>(&picture);
  return pixels != nullptr ? to_rgba(std::move(*pixels)) : decode_file(std::get<ImageFile>(picture));
}

Image derive(const Image& original, std::string_view purpose, std::function<Pixels(Pixels)> change) {
  return {fmt::format("{}-{}", original.name, purpose), original.width, original.height,
          [load = original.load, change = std::move(change)] { return change(decode(load())); },
          original.identity.empty() ? "" : fmt::format("{}:{}", purpose, original.identity)};
}

}  // namespace ripkit
