// JoePack: a flat archive that holds the meshes of a VDrift track.
#include "vdrift/files/pack.hpp"

#include <algorithm>
#include <limits>

#include "base/reader.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::string_view magic = "JPK01.00";
constexpr std::size_t pack_header_size = 16;

}  // namespace

std::vector<PackEntry> read_pack_table(const Source& pack, Outline outline) {
  const Blob start = pack.head(pack_header_size);
  Reader header(start.bytes(), std::endian::little, outline);
  header.expect(magic, "magic");
  const std::uint64_t count = header.u32("member count");
  const std::uint64_t name_width = header.u32("name width");
  outline.set("members", count);
  check_limit(count, limits::members, "members");
  const Blob bytes = within("table of entries", [&] { return pack.read(pack_header_size, count * (8 + name_width)); });
  Reader table(bytes.bytes(), std::endian::little, outline, pack_header_size);
  std::vector<PackEntry> entries(count);
  std::uint64_t used = 0;
  for (PackEntry& entry : entries) {
    entry.offset = table.u32("offset");
    entry.size = table.u32("size");
    entry.name = table.text(name_width, "name");
    used += entry.lies_in(pack) ? entry.size : 0;
  }
  check_limit(used, std::max(pack.size(), limits::file_bytes), "bytes in entries that overlap");
  return entries;
}

Source rewrite_pack(const Source& pack, std::span<const PackEntry> entries, const Replacements& replaced) {
  const std::uint64_t row_size = std::uint64_t{8} + Reader(pack.head(pack_header_size).bytes()).at(12).u32();
  const Blob old_table = pack.read(0, pack_header_size + entries.size() * row_size);
  Buffer table(std::from_range, old_table.bytes());
  std::vector<Source> pieces;
  std::uint64_t old_end = table.size();
  std::uint64_t new_end = table.size();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].offset != old_end) {
      fail(Code::unsupported,
           "{} does not start where the entry before it ends; no real pack is laid out so, and it is not written",
           entries[i].name);
    }
    const auto found = replaced.find(i);
    const Source& member = pieces.emplace_back(found != replaced.end() ? found->second : entries[i].open(pack));
    const std::array place{static_cast<std::uint32_t>(new_end), static_cast<std::uint32_t>(member.size())};
    std::ranges::copy(bytes_of(place), &table[pack_header_size + i * row_size]);
    old_end += entries[i].size;
    new_end += member.size();
  }
  if (new_end > std::numeric_limits<std::uint32_t>::max()) {
    fail(Code::unfit, "it would have {} bytes, but the offsets of a JoePack end at 4 GiB", new_end);
  }
  pieces.insert(pieces.begin(), Source("", Blob::own(std::move(table))));
  pieces.push_back(pack.slice("", old_end, pack.size() - old_end));
  return Source::joined(pack.path(), std::move(pieces));
}

Match probe_pack(const Probe& file) { return starts_with(file.head, magic) ? Match::certain : Match::no; }

}  // namespace ripkit::vdrift
