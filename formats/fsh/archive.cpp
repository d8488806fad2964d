#include "fsh/archive.hpp"

#include <ranges>

#include "base/text.hpp"
#include "fsh/window.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::fsh {
namespace {

constexpr std::uint64_t header_size = 16;

/// Up to this size, one read costs less than one for each record. A larger archive is read in place.
constexpr std::uint64_t read_whole_below = 4 * limits::mebibyte;

std::optional<Platform> platform_of(std::string_view magic) {
  if (magic.size() < 4 || !(magic.starts_with("SHP") || magic.starts_with("Shp"))) {
    return std::nullopt;
  }
  switch (magic[3]) {
    case 'I':
    case 'F':
      return Platform::pc;
    case 'P':
      return Platform::ps1;
    case 'S':
      return Platform::ps2;
    case 'M':
      return Platform::psp;
    case 'X':
      return Platform::xbox;
    case 'G':
      return Platform::gamecube;
    case 'A':
      return Platform::gba;
    default:
      return std::nullopt;
  }
}

/// `usual`, unless the u32 at `offset` is within `most` only in the other order.
std::endian order_of_word(const Source& source, std::uint64_t offset, std::uint64_t most, std::endian usual) {
  if (offset + 4 > source.size()) {
    return usual;
  }
  const Blob word = source.read(offset, 4);
  const std::endian other = usual == std::endian::big ? std::endian::little : std::endian::big;
  return Reader(word.bytes(), usual).u32() > most && Reader(word.bytes(), other).u32() <= most ? other : usual;
}

Slot read_old_entry(Reader& entry) {
  std::string name(chars_of(entry.bytes(4, "name")));
  name.erase(name.find_last_not_of('\0') + 1);
  return {std::move(name), entry.u32("offset")};
}

Slot read_new_entry(Reader& entry) {
  const std::uint32_t offset = entry.u32("offset");
  entry.u32("size");
  return {std::string(entry.c_string("name")), offset};
}

Record read_head(const Archive& archive, std::uint64_t offset, Outline outline = {}) {
  if (offset < archive.directory_end) {
    fail(Code::malformed, "offset {:#x} lies in the directory", offset);
  }
  return read_record(archive.file, offset, archive.extents.end_of(offset), Role::head, outline);
}

std::optional<Record> palette_at(const Archive& archive, std::uint64_t offset) {
  const std::uint64_t end = archive.extents.end_of(offset);
  if (offset < archive.directory_end || offset + (archive.file->new_style ? 32 : 16) > end) {
    return std::nullopt;
  }
  Record record = read_record(archive.file, offset, end, Role::follower);
  return is_palette(record.type) ? std::optional(record) : std::nullopt;
}

/// For a place that nothing vouches for, where chance bytes must not pass for a damaged palette.
std::optional<Record> likely_palette_at(const Archive& archive, std::uint64_t offset) {
  const std::optional<Record> record = palette_at(archive, offset);
  const bool likely = record && !record->packed && record->width >= 1 && record->width <= 256 && record->height <= 3 &&
                      record->payload_offset + 2 * record->width <= record->entry_end;
  return likely ? record : std::nullopt;
}

void add_to_chain(Chain& chain, const Record& record) {
  if (is_palette(record.type)) {
    chain.palette = chain.palette.value_or(record);
    return;
  }
  const bool text_is_name = record.file->new_style && record.file->platform == Platform::ps2;
  if (chain.long_name.empty() &&
      (record.type == attachment::long_name || (record.type == attachment::text && text_is_name))) {
    chain.long_name = text_of(record);
  } else {
    chain.attachments.push_back(record);
  }
}

}  // namespace

bool has_archive_magic(Bytes head) { return platform_of(chars_of(head)).has_value(); }

bool has_font_magic(Bytes head) {
  return starts_with(head, "FNTF") || starts_with(head, "FntF") || starts_with(head, "FNTP");
}

