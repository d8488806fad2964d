#pragma once

#include "base/reader.hpp"
#include "model/geometry.hpp"

// Small records that both containers spell alike.
namespace ripkit::ubisoft {

/// In the file's axes.
struct Bounds {
  glm::vec3 centre{0};
  float radius = 0;
  Box box;
};

inline constexpr std::size_t bounds_size = 40;

Bounds read_bounds(Reader& file);
/// Stored as x, y, z, w.
glm::quat read_rotation(Reader& file);
/// A list of column-major matrices, turned into glTF's axes.
std::vector<glm::mat4> read_matrices(Reader& file, std::uint32_t count);
/// A u32 length and that many bytes, cut at the first NUL.
std::string_view read_counted_text(Reader& file, std::string_view field);

}  // namespace ripkit::ubisoft
