// The packages of SimCity 4, whose members have three numbers for a name.
#include "base/text.hpp"
#include "codec/png_file.hpp"
#include "ea/files/compression.hpp"
#include "ea/files/containers.hpp"
#include "ea/files/directory.hpp"
#include "ea/files/relayout.hpp"
#include "ea/files/window.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint64_t dbpf_header_size = 96;
constexpr std::uint64_t dbpf_entry_size = 20;
/// How the name starts of the member that lists the compressed ones.
constexpr std::string_view dbpf_list_type = "e86b1eef-";

struct DbpfIndex {
  std::uint64_t offset = 0;
  std::vector<DirectoryEntry> entries;
};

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

std::string read_member_name(Reader& fields) {
  const std::uint32_t type = fields.u32("type id");
  const std::uint32_t group = fields.u32("group id");
  const std::uint32_t instance = fields.u32("instance id");
  return fmt::format("{:08x}-{:08x}-{:08x}.{}", type, group, instance, extension_for(type));
}

DirectoryEntry read_index_entry(Reader& fields) {
  DirectoryEntry entry{read_member_name(fields)};
  entry.offset = fields.u32("offset");
  entry.size = fields.u32("size");
  return entry;
}

/// A compressed member has a length in front of its RefPack stream. A plain shape archive of 0xFB10 bytes looks the
/// same at offset 4, but its magic, read as a length, is far too large.
bool is_packed_member(Bytes head) {
  if (head.size() < 6) {
    return false;
  }
  Reader start(head);
  return start.u32() < 1U << 25U && has_refpack_magic(start.rest());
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

/// The first bytes of a member, up to the end of its RefPack header if it has one.
Blob stored_head(const Source& package, const DirectoryEntry& entry) {
  return package.read(entry.offset, std::min<std::uint64_t>(entry.size, 9));
}

/// Puts the length in front of `stream`. Some tools count 4 bytes more, and a member keeps to the way of its own.
Source with_length(const Source& stream, const DirectoryEntry& old, Bytes old_head) {
  const std::uint64_t extra = Reader(old_head).u32() == old.size + 4 ? 4 : 0;
  FieldEditor length(Source("", Blob::own(Buffer(4))), 0, 4);
  length.set_u32(0, 4 + stream.size() + extra);
  return Source::joined(stream.path(), {std::move(length).result(), stream});
}

/// The new unpacked sizes of compressed members, by their three numbers and by how many with those came before.
using UnpackedSizes = std::map<std::pair<std::string, std::size_t>, std::uint64_t>;

UnpackedSizes changed_sizes(const Source& package, const DbpfIndex& index, const Replacements& replaced) {
  std::map<std::string, std::size_t> seen;
  for (const auto& [i, member] : replaced) {
    seen.emplace(file_stem(index.entries.at(i).name), 0);
  }
  UnpackedSizes sizes;
  for (std::size_t i = 0; i < index.entries.size(); ++i) {
    const auto numbers = seen.find(std::string(file_stem(index.entries[i].name)));
    const Blob head = numbers != seen.end() ? stored_head(package, index.entries[i]) : Blob();
    if (!is_packed_member(head.bytes())) {
      continue;
    }
    if (const auto member = replaced.find(i); member != replaced.end()) {
      const Blob stream = member->second.head(5);
      if (!has_refpack_magic(stream.bytes())) {
        fail(Code::unfit, "{} is stored compressed, so only RefPack can take its place", index.entries[i].name);
      }
      const std::uint64_t size = unpacked_size(Reader(stream.bytes()));
      if (size != unpacked_size(Reader(head.bytes().subspan(4)))) {
        sizes.emplace(*numbers, size);
      }
    }
    ++numbers->second;
  }
  return sizes;
}

/// `list` has 16 bytes for each compressed member: its three numbers and its unpacked size.
Source with_sizes(const Source& list, const UnpackedSizes& sizes) {
  const Blob bytes = list.read();
  FieldEditor updated(list, 0, list.size());
  std::map<std::string, std::size_t> seen;
  for (Reader records(bytes.bytes()); !records.at_end(); records.skip(4)) {
    const std::string numbers(file_stem(read_member_name(records)));
    if (const auto size = sizes.find({numbers, seen[numbers]++}); size != sizes.end()) {
      updated.set_u32(records.position(), size->second);
    }
  }
  return std::move(updated).result();
}

void update_compressed_list(const Source& package, const DbpfIndex& index, Replacements& replaced) {
  const UnpackedSizes sizes = changed_sizes(package, index, replaced);
  for (std::size_t i = 0; i < index.entries.size() && !sizes.empty(); ++i) {
    if (const DirectoryEntry& entry = index.entries[i]; entry.name.starts_with(dbpf_list_type)) {
      Source& list = replaced.try_emplace(i, package.slice(entry.name, entry.offset, entry.size)).first->second;
      if (list.size() % 16 != 0 || is_packed_member(stored_head(package, entry).bytes())) {
        refuse_unconfirmed(package, "a list of compressed members that is not a plain table");
      }
      list = with_sizes(list, sizes);
    }
  }
}

Source rewrite_dbpf(const Source& package, const DbpfIndex& index, Replacements& replaced) {
  if (replaced.empty()) {
    return package;
  }
  if (Reader(package.head(dbpf_header_size).bytes()).at(48).u32("hole count") > 0) {
    refuse_unconfirmed(package, "DBPF packages with a table of holes");
  }
  update_compressed_list(package, index, replaced);
  Replacements stored;
  for (const auto& [i, member] : replaced) {
    const DirectoryEntry& entry = index.entries.at(i);
    const Blob head = stored_head(package, entry);
    stored.emplace(i, is_packed_member(head.bytes()) ? with_length(member, entry, head.bytes()) : member);
  }

  // The index moves as a member does.
  std::vector<DirectoryEntry> entries = index.entries;
  entries.push_back({"", index.offset, dbpf_entry_size * index.entries.size()});
  const Relayout moved = relayout(package, dbpf_header_size, entries, stored, 1);
  FieldEditor table(moved.bytes, moved.entries.back().offset, moved.entries.back().size);
  for (std::size_t i = 0; i < index.entries.size(); ++i) {
    table.set_u32(dbpf_entry_size * i + 12, moved.entries[i].offset);
    table.set_u32(dbpf_entry_size * i + 16, moved.entries[i].size);
  }
  FieldEditor header(std::move(table).result(), 0, dbpf_header_size);
  header.set_u32(40, moved.entries.back().offset);
  return std::move(header).result();
}

}  // namespace

Match probe_dbpf(const Probe& file) { return starts_with(file.head, "DBPF") ? Match::certain : Match::no; }

Container read_dbpf(const ReadContext& context) {
  const Source& source = context.source;
  const Blob head = source.head(dbpf_header_size);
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
  check_entry_count(source, index_offset, count, dbpf_entry_size);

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
  return {std::move(members), std::bind_front(rewrite_dbpf, source, DbpfIndex{index_offset, std::move(entries)})};
}

}  // namespace ripkit::ea
