// What all of Juiced's binary files are made of.
#pragma once

#include <glm/mat4x4.hpp>

#include "base/reader.hpp"

namespace ripkit::juiced {

inline constexpr std::size_t name_size = 32;
inline constexpr std::size_t bounds_size = 44;
inline constexpr std::size_t matrix_size = 64;

inline Reader reader_of(const Blob& bytes, Outline outline = {}) {
  return Reader(bytes.bytes(), std::endian::little, outline);
}

inline std::string read_name(Reader& file, std::string_view field) { return std::string(file.text(name_size, field)); }

// The game is left-handed and counts in centimetres. Mirroring X keeps a car's nose at +Z, which is glTF's front.

inline glm::vec3 to_direction(glm::vec3 stored) { return {0 - stored.x, stored.y, stored.z}; }
inline glm::vec3 to_position(glm::vec3 stored) { return to_direction(stored) / 100.F; }

/// Four rows, for column vectors: the translation is m3, m7 and m11.
using StoredMatrix = std::array<glm::vec4, 4>;

StoredMatrix read_matrix(Reader& file);

/// Takes all the matrices of one file, because only together do they show whether a rotation is transposed.
std::vector<glm::mat4> convert_matrices(const std::vector<StoredMatrix>& stored, Diagnostics& diagnostics);

}  // namespace ripkit::juiced
