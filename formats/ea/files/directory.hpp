#pragma once

#include "ripkit/format.hpp"

// What the directories of shape archives and of containers have in common.
namespace ripkit::ea {

struct DirectoryEntry {
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// Throws unless `count` entries of at least `entry_size` bytes can stand at `offset`.
void check_entry_count(const Source& source, std::uint64_t offset, std::uint64_t count, std::uint64_t entry_size);

/// Throws if so many entries share their bytes that the work would be out of proportion to `source`.
void check_reuse(const Source& source, const std::vector<DirectoryEntry>& entries);

/// For directories that give only offsets, in any order: each entry ends where the next one starts.
class EntryExtents {
 public:
  EntryExtents(const std::vector<DirectoryEntry>& entries, std::uint64_t source_size);

  /// The end of whatever holds `offset`.
  std::uint64_t end_of(std::uint64_t offset) const;
  void set_sizes(std::vector<DirectoryEntry>& entries) const;

 private:
  std::vector<std::uint64_t> ends_;
};

/// An entry that lies outside `container` fails when it is opened, and so fails alone.
std::vector<Member> members_at(const Source& container, const std::vector<DirectoryEntry>& entries);

/// For a file without our magic. Shaders (.fsh) and ColdFusion pages (.cfm) share EA's extensions, and are text.
Match namesake_if_text(const Probe& file);

}  // namespace ripkit::ea
