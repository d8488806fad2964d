#pragma once

#include "ea/files/layout.hpp"

namespace ripkit::ea {

/// One level of `payload`, with alpha as stored. The caller adds the palette, if the type needs one.
Pixels decode_level(const MipLevel& level, Bytes payload);

/// One level of a DXT image, with its blocks as a DDS file has them.
Blob standard_blocks(const MipLevel& level, const Blob& payload);

/// Fills `colors` from words that are stored without gaps.
void decode_words(const ColorWords& coding, Bytes data, std::span<Rgba> colors);

/// For an image or a palette that is decoded as `type`.
void warn_if_unconfirmed(const ShapeRecord& record, const PixelType& type, Diagnostics& diagnostics);

}  // namespace ripkit::ea