Archive read_archive(const Source& source, Outline outline) {
  RecordFile file{source.size() < read_whole_below ? Source(source.path(), source.read()) : source};
  const Blob head = file.source.head(header_size);
  Reader header(head.bytes(), std::endian::little, outline);
  const std::string magic(chars_of(header.bytes(4, "magic")));
  const std::optional<Platform> platform = platform_of(magic);
  if (!platform) {
    header.reject(Code::malformed, "not a shape archive: expected SHPI or a magic like it, found '{}'",
                  printable(magic));
  }
  outline.set("magic", magic);
  file.platform = *platform;
  file.new_style = magic[1] == 'h';
  file.order = file.platform == Platform::gamecube ? std::endian::big : std::endian::little;

  const std::uint32_t declared_size = header.u32("archive size");
  // A new-style directory is big-endian as a rule, but those of the handhelds are reported both ways.
  header.set_order(file.new_style ? order_of_word(file.source, 8, source.size() / 9, std::endian::big) : file.order);
  const std::uint32_t count = header.u32("entry count");
  std::string exporter(file.new_style ? "" : header.text(4, "exporter"));
  outline.set("entries", count);
  check_entry_count(source, header_size, count, 8);

  Window directory(file.source, header_size, header.order(), outline);
  std::vector<Slot> entries(count);
  std::ranges::generate(entries, [&] { return (file.new_style ? read_new_entry : read_old_entry)(directory.next()); });
  const std::uint64_t directory_end = directory.next().offset();
  Extents extents(entries, source.size());
  extents.set_sizes(entries);
  check_reuse(source, entries);

  if (file.new_style && count > 0 && entries.front().offset >= directory_end + 4) {
    exporter = directory.next().text(4, "exporter");
  }
  if (file.new_style && count > 0 && file.platform == Platform::psp) {
    file.order = order_of_word(file.source, entries.front().offset + 24, limits::image_side, file.order);
  }
  outline.set("exporter", exporter);
  return {std::make_shared<const RecordFile>(file),
          magic,
          exporter,
          declared_size,
          directory_end,
          std::move(entries),
          std::move(extents)};
}

Archive read_font(const Source& source, Outline outline) {
  const Blob head = source.head(32);
  Reader header(head.bytes(), std::endian::little, outline);
  const std::string magic(header.text(4, "magic"));
  if (!has_font_magic(head.bytes())) {
    header.reject(Code::malformed, "not an EA font: expected FNTF, FntF or FNTP, found '{}'", printable(magic));
  }
  outline.set("magic", magic);
  const std::uint32_t declared_size = header.u32("font size");
  const std::vector<Slot> entries{{"glyphs", header.at(28).u32("image offset")}};
  // The table of glyphs stands in for the directory.
  const std::uint64_t table_end = std::max<std::uint64_t>(entries.front().offset, head.size());
  const RecordFile file{source, magic == "FNTP" ? Platform::ps1 : Platform::pc};
  return {std::make_shared<const RecordFile>(file), magic, "", declared_size, table_end, entries,
          Extents(entries, source.size())};
}

Chain read_chain(const Archive& archive, const Slot& entry, Outline outline) {
  Chain chain{read_head(archive, entry.offset, outline)};
  const std::uint64_t entry_end = chain.head.entry_end;
  std::uint64_t offset = entry.offset;
  std::int64_t link = chain.head.link;
  for (std::uint64_t count = 2; link > 0; ++count) {
    offset += link;
    // The last link may point at the end of the entry, or anywhere past it.
    if (offset + 4 > entry_end) {
      chain.cut_short = entry_end == archive.file->source.size() && offset + 4 <= archive.declared_size;
      return chain;
    }
    check_limit(count, limits::shape_records, "records in one entry");
    const Record record = read_record(archive.file, offset, entry_end, Role::follower, outline);
    add_to_chain(chain, record);
    link = record.link;
  }
  // A link back leads to a shared palette, unless it is stale.
  if (link < 0 && !chain.palette && static_cast<std::uint64_t>(-link) <= offset) {
    chain.palette = likely_palette_at(archive, offset + link);
  }
  return chain;
}

std::optional<SharedPalette> find_shared_palette(const Archive& archive) {
  std::optional<SharedPalette> first;
  for (const auto& [i, entry] : std::views::enumerate(archive.entries)) {
    const bool named = equal_ignoring_case(entry.name, "!pal");
    if (first && !named) {
      continue;
    }
    if (const std::optional<Record> record = palette_at(archive, entry.offset)) {
      first = {*record, fmt::format("entry {}", i)};
      if (named) {
        break;
      }
    }
  }
  if (first) {
    return first;
  }
  if (const std::optional<Record> record = likely_palette_at(archive, archive.directory_end)) {
    return SharedPalette{*record, "after the directory"};
  }
  return std::nullopt;
}

}  // namespace ripkit::fsh
