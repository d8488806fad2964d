#pragma once

#include "codec/png_writer.hpp"
#include "ripkit/export.hpp"

namespace ripkit {

inline Blob encode_png(Pixels pixels, Compression compression) {
  return encode_png(std::move(pixels), compression == Compression::small ? Effort::thorough : Effort::fastest);
}

}  // namespace ripkit
