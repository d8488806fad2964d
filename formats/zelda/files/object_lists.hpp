// An object has no index, so its display lists are found by their commands.
#pragma once

#include "zelda/files/extents.hpp"
#include "zelda/files/file.hpp"

namespace ripkit::zelda {

/// Through which most objects are reached.
inline constexpr unsigned object_segment = 6;

struct ObjectList : Extent {
  /// These three count what the lists that it calls do.
  bool draws = false;
  bool loads_vertices = false;
  bool sets_combiner = false;
  /// Whether another list or a limb points into it.
  bool is_part = false;
};

struct ObjectLists {
  /// In the order of the file.
  std::vector<ObjectList> all;
  /// What they load from the file: vertices, texels, palettes and matrices.
  std::vector<Extent> data;
};

/// The segment from which the file's own lists load their vertices.
unsigned own_segment_of(Bytes object);

/// Whether the first command of a list could lie at `address`.
bool may_start_list(const File& file, Address address);

/// Leaves out those that end within `ignored`.
ObjectLists find_lists(const File& file, Extent ignored);

}  // namespace ripkit::zelda
