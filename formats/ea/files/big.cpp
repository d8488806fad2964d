// BIG (.big, .viv), and C0FB, its forerunner with narrower fields.
#include "base/attempt.hpp"
#include "ea/files/containers.hpp"
#include "ea/files/directory.hpp"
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

std::vector<Member> list_big(const ReadContext& context) {
  const Source& source = context.source;
  const BigHeader header =
      read_header(SourceWindow(source, 0, std::endian::big, context.outline).next(), context.outline);
  context.outline.set("members", header.count);
  check_entry_count(source, header.directory_start, header.count, header.shortest_entry());
  if (header.narrow || starts_with(source.head(4).bytes(), "BIGH")) {
    warn_unconfirmed(context.diagnostics, header.narrow ? "C0FB containers" : "BIGH containers");
  }
  BigDirectory directory = read_directory(source, header, 0, context.outline);
  if (!directory.sound) {
    // Some writers pad all entries to one length. No field gives it, so it is worked out from the directory's size.
    if (BigDirectory padded = read_directory(source, header, header.directory_size / header.count, {}); padded.sound) {
      directory = std::move(padded);
      warn_unconfirmed(context.diagnostics, "padded BIG directories");
    }
  }
  if (directory.fault) {
    context.diagnostics.error(directory.fault->code(), directory.fault->what());
  }
  return members_at(source, directory.entries);
}

}  // namespace ripkit::ea
