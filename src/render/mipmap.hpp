#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Half the size each way, by averaging. `pixels` are RGBA.
Pixels halved(const Pixels& pixels);

/// An image at every size down to one pixel, so that it does not sparkle from afar.
class Mipmap {
 public:
  /// Keeps no level with a side past `longest_side`.
  Mipmap(Pixels rgba, std::uint32_t longest_side);

  /// `footprint` is the area that one pixel of the picture covers in UV space.
  Rgba sample(glm::vec2 uv, float footprint, const Sampler& sampler) const;

 private:
  std::vector<Pixels> levels_;
};

}  // namespace ripkit
