#include "ea/files/directory.hpp"

#include "base/content.hpp"
#include "base/reader.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {

void check_entry_count(const Source& source, std::uint64_t offset, std::uint64_t count, std::uint64_t entry_size) {
  if (offset + count * entry_size > source.size()) {
    fail(Code::truncated, "offset {:#x}: expected a directory of {} entries, but the data ends at {:#x}", offset, count,
         source.size());
  }
  check_limit(count, limits::members, "directory entries");
}

void check_reuse(const Source& source, const std::vector<DirectoryEntry>& entries) {
  std::uint64_t used = 0;
  for (const DirectoryEntry& entry : entries) {
    used += entry.offset + entry.size <= source.size() ? entry.size : 0;
  }
  check_limit(used, limits::shape_reuse * std::max(source.size(), limits::mebibyte), "bytes in entries that overlap");
}

EntryExtents::EntryExtents(const std::vector<DirectoryEntry>& entries, std::uint64_t source_size) : ends_{source_size} {
  for (const DirectoryEntry& entry : entries) {
    ends_.push_back(std::min(entry.offset, source_size));
  }
  std::ranges::sort(ends_);
}

std::uint64_t EntryExtents::end_of(std::uint64_t offset) const {
  const auto next = std::ranges::upper_bound(ends_, offset);
  return next == ends_.end() ? offset : *next;
}

void EntryExtents::set_sizes(std::vector<DirectoryEntry>& entries) const {
  for (DirectoryEntry& entry : entries) {
    entry.size = end_of(entry.offset) - entry.offset;
  }
}

std::vector<Member> members_at(const Source& container, const std::vector<DirectoryEntry>& entries) {
  check_reuse(container, entries);
  const auto shared = std::make_shared<const Source>(container);
  std::vector<Member> members;
  members.reserve(entries.size());
  for (const DirectoryEntry& entry : entries) {
    members.push_back({entry.name, [shared, entry] { return shared->slice(entry.name, entry.offset, entry.size); }});
  }
  return members;
}

Match namesake_if_text(const Probe& file) {
  // A magic that is cut short has no blank.
  return looks_like_text(file.head) && std::ranges::any_of(file.head, is_blank) ? Match::namesake : Match::no;
}

}  // namespace ripkit::ea
