// DLH: the props of a track.
#pragma once

#include "juiced/shape.hpp"

namespace ripkit::juiced {

struct Props {
  struct Item {
    std::string name;
    std::string_view type;
    std::vector<Part> parts;
    std::string properties;
  };

  struct Placement {
    Index item;
    std::optional<Index> parent;
  };

  Blob bytes;
  std::vector<Item> items;
  /// Depth first.
  std::vector<Placement> placements;
  /// One for each placement, to the world and not to its parent.
  std::vector<glm::mat4> matrices;
};

Props read_dlh(const Blob& bytes, Diagnostics& diagnostics, Outline outline = {});

}  // namespace ripkit::juiced
