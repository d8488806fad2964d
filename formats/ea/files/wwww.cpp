// The container of the first Need for Speed (.fam, .cfm): a list of offsets, without names.
#include "ea/files/containers.hpp"
#include "ea/files/directory.hpp"
#include "ea/files/window.hpp"

namespace ripkit::ea {

Match probe_wwww(const Probe& file) {
  // Text without a blank may start with these letters too, but its next four make a count of many millions.
  const bool has_magic = starts_with(file.head, "wwww") && Reader(file.head).at(4).u32() < 1U << 24U;
  return has_magic ? Match::certain : namesake_if_text(file);
}

std::vector<Member> list_wwww(const ReadContext& context) {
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
  return members_at(source, entries);
}

}  // namespace ripkit::ea
