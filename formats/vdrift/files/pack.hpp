#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

struct PackEntry {
  std::string name;
  std::uint32_t offset;
  std::uint32_t size;

  bool lies_in(const Source& pack) const { return std::uint64_t{offset} + size <= pack.size(); }
  /// Throws if it lies outside the pack.
  Source open(const Source& pack) const { return pack.slice(name, offset, size); }
};

std::vector<PackEntry> read_pack_table(const Source& pack, Outline outline = {});
/// Keeps the table's names and whatever follows the last entry. Throws unless the entries lie one after another.
Source rewrite_pack(const Source& pack, std::span<const PackEntry> entries, const Replacements& replaced);
Match probe_pack(const Probe& file);

}  // namespace ripkit::vdrift
