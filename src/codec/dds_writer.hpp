#pragma once

#include "codec/dds_pixels.hpp"

namespace ripkit {

/// A DDS file of one picture, in pieces: a header, and then `levels`, the largest first, each half the size of the
/// last. `pixels` needs only its format, which is a BlockFormat or a little-endian PixelFormat, and its alpha.
std::vector<Blob> write_dds(const DdsPixels& pixels, std::uint32_t width, std::uint32_t height,
                            std::vector<Blob> levels);

/// The same in the pixel format of another file's `header`, which may be that of a cube map, an array or a volume.
/// It runs from the magic to the first pixel.
std::vector<Blob> write_dds_like(Bytes header, std::uint32_t width, std::uint32_t height, std::vector<Blob> levels);

/// A DDS file of RGBA levels, stored with blue first, which is the order that every reader knows.
std::vector<Blob> write_uncompressed_dds(std::vector<Pixels> levels);

}  // namespace ripkit
