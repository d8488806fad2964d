#pragma once

#include "base/reader.hpp"
#include "fsh/layout.hpp"

namespace ripkit::fsh {

/// One level of `payload`, with alpha as stored. The caller adds the palette, if the type needs one.
Pixels decode_level(const Level& level, Bytes payload);

/// Turns the pairs of two planes, alpha and red and then green and blue, into whole words.
Buffer join_planes(Reader first, Reader second);

}  // namespace ripkit::fsh
