// stb_image does not notice that a TGA is cut short, so its structure is checked first.
#include "codec/tga_file.hpp"

#include "base/reader.hpp"
#include "codec/stb_image.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

void skip_tga_packets(Reader& file, std::uint64_t pixels, unsigned pixel_size) {
  for (std::uint64_t done = 0; done < pixels;) {
    const std::uint8_t packet = file.u8("pixels");
    const std::uint64_t length = std::min<std::uint64_t>(bits(packet, 0, 7) + 1, pixels - done);
    file.skip((bits(packet, 7, 1) != 0 ? 1 : length) * pixel_size, "pixels");
    done += length;
  }
}

void check_tga(Reader file) {
  constexpr unsigned run_length_flag = 8;
  constexpr unsigned right_to_left_flag = 0x10;
  const std::uint8_t id_size = file.u8("size of the id");
  const std::uint8_t has_palette = file.u8("palette type");
  const std::uint8_t type = file.u8("image type");
  const unsigned kind = type & ~run_length_flag;
  if (kind < 1 || kind > 3 || has_palette != (kind == 1 ? 1 : 0)) {
    file.reject(Code::unsupported, "expected a TGA image, but found image type {} with palette type {}", type,
                has_palette);
  }
  const std::uint16_t first_color = file.u16("first colour");
  const std::uint64_t colors = file.u16("colours");
  const unsigned color_size = (file.u8("bits of a colour") + 7U) / 8;
  file.skip(4, "origin");
  const std::uint64_t width = file.u16("width");
  const std::uint64_t height = file.u16("height");
  check_image_size(width, height);
  const unsigned pixel_size = (file.u8("bits of a pixel") + 7U) / 8;
  if ((file.u8("flags") & right_to_left_flag) != 0 || (has_palette != 0 && first_color != 0)) {
    file.reject(Code::unsupported, "a TGA that runs from right to left, or whose palette starts past 0, is not read");
  }
  file.skip(id_size + has_palette * colors * color_size, "id and palette");
  if ((type & run_length_flag) != 0) {
    skip_tga_packets(file, width * height, pixel_size);
  } else {
    file.skip(width * height * pixel_size, "pixels");
  }
}

}  // namespace

Pixels decode_tga(Bytes file) {
  check_tga(Reader(file));
  std::optional<Pixels> pixels = stb::decode(file);
  if (!pixels) {
    fail(Code::malformed, "the TGA's pixels or colours have an impossible number of bits");
  }
  return std::move(*pixels);
}

}  // namespace ripkit
