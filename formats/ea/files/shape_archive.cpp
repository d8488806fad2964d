#include "ea/files/shape_archive.hpp"

#include <ranges>
#include <tuple>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "ea/files/window.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint64_t header_size = 16;

/// Up to this size, one read costs less than one for each record. A larger archive is read in place.
constexpr std::uint64_t read_whole_below = 4 * limits::mebibyte;

std::optional<Platform> platform_of(std::string_view magic) {
  if (magic.size() < 4 || !(magic.starts_with("SHP") || magic.starts_with("Shp"))) {
    return std::nullopt;
  }
  using enum Platform;
  constexpr std::string_view letters = "IFPSMXGA";
  constexpr std::array platforms{pc, pc, ps1, ps2, psp, xbox, gamecube, gba};
  const std::size_t found = letters.find(magic[3]);
  return found == std::string_view::npos ? std::nullopt : std::optional(platforms[found]);
}

/// The byte order of the u32 at `offset`: `usual`, unless only the other order gives a value of at most `most`.
std::endian order_of_word(const Source& source, std::uint64_t offset, std::uint64_t most, std::endian usual) {
  if (offset + 4 > source.size()) {
    return usual;
  }
  const Blob word = source.read(offset, 4);
  const std::endian other = usual == std::endian::big ? std::endian::little : std::endian::big;
  return Reader(word.bytes(), usual).u32() > most && Reader(word.bytes(), other).u32() <= most ? other : usual;
}

DirectoryEntry read_old_entry(Reader& entry) {
  std::string name(chars_of(Reader(entry).bytes(4)));  // whole, because it may have a NUL before its end
  entry.text(4, "name");
  name.erase(name.find_last_not_of('\0') + 1);
  return {std::move(name), entry.u32("offset")};
}

DirectoryEntry read_new_entry(Reader& entry) {
  const std::uint32_t offset = entry.u32("offset");
  entry.u32("size");
  return {std::string(entry.c_string("name")), offset};
}

/// What it takes to find the records of an archive.
struct ShapeDirectory {
  std::shared_ptr<const RecordFile> file;
  /// Often wrong, so it only serves to tell a stale link from one whose record has been cut off.
  std::uint64_t declared_size;
  std::uint64_t end;
  EntryExtents extents;
};

std::optional<ShapeRecord> palette_at(const ShapeDirectory& directory, std::uint64_t offset) {
  const std::uint64_t end = directory.extents.end_of(offset);
  if (offset < directory.end || offset + (directory.file->new_style ? 32 : 16) > end) {
    return std::nullopt;
  }
  ShapeRecord record = read_record(directory.file, offset, end, RecordRole::follower);
  return is_palette(record.type) ? std::optional(record) : std::nullopt;
}

/// For an offset that the directory does not list. Any bytes may lie there, so only a sound palette counts.
std::optional<ShapeRecord> likely_palette_at(const ShapeDirectory& directory, std::uint64_t offset) {
  const std::optional<ShapeRecord> record = palette_at(directory, offset);
  const bool likely = record && !record->packed && record->width >= 1 && record->width <= 256 && record->height <= 3 &&
                      record->payload_offset + 2 * record->width <= record->entry_end;
  return likely ? record : std::nullopt;
}

void add_to_chain(RecordChain& chain, const ShapeRecord& record) {
  if (is_palette(record.type)) {
    chain.palette = chain.palette.value_or(record);
    return;
  }
  const bool text_is_name = record.file->new_style && record.file->platform == Platform::ps2;
  if (chain.long_name.empty() &&
      (record.type == attachment::long_name || (record.type == attachment::text && text_is_name))) {
    chain.long_name = text_of(record);
  } else {
    chain.attachment_offsets.push_back(record.offset);
  }
}

