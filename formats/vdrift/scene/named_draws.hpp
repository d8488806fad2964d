#pragma once

#include "model/geometry.hpp"

namespace ripkit::vdrift {

/// What an edited scene shows for one mesh of a pack.
struct NamedDraws {
  /// The nodes that claim the name, less those that lie below one that does.
  std::vector<std::string> objects;
  std::vector<Draw> draws;
};

/// One for each of `names`, which are sorted. A node goes by its own name, else by its mesh's, else by its parent's.
/// Throws if one with a mesh has none of `names`.
std::vector<NamedDraws> draws_by_name(const Scene& scene, std::span<const std::string> names);

}  // namespace ripkit::vdrift
