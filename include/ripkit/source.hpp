#pragma once

#include <functional>
#include <optional>

#include "ripkit/bytes.hpp"
#include "ripkit/diagnostics.hpp"

namespace ripkit {

/// Named bytes that are read on demand: a file, a member of a container, or memory.
/// Cheap to copy, and safe to read from several threads.
class Source {
 public:
  using ReadRange = std::function<Blob(std::uint64_t offset, std::size_t size)>;

  Source(std::string path, const Blob& bytes);
  Source(std::string path, std::uint64_t size, ReadRange read_range);

  /// Bytes that can only be had all at once. `unpack` runs at the first read, and its result is kept for as long as
  /// any copy of the source is. If there is a `read_head`, it serves short reads from the start in its place.
  static Source packed(std::string path, std::uint64_t size, std::function<Blob()> unpack,
                       std::function<Blob(std::size_t size)> read_head = {});
  /// `pieces`, one after another. Reads nothing yet.
  static Source joined(std::string path, std::vector<Source> pieces);
  /// Every read throws `reason`.
  static Source unreadable(std::string path, const Error& reason);

  /// UTF-8 with forward slashes. No two sources of a run share one.
  const std::string& path() const { return path_; }
  /// The last part of path().
  std::string_view name() const;
  std::uint64_t size() const { return size_; }
  /// Whether reading a part of it may bring all of it into memory.
  bool is_packed() const { return is_packed_; }

  Blob read() const { return read(0, size_); }
  Blob read(std::uint64_t offset, std::uint64_t size) const;
  /// The first `size` bytes, or all if there are fewer.
  Blob head(std::uint64_t size) const;

  /// The same bytes, read whole at the first use and then kept, unless they are too many.
  Source cached() const;
  /// A stored member. Reads nothing yet.
  Source slice(std::string_view name, std::uint64_t offset, std::uint64_t size) const;
  /// A member that had to be unpacked.
  Source member(std::string_view name, const Blob& bytes) const;

 private:
  void require_range(std::uint64_t offset, std::uint64_t size) const;

  std::string path_;
  std::uint64_t size_;
  ReadRange read_range_;
  bool is_packed_ = false;
};

/// Folders relative to the input's own, as a format spells them out: "", "skins", "../../carparts".
/// A step that names an archive leads into it: "objects/objects.jpk". From the top of an archive, `..` leads out.
/// A step that ends in `*` is the first folder, on a disk or in an archive, whose name starts with the rest of it.
/// They may climb with `..`, so text from a file belongs in the name that is looked up, never here.
using SearchPath = std::vector<std::string>;

/// Finds the files that an input refers to.
class Companions {
 public:
  virtual ~Companions() = default;

  /// Looks in each of `folders`, then in the user's `--search` folders. `name` is untrusted: it may have any
  /// letter case and either slash, and one that leads out of those folders finds nothing.
  virtual std::optional<Source> find(std::string_view name, const SearchPath& folders) const = 0;
  /// The names of the files in one folder, sorted.
  virtual std::vector<std::string> list(std::string_view folder) const = 0;
  /// Those that start with `prefix`, in any letter case. Override it if that can be done without a walk over all.
  virtual std::vector<std::string> list_starting_with(std::string_view folder, std::string_view prefix) const;
  /// What a folder is called: "" gives the name of the input's folder, ".." that of its parent. An archive is called by
  /// its name less the extension.
  virtual std::string folder_name(std::string_view folder) const = 0;
  /// The places that find() tries, for a message.
  virtual std::string describe(const SearchPath& folders) const = 0;
};

}  // namespace ripkit
