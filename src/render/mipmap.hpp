#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Halved, by averaging, until no side is past `longest_side`. `pixels` are RGBA.
Pixels shrunk(Pixels pixels, std::uint32_t longest_side);

/// An image at every size down to one pixel, so that it does not sparkle from afar.
class Mipmap {
 public:
  /// Keeps no level with a side past `longest_side`.
  Mipmap(Pixels rgba, std::uint32_t longest_side);

  /// Fills `colors` with samples at even steps from one UV to another, both included. `footprint` is the area that one
  /// pixel of the picture covers in UV space.
  void sample(glm::vec2 from, glm::vec2 to, float footprint, const Sampler& sampler, std::span<Rgba> colors) const;

 private:
  std::vector<Pixels> levels_;
};

}  // namespace ripkit
