#pragma once

#include <glm/vec2.hpp>

#include "ripkit/image.hpp"

namespace ripkit {

inline constexpr std::string_view jpeg_magic = "\xFF\xD8\xFF";

/// Gives the size. Decodes nothing, but throws unless the scans and their tables add up to one whole picture.
glm::uvec2 check_jpeg(Bytes file);

/// As RGBA.
Pixels decode_jpeg(Bytes file);

}  // namespace ripkit
