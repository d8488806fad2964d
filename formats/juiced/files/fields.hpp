// The fields that Juiced's binary files have in common.
#pragma once

#include <array>

#include "base/reader.hpp"

namespace ripkit::juiced {

inline constexpr std::size_t name_size = 32;
inline constexpr std::size_t bounds_size = 44;
inline constexpr std::size_t matrix_size = 64;

inline Reader reader_of(const Blob& bytes, Outline outline = {}) {
  return Reader(bytes.bytes(), std::endian::little, outline);
}

inline std::string read_name(Reader& file, std::string_view field) { return std::string(file.text(name_size, field)); }

/// Four rows, for column vectors: the translation is m3, m7 and m11.
using StoredMatrix = std::array<glm::vec4, 4>;

inline StoredMatrix read_matrix(Reader& file) {
  return {file.vec4("matrix row 0"), file.vec4("matrix row 1"), file.vec4("matrix row 2"), file.vec4("matrix row 3")};
}

}  // namespace ripkit::juiced
