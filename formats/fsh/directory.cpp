#include "fsh/directory.hpp"

#include "base/content.hpp"
#include "base/reader.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::fsh {

void check_entry_count(const Source& source, std::uint64_t offset, std::uint64_t count, std::uint64_t entry_size) {
  if (offset + count * entry_size > source.size()) {
    fail(Code::truncated, "offset {:#x}: expected a directory of {} entries, but the data ends at {:#x}", offset, count,
         source.size());
  }
  check_limit(count, limits::members, "directory entries");
}

void check_reuse(const Source& source, const std::vector<Slot>& slots) {
  std::uint64_t used = 0;
  for (const Slot& slot : slots) {
    used += slot.offset + slot.size <= source.size() ? slot.size : 0;
  }
  check_limit(used, limits::shape_reuse * std::max(source.size(), limits::mebibyte), "bytes in entries that overlap");
}

Extents::Extents(const std::vector<Slot>& slots, std::uint64_t source_size) : ends_{source_size} {
  for (const Slot& slot : slots) {
    ends_.push_back(std::min(slot.offset, source_size));
  }
  std::ranges::sort(ends_);
}

std::uint64_t Extents::end_of(std::uint64_t offset) const {
  const auto next = std::ranges::upper_bound(ends_, offset);
  return next == ends_.end() ? offset : *next;
}

void Extents::set_sizes(std::vector<Slot>& slots) const {
  for (Slot& slot : slots) {
    slot.size = end_of(slot.offset) - slot.offset;
  }
}

std::vector<Member> members_at(const Source& container, const std::vector<Slot>& slots) {
  check_reuse(container, slots);
  const auto shared = std::make_shared<const Source>(container);
  std::vector<Member> members;
  members.reserve(slots.size());
  for (const Slot& slot : slots) {
    members.push_back({slot.name, [shared, slot] { return shared->slice(slot.name, slot.offset, slot.size); }});
  }
  return members;
}

Match namesake_if_text(const Probe& file) {
  // A magic that is cut short has no blank.
  return looks_like_text(file.head) && std::ranges::any_of(file.head, is_blank) ? Match::namesake : Match::no;
}

}  // namespace ripkit::fsh
