#include "codec/jpeg_writer.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace ripkit {

Blob encode_jpeg(const Pixels& pixels) {
  constexpr int quality = 85;
  Buffer file;
  const auto append = [](void* context, void* bytes, int size) {
    // Nearly every call brings one byte.
    for (const std::uint8_t byte : Bytes(static_cast<const std::uint8_t*>(bytes), size)) {
      static_cast<Buffer*>(context)->push_back(byte);
    }
  };
  stbi_write_jpg_to_func(append, &file, static_cast<int>(pixels.width()), static_cast<int>(pixels.height()), 4,
                         pixels.bytes().data(), quality);
  return Blob::own(std::move(file));
}

}  // namespace ripkit
