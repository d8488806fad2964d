// The materials of one route of a track. Its extension is .d8m, like a mesh's.
#pragma once

#include <optional>

#include "base/reader.hpp"

namespace ripkit::juiced {

struct RouteTable {
  struct Entry {
    std::uint32_t class_id = 0;
    /// The 32 bits of each number, flag or colour. A string counts as 0.
    std::vector<std::uint32_t> parameters;
    /// Positions in the route's D8W.
    std::vector<std::uint32_t> textures;
  };

  std::vector<Entry> materials;
  std::vector<std::int32_t> remap;

  /// A position in `materials`; nothing if the route does not use the id.
  std::optional<std::size_t> resolve(std::uint32_t id) const {
    return id < remap.size() && remap[id] >= 0 ? std::optional<std::size_t>(remap[id]) : std::nullopt;
  }
};

RouteTable read_route_table(Reader& file, Outline outline = {});

}  // namespace ripkit::juiced
