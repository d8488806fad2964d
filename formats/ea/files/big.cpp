// BIG (.big, .viv), and C0FB, its forerunner with narrower fields.
#include "base/attempt.hpp"
#include "ea/files/containers.hpp"
#include "ea/files/directory.hpp"
#include "ea/files/relayout.hpp"
#include "ea/files/window.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

constexpr std::string_view narrow_magic = "\xC0\xFB";

struct BigHeader {
  bool narrow;
  std::uint64_t count;
  std::uint64_t directory_start;
  std::uint64_t directory_size;

  std::uint64_t shortest_entry() const { return narrow ? 7 : 9; }
};

bool has_wide_magic(Bytes head) {
  return starts_with(head, "BIGF") || starts_with(head, "BIGH") || starts_with(head, "BIG4");
}

BigHeader read_header(Reader& file, Outline outline) {
  if (starts_with(file.rest(), narrow_magic)) {
    outline.set("magic", "C0FB");
    file.skip(2);
    const std::uint16_t directory_size = file.u16("directory size");
    return {true, file.u16("member count"), 6, directory_size};
  }
  if (!has_wide_magic(file.rest())) {
    Reader(file).skip(4, "magic");  // a shorter file is cut off
    file.reject(Code::malformed, "not a BIG archive: expected BIGF, BIGH, BIG4 or C0 FB");
  }
  outline.set("magic", file.text(4, "magic"));
  file.skip(4, "file size");
  const std::uint32_t count = file.u32("member count");
  return {false, count, 16, std::max(file.u32("directory end"), 16U) - 16};
}

DirectoryEntry read_entry(Reader& fields, const BigHeader& header) {
  const std::uint32_t offset = header.narrow ? fields.u24("offset") : fields.u32("offset");
  const std::uint32_t size = header.narrow ? fields.u24("size") : fields.u32("size");
  return {std::string(fields.c_string("name")), offset, size};
}

struct BigDirectory {
  std::vector<DirectoryEntry> entries;
  /// Why it ends early, if it does.
  std::optional<Error> fault;
  bool sound = true;
  /// What no real file has shown, if its layout is such.
  std::string_view unconfirmed;
};

/// Entries take at least `stride` bytes.
BigDirectory read_directory(const Source& source, const BigHeader& header, std::uint64_t stride, Outline outline) {
  BigDirectory directory;
  SourceWindow window(source, header.directory_start, std::endian::big, outline);
  const auto outcome = attempt([&] {
    while (directory.entries.size() < header.count) {
      Reader& fields = window.next();
      const std::size_t start = fields.position();
      const DirectoryEntry& entry = directory.entries.emplace_back(read_entry(fields, header));
      fields.seek(std::max<std::uint64_t>(fields.position(), start + stride));
      directory.sound &= !entry.name.empty() && entry.offset + entry.size <= source.size();
    }
  });
  if (!outcome) {
    directory.fault = outcome.error();
    directory.sound = false;
  }
  return directory;
}

/// Writers differ in the byte order of this field, and in whether it counts what follows the last member. A value that
/// fits no such reading stays.
void update_file_size(FieldEditor& header, const Source& old, std::uint64_t members_end, std::uint64_t new_size) {
  const Blob head = old.head(8);
  std::array orders{std::endian::big, std::endian::little};
  if (starts_with(head.bytes(), "BIG4")) {
    std::ranges::reverse(orders);
  }
  for (const std::endian order : orders) {
    if (const std::uint64_t size = Reader(head.bytes(), order).at(4).u32(); members_end <= size && size <= old.size()) {
      header.set_u32(4, size + new_size - old.size(), order);
      return;
    }
  }
}

Source rewrite_big(const Source& source, const BigDirectory& directory, const Replacements& replaced) {
  if (!directory.unconfirmed.empty()) {
    refuse_unconfirmed(source, directory.unconfirmed);
  }
  require_sound(source, !directory.fault);
  if (replaced.empty()) {
    return source;
  }
  constexpr std::uint64_t disc_sector = 2048;
  const std::vector<DirectoryEntry>& entries = directory.entries;
  std::vector<std::uint64_t> positions{16};
  std::uint64_t members_end = 0;
  for (const DirectoryEntry& entry : entries) {
    positions.push_back(positions.back() + 8 + entry.name.size() + 1);
    members_end = std::max(members_end, entry.offset + entry.size);
  }
  const Relayout moved = relayout(source, positions.back(), entries, replaced, common_alignment(entries, disc_sector));
  FieldEditor header(moved.bytes, 0, positions.back());
  update_file_size(header, source, members_end, moved.bytes.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    header.set_u32(positions[i], moved.entries[i].offset, std::endian::big);
    header.set_u32(positions[i] + 4, moved.entries[i].size, std::endian::big);
  }
  return std::move(header).result();
}

}  // namespace

Match probe_big(const Probe& file) {
  if (!starts_with(file.head, narrow_magic)) {
    return has_wide_magic(file.head) ? Match::certain : Match::no;
  }
  // Two bytes are too few to go by.
  Reader start(file.head, std::endian::big);
  const BigHeader header = read_header(start, {});
  const bool fits = header.count > 0 && header.count * header.shortest_entry() <= header.directory_size &&
                    header.directory_size < file.source.size() && start.u24() <= 2 * header.directory_size + 4096;
  return fits ? Match::certain : Match::possible;
}

Container read_big(const ReadContext& context) {
  const Source& source = context.source;
  const BigHeader header =
      read_header(SourceWindow(source, 0, std::endian::big, context.outline).next(), context.outline);
  context.outline.set("members", header.count);
  check_entry_count(source, header.directory_start, header.count, header.shortest_entry());
  BigDirectory directory = read_directory(source, header, 0, context.outline);
  if (header.narrow || starts_with(source.head(4).bytes(), "BIGH")) {
    directory.unconfirmed = header.narrow ? "C0FB containers" : "BIGH containers";
    warn_unconfirmed(context.diagnostics, directory.unconfirmed);
  }
  if (!directory.sound) {
    // Some writers pad all entries to one length. No field gives it, so it is worked out from the directory's size.
    if (BigDirectory padded = read_directory(source, header, header.directory_size / header.count, {}); padded.sound) {
      directory = std::move(padded);
      directory.unconfirmed = "padded BIG directories";
      warn_unconfirmed(context.diagnostics, directory.unconfirmed);
    }
  }
  if (directory.fault) {
    context.diagnostics.error(directory.fault->code(), directory.fault->what());
  }
  std::vector<Member> members = members_at(source, directory.entries);
  return {std::move(members), std::bind_front(rewrite_big, source, std::move(directory))};
}

}  // namespace ripkit::ea
