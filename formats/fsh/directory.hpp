#pragma once

#include "ripkit/format.hpp"

// What the directories of shape archives and of containers have in common.
namespace ripkit::fsh {

struct Slot {
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// Throws unless `count` entries of at least `entry_size` bytes can stand at `offset`.
void check_entry_count(const Source& source, std::uint64_t offset, std::uint64_t count, std::uint64_t entry_size);

/// Throws if so many slots share their bytes that the work would be out of proportion to `source`.
void check_reuse(const Source& source, const std::vector<Slot>& slots);

/// For directories that give only offsets, in any order: each slot ends where the next one starts.
class Extents {
 public:
  Extents(const std::vector<Slot>& slots, std::uint64_t source_size);

  /// The end of whatever holds `offset`.
  std::uint64_t end_of(std::uint64_t offset) const;
  void set_sizes(std::vector<Slot>& slots) const;

 private:
  std::vector<std::uint64_t> ends_;
};

/// A slot that lies outside `container` fails when it is opened, and so fails alone.
std::vector<Member> members_at(const Source& container, const std::vector<Slot>& slots);

/// For a file without our magic: shaders, scripts and indexes share EA's extensions, and all of them are text.
Match namesake_if_text(const Probe& file);

}  // namespace ripkit::fsh