RecordChain read_chain(const ShapeDirectory& directory, std::uint64_t offset, Outline outline) {
  if (offset < directory.end) {
    fail(Code::malformed, "offset {:#x} lies in the directory", offset);
  }
  const std::uint64_t entry_end = directory.extents.end_of(offset);
  RecordChain chain{read_record(directory.file, offset, entry_end, RecordRole::head, outline)};
  std::int64_t link = chain.head.link;
  for (std::uint64_t count = 2; link > 0; ++count) {
    offset += link;
    // The last link may point at the end of the entry, or anywhere past it.
    if (offset + 4 > entry_end) {
      chain.cut_short = entry_end == directory.file->source.size() && offset + 4 <= directory.declared_size;
      return chain;
    }
    check_limit(count, limits::shape_records, "records in one entry");
    const ShapeRecord record = read_record(directory.file, offset, entry_end, RecordRole::follower, outline);
    add_to_chain(chain, record);
    link = record.link;
  }
  // A link back leads to a shared palette, unless it is stale.
  if (link < 0 && !chain.palette && static_cast<std::uint64_t>(-link) <= offset) {
    chain.palette = likely_palette_at(directory, offset + link);
  }
  return chain;
}

/// The entry called "!pal", or else the first entry that is a palette, or else one that follows the directory.
std::optional<PaletteRecord> find_shared_palette(const ShapeDirectory& directory,
                                                 const std::vector<ShapeEntry>& entries) {
  std::optional<PaletteRecord> found;
  for (const auto& [i, entry] : std::views::enumerate(entries)) {
    const bool named = equal_ignoring_case(entry.name, "!pal");
    if ((found && !named) || (entry.records && !is_palette(entry.records->head.type))) {
      continue;
    }
    if (const std::optional<ShapeRecord> record = palette_at(directory, entry.offset)) {
      found = {*record, fmt::format("entry {}", i)};
      if (named) {
        break;
      }
    }
  }
  const std::optional<ShapeRecord> unlisted = found ? std::nullopt : likely_palette_at(directory, directory.end);
  if (unlisted) {
    found = {*unlisted, "after the directory"};
  }
  return found;
}

void describe_chain(const RecordChain& chain, Outline outline) {
  const ShapeRecord& head = chain.head;
  if (!chain.long_name.empty()) {
    outline.set("long name", chain.long_name);
  }
  outline.set("type", describe_type(head.type));
  Array attachments;
  if (is_palette(head.type)) {
    outline.set("colors", head.width);
  } else if (is_attachment(head.type)) {
    attachments.push_back(describe_attachment(head));
  } else {
    outline.set("width", head.width);
    outline.set("height", head.height);
    outline.set("pivot", head.pivot);
    outline.set("position", head.position);
  }
  if (head.packed) {
    outline.set("compressed", true);
  }
  if (head.swizzled) {
    outline.set("swizzled", true);
  }
  for (const std::uint64_t offset : chain.attachment_offsets) {
    attachments.push_back(describe_attachment(read_record(head.file, offset, head.entry_end, RecordRole::follower)));
  }
  if (!attachments.empty()) {
    outline.set("attachments", std::move(attachments));
  }
}

void describe_pixels(const ShapeArchive& archive, const RecordChain& image, Outline outline) {
  const PixelType& type = archive.type_of(image.head);
  outline.set("mips", levels_of(image.head, type).size());
  if (type.needs_palette()) {
    const std::optional<PaletteRecord> palette = archive.palette_of(image);
    outline.set("palette", palette ? Value(describe_type(palette->record.type) + ", " + palette->origin) : Value());
  }
}

/// Completes `archive` by reading the records of each entry.
ShapeArchive with_entries(ShapeArchive archive, const ShapeDirectory& directory,
                          const std::vector<DirectoryEntry>& entries, Outline outline) {
  std::vector<Outline> outlines;
  archive.entries.reserve(entries.size());
  for (const DirectoryEntry& entry : entries) {
    const Outline own = outlines.emplace_back(outline.child(std::to_string(archive.entries.size())));
    own.set("name", entry.name);
    archive.entries.push_back({entry, attempt([&] { return read_chain(directory, entry.offset, own); })});
  }
  archive.shared_palette = find_shared_palette(directory, archive.entries);
  for (const auto& [entry, own] : std::views::zip(archive.entries, outlines)) {
    if (own && entry.records) {
      describe_chain(*entry.records, own);
      if (entry.records->head.is_image()) {
        std::ignore = attempt([&] { describe_pixels(archive, *entry.records, own); });  // a build reports the damage
      }
    }
  }
  return archive;
}

