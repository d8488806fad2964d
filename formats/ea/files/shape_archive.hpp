#pragma once

#include <expected>

#include "ea/files/directory.hpp"
#include "ea/files/layout.hpp"

namespace ripkit::ea {

/// The records of one entry.
struct RecordChain {
  ShapeRecord head;
  std::optional<ShapeRecord> palette;
  std::string long_name;
  /// Of the other attachments.
  std::vector<std::uint64_t> attachment_offsets;
  /// The archive was cut off before the next record.
  bool cut_short = false;
};

struct ShapeEntry : DirectoryEntry {
  /// A damaged entry keeps its error, so that the others can still be used.
  std::expected<RecordChain, Error> records;

  /// Throws that error.
  const RecordChain& chain() const { return records ? *records : throw Error(records.error()); }
};

struct PaletteRecord {
  ShapeRecord record;
  /// Where it was found, for `dump`.
  std::string origin;
};

/// The headers of a shape archive or a font. Pixels and colours stay in its source.
struct ShapeArchive {
  std::string magic;
  std::string exporter;
  std::vector<ShapeEntry> entries;
  /// For the images that have no palette of their own.
  std::optional<PaletteRecord> shared_palette;

  bool is_font() const { return magic.starts_with('F'); }
  /// Throws unless the type can be decoded.
  const PixelType& type_of(const ShapeRecord& image) const;
  /// The image's own, or else the shared one. Throws if its own may have been cut off.
  std::optional<PaletteRecord> palette_of(const RecordChain& image) const;
};

bool has_archive_magic(Bytes head);
Match probe_shapes(const Probe& file);
Match probe_font(const Probe& file);

ShapeArchive read_shape_archive(const Source& source, Outline outline = {});
/// A font is a header and a single entry.
ShapeArchive read_font(const Source& source, Outline outline = {});

}  // namespace ripkit::ea
