#pragma once

#include "ea/files/tpg.hpp"
#include "ripkit/image.hpp"

namespace ripkit::ea {

struct PageTile {
  Image image;
  glm::ivec2 position{0};
  bool takes_paint = true;
};

/// A texture atlas that Porsche Unleashed puts together when it loads a model.
struct CrpPage {
  glm::ivec2 size{0};
  /// A texel belongs to the first that covers it.
  std::vector<PageTile> tiles;

  /// In a car, whose `colors` are given, alpha is mostly a paint mask.
  Pixels assemble(const std::optional<CarColors>& colors) const;
  /// Whether any tile has texels in the colour of the body.
  bool shows_body_paint() const;
};

}  // namespace ripkit::ea
