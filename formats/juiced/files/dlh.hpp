// DLH: the props of a track.
#pragma once

#include <optional>

#include "juiced/files/fields.hpp"
#include "juiced/files/shape.hpp"

namespace ripkit::juiced {

struct Props {
  struct Item {
    std::string name;
    std::string_view type;
    std::vector<MeshPart> parts;
    std::string properties;
  };

  struct Placement {
    std::size_t item;
    std::optional<std::size_t> parent;
  };

  Blob bytes;
  std::vector<Item> items;
  /// Depth first.
  std::vector<Placement> placements;
  /// One for each placement, to the world and not to its parent.
  std::vector<StoredMatrix> matrices;
};

Props read_dlh(const Blob& bytes, Diagnostics& diagnostics, Outline outline = {});

}  // namespace ripkit::juiced
