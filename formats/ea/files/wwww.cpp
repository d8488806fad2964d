// The container of the first Need for Speed (.fam, .cfm): a list of offsets, without names.
#include "ea/files/containers.hpp"
#include "ea/files/directory.hpp"
#include "ea/files/relayout.hpp"
#include "ea/files/window.hpp"

namespace ripkit::ea {
namespace {

Source rewrite_wwww(const Source& source, std::uint64_t count, const std::vector<DirectoryEntry>& entries,
                    const Replacements& replaced) {
  require_sound(source, entries.size() == count);
  for (const auto& [i, member] : replaced) {
    if (member.size() == 0) {
      fail(Code::unfit, "{}: member {} cannot be empty, because a wwww container stores no sizes", source.name(), i);
    }
  }
  const std::uint64_t directory_end = 8 + 4 * count;
  const Relayout moved = relayout(source, directory_end, entries, replaced, common_alignment(entries, 4));
  FieldEditor header(moved.bytes, 0, directory_end);
  for (std::size_t i = 0; i < count; ++i) {
    header.set_u32(8 + 4 * i, moved.entries[i].offset);
  }
  return std::move(header).result();
}

}  // namespace

Match probe_wwww(const Probe& file) {
  // Text without a blank may start with these letters too, but its next four make a count of many millions.
  const bool has_magic = starts_with(file.head, "wwww") && Reader(file.head).at(4).u32() < 1U << 24U;
  return has_magic ? Match::certain : namesake_if_text(file);
}

Container read_wwww(const ReadContext& context) {
  const Source& source = context.source;
  SourceWindow window(source, 0, std::endian::little, context.outline);
  window.next().expect("wwww", "magic");
  const std::uint32_t count = window.next().u32("member count");
  context.outline.set("members", count);
  check_entry_count(source, 8, count, 4);
  std::vector<DirectoryEntry> entries;
  for (std::uint32_t i = 0; i < count; ++i) {
    DirectoryEntry entry{std::to_string(i), window.next().u32("offset")};
    if (entry.offset >= 8 + 4 * count) {
      entries.push_back(std::move(entry));
    } else {
      context.diagnostics.error(Code::malformed, fmt::format("{}: offset {:#x} lies in the directory", i, entry.offset),
                                entry.name);
    }
  }
  EntryExtents(entries, source.size()).set_sizes(entries);
  std::vector<Member> members = members_at(source, entries);
  return {std::move(members), std::bind_front(rewrite_wwww, source, count, std::move(entries))};
}

}  // namespace ripkit::ea
