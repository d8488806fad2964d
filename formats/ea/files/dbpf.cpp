// The packages of SimCity 4, whose members have three numbers for a name.
#include "base/text.hpp"
#include "codec/png_file.hpp"
#include "ea/files/compression.hpp"
#include "ea/files/containers.hpp"
#include "ea/files/directory.hpp"
#include "ea/files/window.hpp"

namespace ripkit::ea {
namespace {

std::string_view extension_for(std::uint32_t type) {
  switch (type) {
    case 0x7AB50E44:
      return "fsh";
    case 0x5AD0E817:
      return "s3d";
    case 0x6534284A:
      return "exemplar";
    default:
      return "bin";
  }
}

DirectoryEntry read_index_entry(Reader& fields) {
  const std::uint32_t type = fields.u32("type");
  const std::uint32_t group = fields.u32("group");
  const std::uint32_t instance = fields.u32("instance");
  return {fmt::format("{:08x}-{:08x}-{:08x}.{}", type, group, instance, extension_for(type)), fields.u32("offset"),
          fields.u32("size")};
}

/// A compressed member has a length in front of its RefPack stream. A plain shape archive of 0xFB10 bytes looks the
/// same at offset 4, but its magic, read as a length, is far too large.
bool is_packed_member(Bytes head) {
  if (head.size() < 6) {
    return false;
  }
  Reader start(head);
  return start.u32() < 1U << 25U && (starts_with(start.rest(), "\x10\xFB") || starts_with(start.rest(), "\x50\xFB"));
}

Source without_length(const Source& member) {
  return is_packed_member(member.head(6).bytes()) ? member.slice(member.name(), 4, member.size() - 4) : member;
}

/// Several types hold PNGs, and some of those hold other things too, so the content decides.
bool holds_png(const Source& package, const DirectoryEntry& entry) {
  // Room for the headers and the longest run of literals.
  constexpr std::uint64_t enough = 160;
  if (entry.offset + entry.size > package.size()) {
    return false;
  }
  const Blob head = package.read(entry.offset, std::min(entry.size, enough));
  return is_packed_member(head.bytes()) ? unpacks_to(head.bytes().subspan(4), png_magic)
                                        : starts_with(head.bytes(), png_magic);
}

}  // namespace

Match probe_dbpf(const Probe& file) { return starts_with(file.head, "DBPF") ? Match::certain : Match::no; }

std::vector<Member> list_dbpf(const ReadContext& context) {
  const Source& source = context.source;
  const Blob head = source.head(96);
  Reader header(head.bytes(), std::endian::little, context.outline);
  header.expect("DBPF", "magic");
  const std::uint32_t major = header.u32("major version");
  const std::uint32_t minor = header.u32("minor version");
  header.seek(32, "the index version");
  const std::uint32_t index_version = header.u32("index version");
  if (major != 1 || minor != 0 || index_version != 7) {
    fail(Code::unsupported, "DBPF {}.{} with index version {}: ripkit reads only that of SimCity 4, 1.0 with index 7",
         major, minor, index_version);
  }
  const std::uint32_t count = header.u32("member count");
  const std::uint32_t index_offset = header.u32("index offset");
  context.outline.set("members", count);
  check_entry_count(source, index_offset, count, 20);

  SourceWindow index(source, index_offset, std::endian::little, context.outline);
  std::vector<DirectoryEntry> entries(count);
  std::ranges::generate(entries, [&] { return read_index_entry(index.next()); });
  for (DirectoryEntry& entry : entries) {
    if (holds_png(source, entry)) {
      entry.name = fmt::format("{}.png", file_stem(entry.name));
    }
  }
  std::vector<Member> members = members_at(source, entries);
  for (Member& member : members) {
    member.open = [stored = std::move(member.open)] { return without_length(stored()); };
  }
  return members;
}

}  // namespace ripkit::ea
