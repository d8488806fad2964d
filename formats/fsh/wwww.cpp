// The container of the first Need for Speed (.fam, .cfm): a list of offsets, without names.
#include "fsh/containers.hpp"
#include "fsh/directory.hpp"
#include "fsh/window.hpp"

namespace ripkit::fsh {

Match probe_wwww(const Probe& file) {
  // Text may start with these letters too. Its next four would be a count of many millions.
  const bool has_magic = starts_with(file.head, "wwww") && Reader(file.head).at(4).u32() < 1U << 24U;
  return has_magic ? Match::certain : namesake_if_text(file);
}

std::vector<Member> list_wwww(Context& context) {
  const Source& source = context.source;
  Window window(source, 0, std::endian::little, context.outline);
  window.next().expect("wwww", "magic");
  const std::uint32_t count = window.next().u32("member count");
  context.outline.set("members", count);
  check_entry_count(source, 8, count, 4);
  std::vector<Slot> slots;
  for (std::uint32_t i = 0; i < count; ++i) {
    Slot slot{std::to_string(i), window.next().u32("offset")};
    if (slot.offset >= 8 + 4 * count) {
      slots.push_back(std::move(slot));
    } else {
      context.diagnostics.error(Code::malformed, fmt::format("{}: offset {:#x} lies in the directory", i, slot.offset));
    }
  }
  Extents(slots, source.size()).set_sizes(slots);
  return members_at(source, slots);
}

}  // namespace ripkit::fsh
