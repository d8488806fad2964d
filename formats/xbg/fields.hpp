#pragma once

#include "base/reader.hpp"
#include "model/geometry.hpp"

// Small records that both containers spell alike.
namespace ripkit::xbg {

/// Bytes 4 to 7 of a model.
struct VersionNumber {
  std::uint16_t high = 0;
  std::uint16_t low = 0;
  bool operator==(const VersionNumber&) const = default;
};

/// Such as "HSEM 42.6". The outline gets it too.
std::string label_of(VersionNumber version, std::string_view magic, Outline outline);
/// Reads the magic too.
VersionNumber read_version(Reader& file, std::string_view magic);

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

}  // namespace ripkit::xbg
