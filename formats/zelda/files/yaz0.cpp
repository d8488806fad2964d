#include "zelda/files/yaz0.hpp"

#include "base/reader.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::zelda {
namespace {

constexpr std::string_view magic = "Yaz0";
constexpr std::size_t header_size = 16;
/// Three bytes give at most 273.
constexpr std::uint64_t best_ratio = 91;

/// Gives how much of `output` is filled afterwards.
std::size_t copy_match(Reader& input, Buffer& output, std::size_t filled) {
  const std::uint16_t code = input.u16();
  const std::size_t distance = bits(code, 0, 12) + 1;
  const std::size_t length = bits(code, 12, 4) != 0 ? bits(code, 12, 4) + 2U : input.u8() + 18U;
  if (distance > filled) {
    input.reject(Code::malformed, "Yaz0 copies from {} bytes back, but only {} are unpacked", distance, filled);
  }
  // Byte by byte, since a match may overlap its own output.
  std::uint8_t* const bytes = output.data();
  for (const std::size_t end = std::min(filled + length, output.size()); filled < end; ++filled) {
    bytes[filled] = bytes[filled - distance];
  }
  return filled;
}

std::uint64_t read_size(Reader& input) {
  input.expect(magic, "magic");
  return input.u32("unpacked size");
}

Blob unpack_up_to(Bytes packed, std::uint64_t most) {
  Reader input(packed, std::endian::big);
  const std::uint64_t size = std::min(read_size(input), most);
  check_limit(size, limits::unpacked_bytes, "bytes unpacked");
  if (size > packed.size() * best_ratio) {
    input.reject(Code::truncated, "{} bytes of Yaz0 cannot unpack to {}", packed.size(), size);
  }
  input.seek(header_size, "Yaz0 data");
  Buffer output(size);
  for (std::size_t filled = 0; filled < size;) {
    const unsigned flags = input.u8("Yaz0 flags");
    for (unsigned flag = 0x80; flag != 0 && filled < size; flag >>= 1U) {
      if ((flags & flag) != 0) {
        output[filled++] = input.u8();
      } else {
        filled = copy_match(input, output, filled);
      }
    }
  }
  return Blob::own(std::move(output));
}

}  // namespace

bool is_yaz0(Bytes bytes) { return starts_with(bytes, magic); }

std::uint64_t unpacked_size_of_yaz0(Bytes head) {
  Reader header(head, std::endian::big);
  return read_size(header);
}

Blob unpack_yaz0(Bytes packed) { return unpack_up_to(packed, UINT32_MAX); }

Blob read_plain(const Source& file) { return plain_source(file).read(); }

Source plain_source(const Source& file) {
  const Blob stored = file.read();
  return is_yaz0(stored.bytes()) ? file.member(file.name(), unpack_yaz0(stored.bytes())) : Source(file.path(), stored);
}

Blob read_plain_head(const Source& file, std::size_t size) {
  const Blob stored = file.head(header_size + 2 * size);
  return is_yaz0(stored.bytes()) ? unpack_up_to(stored.bytes(), size)
                                 : stored.share(stored.bytes().first(std::min(size, stored.size())));
}

}  // namespace ripkit::zelda
