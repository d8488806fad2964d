// Recovering the names of an archive's entries from the names that its files mention.
#pragma once

#include "juiced/dat.hpp"
#include "ripkit/format.hpp"

namespace ripkit::juiced {

struct NamedEntry {
  const Archive::Entry* entry;
  /// If the name is not known: its hash, with the folder and extension that its content suggests.
  std::string path;
  bool known = false;
};

/// Sorted by path, and without the entries that stand for folders. `context` is that of the archive.
std::vector<NamedEntry> name_entries(const Archive& archive, const Context& context);

}  // namespace ripkit::juiced
