#pragma once

#include <memory>

#include "io/system.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

class Folder;
using FolderPtr = std::shared_ptr<const Folder>;

/// A file, as its folder gives it.
struct FolderEntry {
  /// Nothing for a link that leads nowhere.
  std::optional<Source> source;
  /// Where it leads, if it is a link.
  std::string link_target;
  /// Set if it lies on the disk itself.
  std::optional<FileInfo> on_disk;
};

/// A folder of the file tree: on a disk, in an archive, or in the caller's own Companions. Thread-safe.
/// Names are single steps, in any letter case, though an exact match wins.
class Folder {
 public:
  virtual ~Folder() = default;

  /// Starts with the path of each folder that holds this one. On a disk it has its links resolved.
  virtual const std::string& path() const = 0;
  /// For the top of an archive, that archive's name without its extension.
  virtual std::string name() const = 0;
  /// How a message calls the place at `relative`, which need not exist.
  virtual std::string describe(std::string_view relative) const = 0;

  /// The top of an archive leads to the folder that holds the archive, and the root of a disk to itself.
  virtual FolderPtr parent() const = 0;
  /// The folder that holds the archive in which this one lies. Null if it lies in none.
  virtual FolderPtr outside() const { return nullptr; }
  /// The top of that archive.
  virtual FolderPtr archive_top() const { return nullptr; }
  /// Null if there is none.
  virtual FolderPtr folder(std::string_view name) const = 0;
  /// The first by name. Null if there is none, or if folders cannot be listed here.
  virtual FolderPtr folder_starting_with(std::string_view /*prefix*/) const { return nullptr; }
  virtual std::optional<FolderEntry> file(std::string_view name) const = 0;
  /// Those that start with `prefix`, sorted.
  virtual std::vector<std::string> file_names(std::string_view prefix) const = 0;
};

/// The steps of a path with either slash, less those that are empty or `.`.
std::vector<std::string_view> steps_of(std::string_view path);

}  // namespace ripkit
