#pragma once

#include "io/file_source.hpp"
#include "io/folders.hpp"

namespace ripkit {

/// Other bytes for some files, by their real path.
using StandIns = std::map<std::string, Source>;

/// The disk, as one file tree sees it. Thread-safe.
struct Disk {
  FolderCache& listings;
  /// With these, a file can be read in its place before it is written.
  StandIns stand_ins;

  Source open(const std::string& path, std::uint64_t size) const {
    const auto found = stand_ins.find(path);
    return found != stand_ins.end() ? found->second : file_source(path, size);
  }
};

}  // namespace ripkit