bool has_font_magic(Bytes head) {
  return starts_with(head, "FNTF") || starts_with(head, "FntF") || starts_with(head, "FNTP");
}

}  // namespace

const PixelType& ShapeArchive::type_of(const ShapeRecord& image) const {
  // PS1 fonts have the high nibble first, like those of the PC.
  return pixel_type(is_font() && image.type == 0x40 ? 0x7A : image.type);
}

std::optional<PaletteRecord> ShapeArchive::palette_of(const RecordChain& image) const {
  if (image.palette) {
    return PaletteRecord{*image.palette, image.palette->offset > image.head.offset ? "own" : "linked"};
  }
  if (image.cut_short) {
    fail(Code::truncated, "the data ends at {:#x}, before the image's palette", image.head.entry_end);
  }
  return shared_palette;
}

bool has_archive_magic(Bytes head) { return platform_of(chars_of(head)).has_value(); }
Match probe_shapes(const Probe& file) { return has_archive_magic(file.head) ? Match::certain : namesake_if_text(file); }
Match probe_font(const Probe& file) { return has_font_magic(file.head) ? Match::certain : Match::no; }

ShapeArchive read_shape_archive(const Source& source, Outline outline) {
  RecordFile file{source.size() < read_whole_below ? Source(source.path(), source.read()) : source};
  const Blob head = file.source.head(header_size);
  Reader header(head.bytes(), std::endian::little, outline);
  const std::string magic(header.text(4, "magic"));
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

  SourceWindow directory(file.source, header_size, header.order(), outline);
  std::vector<DirectoryEntry> entries(count);
  std::ranges::generate(entries, [&] { return (file.new_style ? read_new_entry : read_old_entry)(directory.next()); });
  const std::uint64_t directory_end = directory.next().offset();
  EntryExtents extents(entries, source.size());
  extents.set_sizes(entries);
  check_reuse(source, entries);

  if (file.new_style && count > 0 && entries.front().offset >= directory_end + 4) {
    exporter = directory.next().text(4, "exporter");
  }
  if (file.new_style && count > 0 && file.platform == Platform::psp) {
    file.order = order_of_word(file.source, entries.front().offset + 24, limits::image_side, file.order);
  }
  outline.set("exporter", exporter);
  const ShapeDirectory listing{std::make_shared<const RecordFile>(file), declared_size, directory_end,
                               std::move(extents)};
  return with_entries({magic, exporter}, listing, entries, outline);
}

ShapeArchive read_font(const Source& source, Outline outline) {
  const Blob head = source.head(32);
  Reader header(head.bytes(), std::endian::little, outline);
  const std::string magic(header.text(4, "magic"));
  if (!has_font_magic(head.bytes())) {
    header.reject(Code::malformed, "not an EA font: expected FNTF, FntF or FNTP, found '{}'", printable(magic));
  }
  outline.set("magic", magic);
  const std::uint32_t declared_size = header.u32("font size");
  std::vector<DirectoryEntry> entries{{"glyphs", header.at(28).u32("image offset")}};
  // The table of glyphs stands in for the directory.
  const std::uint64_t table_end = std::max<std::uint64_t>(entries.front().offset, head.size());
  const RecordFile file{source, magic == "FNTP" ? Platform::ps1 : Platform::pc};
  const ShapeDirectory listing{std::make_shared<const RecordFile>(file), declared_size, table_end,
                               EntryExtents(entries, source.size())};
  listing.extents.set_sizes(entries);
  return with_entries({magic}, listing, entries, outline);
}

}  // namespace ripkit::ea
