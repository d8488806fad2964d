#pragma once

#include <glm/vec2.hpp>

#include "ripkit/image.hpp"

namespace ripkit::build {

/// Draws the textures of samples and tests.
class Canvas {
 public:
  Canvas(int width, int height, Rgba background);

  Canvas& rectangle(glm::ivec2 corner, glm::ivec2 size, Rgba color);
  Canvas& disc(glm::ivec2 centre, int radius, Rgba color);
  /// A letter is about 6 by 7 pixels at scale 1.
  Canvas& text(glm::ivec2 corner, std::string words, int scale, Rgba color);
  /// Makes each pixel lighter or darker by up to `strength`, the same way each time.
  Canvas& grain(int strength, unsigned seed = 1);

  const Pixels& pixels() const { return pixels_; }

 private:
  Pixels pixels_;
};

Buffer png_of(const Pixels& pixels);
/// DXT1 blocks, or DXT5 with `alpha`.
Buffer blocks_of(const Pixels& pixels, bool alpha);
/// A DDS file with one level. `four_cc` is "DXT1", "DXT5" and so on.
Buffer dds_of(std::string_view four_cc, std::uint32_t width, std::uint32_t height, Bytes blocks);

}  // namespace ripkit::build
