#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ripkit::zelda {

/// The bytes of a file from `start` up to `end`.
struct Extent {
  std::size_t start = 0;
  std::size_t end = 0;

  bool holds(std::size_t offset) const { return offset >= start && offset < end; }
};

/// Sorted, with those that touch or overlap joined.
inline std::vector<Extent> merged(std::vector<Extent> extents) {
  std::ranges::sort(extents, {}, &Extent::start);
  std::vector<Extent> joined;
  for (const Extent& extent : extents) {
    if (!joined.empty() && extent.start <= joined.back().end) {
      joined.back().end = std::max(joined.back().end, extent.end);
    } else {
      joined.push_back(extent);
    }
  }
  return joined;
}

/// The one that holds `offset`, or null. They must be sorted and must not overlap.
template <typename Kind>
const Kind* extent_at(const std::vector<Kind>& extents, std::size_t offset) {
  const auto found = std::ranges::upper_bound(extents, offset, {}, &Extent::end);
  return found != extents.end() && found->holds(offset) ? &*found : nullptr;
}

}  // namespace ripkit::zelda
