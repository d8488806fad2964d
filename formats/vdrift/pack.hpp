#pragma once

#include <unordered_map>

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

struct PackEntry {
  std::string name;
  std::uint32_t offset;
  std::uint32_t size;

  /// Throws if it lies outside the pack.
  Source in(const Source& pack) const { return pack.slice(name, offset, size); }
};

std::vector<PackEntry> read_pack_table(const Source& pack, Outline outline = {});

/// A pack in memory, whose entries are looked up by name.
class Pack {
 public:
  explicit Pack(const Source& file);

  /// In any letter case, though an exact match wins. Throws if the entry lies outside the pack.
  std::optional<Source> find(const std::string& name) const;

 private:
  Source bytes_;
  std::vector<PackEntry> entries_;
  std::unordered_map<std::string, Index> by_name_;
  std::unordered_map<std::string, Index> by_lower_name_;
};

Match probe_pack(const Probe& file);
std::vector<Member> list_pack(Context& context);
Asset parse_pack(Context& context);

}  // namespace ripkit::vdrift
