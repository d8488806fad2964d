#pragma once

#include "builders/juiced/files.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {

using namespace build::juiced;

/// Blanks are ignored.
inline Buffer from_hex(std::string digits) {
  std::erase(digits, ' ');
  Buffer bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(digits.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

/// `count` copies of a triangle that faces the game's +Z, so that a total tells which meshes were taken.
inline Geometry triangles(int count = 1) {
  std::vector<std::uint16_t> indices;
  for (int i = 0; i < count; ++i) {
    indices.insert(indices.end(), {0, 1, 2});
  }
  return points({{0, 0, 0}, {100, 0, 0}, {0, 200, 0}}, indices);
}

/// One pixel, with that much red.
inline Buffer red_ddt(std::uint8_t red) { return ddt_of(21, {1, 1}, Buffer{0, 0, red, 255}); }

inline Rgba base_pixel(const Parsed& parsed, std::string_view node) {
  return colors_of(parsed.scene().images.at(parsed.material(node).base_texture.value().image)).at(0);
}

}  // namespace ripkit::test
