// JoePack: a flat archive that holds the meshes of a VDrift track.
#include "vdrift/files/pack.hpp"

#include <algorithm>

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
  const std::uint64_t count = header.u32("entry count");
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

Match probe_pack(const Probe& file) { return starts_with(file.head, magic) ? Match::certain : Match::no; }

}  // namespace ripkit::vdrift
