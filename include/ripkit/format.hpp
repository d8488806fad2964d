#pragma once

#include <variant>

#include "ripkit/archive.hpp"
#include "ripkit/document.hpp"

namespace ripkit {

enum class Match {
  no,
  /// Another kind of file that is known to use one of this format's extensions.
  namesake,
  /// The name settles it.
  possible,
  certain,
};

struct Probe {
  static constexpr std::size_t head_size = 4096;

  const Source& source;
  Bytes head;
  /// By the user, and not found in a folder or an archive. A format without a header may then search further.
  bool named = false;
};

struct Version {
  std::string_view name;
  /// Whether real files have confirmed it.
  bool confirmed;
  std::string_view remark;
};

/// For files that hold a model or pictures.
struct DocumentReader {
  std::unique_ptr<Document> (&read)(const ReadContext&);
  /// Whether Document::parts() can give any. Such files are read and linked before a batch starts.
  bool has_parts = false;
  /// A model may have images beside it all the same.
  AssetKind kind = AssetKind::models;
};

/// For files that hold other files.
struct ArchiveReader {
  std::unique_ptr<Archive> (&read)(const ReadContext&);
  /// Whether it keeps the whole file in memory, and not just its directory.
  bool reads_whole = false;
  /// False if its members are models that exist only once they are built, so that there is nothing to extract.
  bool holds_files = true;
};

/// For compressing a file again after an edit.
struct RepackContext {
  /// The file as it was, and what that unpacked to.
  Bytes packed;
  Bytes unpacked;
  Bytes edited;
  Diagnostics& diagnostics;
};

/// For compression: what comes out takes the place of the file.
struct Decompressor {
  Blob (&unpack)(const ReadContext&);
  /// What the header declares, so that memory can be set aside before unpacking.
  std::uint64_t (&unpacked_size)(Bytes head);
  /// Whether the games pack documents with parts in this way.
  bool has_parts = false;
  /// Null if it is not written.
  Blob (*repack)(const RepackContext&) = nullptr;
};

/// A DocumentReader::read for a document whose constructor reads.
template <std::derived_from<Document> Kind>
std::unique_ptr<Document> read_as(const ReadContext& context) {
  return std::make_unique<Kind>(context);
}

/// The same for ArchiveReader::read.
template <std::derived_from<Archive> Kind>
std::unique_ptr<Archive> read_as(const ReadContext& context) {
  return std::make_unique<Kind>(context);
}

struct Format {
  std::string_view name;
  std::string_view description;
  std::vector<Version> versions;
  /// Lower-case wildcard patterns. A file so named that cannot be read has failed, unless it is a namesake.
  std::vector<std::string_view> own_names;
  /// Patterns that other programs use too. They only settle Match::possible.
  std::vector<std::string_view> shared_names;
  /// Otherwise text is never taken for this format, whatever it starts with.
  bool is_text = false;

  /// Runs on every file of a run, so it must be quick. Throwing Error counts as Match::no.
  Match (&probe)(const Probe&);
  std::variant<DocumentReader, ArchiveReader, Decompressor> reader;
};

/// Null unless `format` has a reader of that kind.
template <typename Reader>
const Reader* reader_as(const Format* format) {
  return format != nullptr ? std::get_if<Reader>(&format->reader) : nullptr;
}

/// Whether a file of this name counts as being in this format, even if it is damaged.
bool has_name_of(const Format& format, std::string_view name);

/// Every format, in the order of probing.
std::span<const Format* const> formats();

/// Null if there is none of that name.
const Format* find_format(std::string_view name);

/// Null for a foreign file.
const Format* detect(const Source& source, bool named = false);

}  // namespace ripkit
