// Puts other shape archives into a CRP.
#include "ea/files/crp_rewrite.hpp"

#include "base/round_up.hpp"
#include "ea/files/crp_tree.hpp"
#include "ea/files/relayout.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint64_t crp_alignment = 16;
constexpr std::uint64_t crp_page_size = 4096;
constexpr std::uint64_t crp_largest_item = 0xFFFFFF;

/// The archives are found by their headers, so one without a true header would be lost.
void require_crp_member(const std::string& name, const Source& archive) {
  const Blob head = archive.head(8);
  if (head.size() < 8 || !starts_with(head.bytes(), "SHPI") || Reader(head.bytes()).at(4).u32() != archive.size()) {
    fail(Code::unfit, "{}: a CRP holds only uncompressed SHPI archives whose header gives their size", name);
  }
  if (archive.size() > crp_largest_item) {
    fail(Code::unfit, "{} has {} bytes, but an item of a CRP holds at most {}", name, archive.size(), crp_largest_item);
  }
}

/// What can move. Real files end with their shape archives and their names, which hold no offsets into the file. Other
/// items are not known well enough, and lie in sections that start at whole pages.
struct CrpTail {
  std::uint64_t start = 0;
  /// The archives, and then the names.
  std::vector<DirectoryEntry> entries;
  /// Each item that points into the tail, with its position in `entries`.
  std::vector<std::pair<CrpItemEntry, std::size_t>> items;
};

CrpTail tail_of(const CrpItemEntries& tree, const std::vector<DirectoryEntry>& archives) {
  CrpTail tail{.start = tree.directories_end, .entries = archives};
  const auto archive_of = [&](const CrpItem& item) {
    const auto found = std::ranges::lower_bound(archives, item.offset, {}, &DirectoryEntry::offset);
    return found != archives.end() && found->offset == item.offset && found->size == item.size ? found : archives.end();
  };
  for (const CrpItemEntry& entry : tree.items) {
    if (const auto archive = archive_of(entry.item); archive != archives.end()) {
      tail.items.emplace_back(entry, archive - archives.begin());
    } else if (entry.is_name) {
      tail.items.emplace_back(entry, tail.entries.size());
      tail.entries.push_back({"", entry.item.offset, entry.item.size});
    } else {
      tail.start = std::max(tail.start, entry.item.offset + entry.item.size);
    }
  }
  return tail;
}

/// Keeps a file that fills whole pages doing so.
Source padded_like(const Source& original, const Source& bytes) {
  const bool fills_pages = original.size() % crp_page_size == 0;
  const Buffer zeros(fills_pages ? round_up(bytes.size(), crp_page_size) - bytes.size() : 0);
  return Source::joined(bytes.path(), {bytes, Source("", Blob::own(zeros))});
}

Source resize_crp_members(const Source& crp, const std::vector<DirectoryEntry>& archives, const Replacements& resized) {
  const CrpItemEntries tree = read_crp_item_entries(crp);
  const CrpTail tail = tail_of(tree, archives);
  std::set<std::size_t> listed;
  for (const auto& [entry, position] : tail.items) {
    listed.insert(position);
  }
  for (const auto& [i, archive] : resized) {
    if (archives[i].offset < tail.start || !listed.contains(i)) {
      fail(Code::unfit, "{} must keep its size of {} bytes, because {} {}", archives[i].name, archives[i].size,
           crp.name(), listed.contains(i) ? "has data after it that cannot be moved" : "does not list it as an item");
    }
  }
  const Relayout moved = relayout(crp, tail.start, tail.entries, resized, crp_alignment);
  FieldEditor directories(padded_like(crp, moved.bytes), 0, tree.directories_end);
  for (const auto& [entry, position] : tail.items) {
    directories.set_u32(entry.position + 4, moved.entries[position].size << 8U | entry.flags);
    directories.set_u32(entry.position + 12, moved.entries[position].offset - entry.position);
  }
  return std::move(directories).result();
}

}  // namespace

Source rewrite_crp(const Source& crp, const std::vector<DirectoryEntry>& archives, const Replacements& replaced) {
  if (const Blob magic = crp.head(4); !starts_with(magic.bytes(), " raC")) {
    refuse_unconfirmed(crp, starts_with(magic.bytes(), "karT") ? "CRP tracks" : "CRP files without their magic");
  }
  Replacements same_size;
  Replacements resized;
  for (const auto& [i, archive] : replaced) {
    require_crp_member(archives.at(i).name, archive);
    (archive.size() == archives[i].size ? same_size : resized).emplace(i, archive);
  }
  // These need no tree, so they go even into a file whose tree is damaged.
  const Source bytes = relayout(crp, 0, archives, same_size, 1).bytes;
  return resized.empty() ? bytes : resize_crp_members(bytes, archives, resized);
}

}  // namespace ripkit::ea
