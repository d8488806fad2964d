// BIG (.big, .viv), and C0FB, its forerunner with narrower fields.
#include "fsh/containers.hpp"
#include "fsh/directory.hpp"
#include "fsh/unconfirmed.hpp"
#include "fsh/window.hpp"

namespace ripkit::fsh {
namespace {

constexpr std::string_view narrow_magic = "\xC0\xFB";

struct Header {
  bool narrow;
  std::uint64_t count;
  std::uint64_t directory_start;
  std::uint64_t directory_size;

  std::uint64_t shortest_entry() const { return narrow ? 7 : 9; }
};

bool has_wide_magic(Bytes head) {
  return starts_with(head, "BIGF") || starts_with(head, "BIGH") || starts_with(head, "BIG4");
}

Header read_header(Reader& file, Outline outline) {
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

Slot read_slot(Reader& entry, const Header& header) {
  const std::uint32_t offset = header.narrow ? entry.u24("offset") : entry.u32("offset");
  const std::uint32_t size = header.narrow ? entry.u24("size") : entry.u32("size");
  return {std::string(entry.c_string("name")), offset, size};
}

struct Directory {
  std::vector<Slot> slots;
  /// Why it ends early, if it does.
  std::optional<Error> fault;
  bool sound = true;
};

/// Entries take at least `stride` bytes.
Directory read_directory(const Source& source, const Header& header, std::uint64_t stride, Outline outline) {
  Directory directory;
  Window window(source, header.directory_start, std::endian::big, outline);
  try {
    while (directory.slots.size() < header.count) {
      Reader& entry = window.next();
      const std::size_t start = entry.position();
      const Slot& slot = directory.slots.emplace_back(read_slot(entry, header));
      entry.seek(std::max<std::uint64_t>(entry.position(), start + stride));
      directory.sound &= !slot.name.empty() && slot.offset + slot.size <= source.size();
    }
  } catch (const Error& error) {
    directory.fault = error;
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
  const Header header = read_header(start, {});
  const bool fits = header.count > 0 && header.count * header.shortest_entry() <= header.directory_size &&
                    header.directory_size < file.source.size() && start.u24() <= 2 * header.directory_size + 4096;
  return fits ? Match::certain : Match::possible;
}

std::vector<Member> list_big(Context& context) {
  const Source& source = context.source;
  const Header header = read_header(Window(source, 0, std::endian::big, context.outline).next(), context.outline);
  context.outline.set("members", header.count);
  check_entry_count(source, header.directory_start, header.count, header.shortest_entry());
  if (header.narrow || starts_with(source.head(4).bytes(), "BIGH")) {
    warn_unconfirmed(context.diagnostics, header.narrow ? "C0FB containers" : "BIGH containers");
  }
  Directory directory = read_directory(source, header, 0, context.outline);
  if (!directory.sound) {
    // Some writers pad all entries to one length, and nothing but the size of the directory tells.
    if (Directory padded = read_directory(source, header, header.directory_size / header.count, {}); padded.sound) {
      directory = std::move(padded);
      warn_unconfirmed(context.diagnostics, "padded BIG directories");
    }
  }
  if (directory.fault) {
    context.diagnostics.error(directory.fault->code(), directory.fault->what());
  }
  return members_at(source, directory.slots);
}

}  // namespace ripkit::fsh
