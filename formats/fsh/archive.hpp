#pragma once

#include "fsh/directory.hpp"
#include "fsh/record.hpp"

namespace ripkit::fsh {

/// The directory of a shape archive. Records are read from its source as they are needed.
struct Archive {
  std::shared_ptr<const RecordFile> file;
  std::string magic;
  std::string exporter;
  /// Often wrong, so it only tells a stale link from one whose record has been cut off.
  std::uint64_t declared_size;
  std::uint64_t directory_end;
  std::vector<Slot> entries;
  Extents extents;
};

/// The records of one entry.
struct Chain {
  Record head;
  std::optional<Record> palette;
  std::vector<Record> attachments;
  std::string long_name;
  /// The archive was cut off before the next record.
  bool cut_short = false;
};

bool has_archive_magic(Bytes head);
bool has_font_magic(Bytes head);

Archive read_archive(const Source& source, Outline outline = {});
/// A font is a header and a single entry.
Archive read_font(const Source& source, Outline outline = {});

Chain read_chain(const Archive& archive, const Slot& entry, Outline outline = {});

/// A palette for the images that have none of their own, and where it was found.
struct SharedPalette {
  Record record;
  std::string origin;
};

std::optional<SharedPalette> find_shared_palette(const Archive& archive);

}  // namespace ripkit::fsh
