#pragma once

#include <map>
#include <mutex>
#include <set>

#include "files/file_tree.hpp"

namespace ripkit {

/// The files that lookups have found, by Source::path().
struct FilesFound {
  std::set<std::string> on_disk;
  std::set<std::string> in_archives;
};

/// The companions of one file, wherever in the tree it lies. Thread-safe.
class TreeCompanions final : public Companions {
 public:
  /// `homes` are those of the file. With `keep_bytes`, each companion is read once and then stays in memory.
  TreeCompanions(std::vector<FolderPtr> homes, FileTree& tree, bool keep_bytes);

  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override;
  std::vector<std::string> list(std::string_view folder) const override { return list_starting_with(folder, ""); }
  std::vector<std::string> list_starting_with(std::string_view folder, std::string_view prefix) const override;
  std::string folder_name(std::string_view folder) const override;
  std::string describe(const SearchPath& folders) const override;

  /// `file` itself or, with `keep_bytes`, the one copy of it that stays in memory.
  Source kept(const Source& file) const;
  /// When the newest file on the disk that a lookup has used was last changed.
  FileTime newest() const;
  FilesFound found() const;
  /// A warning for each archive that a search path led into, and that could not be opened.
  Diagnostics faults() const;

 private:
  const std::vector<FolderPtr>& places(const SearchPath& folders) const;
  FolderPtr enter(FolderPtr folder, std::string_view relative) const;
  FolderPtr archive_in(const FolderPtr& folder, std::string_view name) const;
  Source use(const FolderEntry& entry) const;

  std::vector<FolderPtr> homes_;
  FileTree& tree_;
  bool keep_bytes_;
  mutable std::recursive_mutex mutex_;
  mutable std::map<SearchPath, std::vector<FolderPtr>> places_;
  /// By path. Null where there is none.
  mutable std::map<std::string, FolderPtr> archives_;
  mutable std::map<std::string, Source> kept_;
  mutable FileTime newest_;
  mutable FilesFound found_;
  mutable Diagnostics faults_;
};

}  // namespace ripkit
