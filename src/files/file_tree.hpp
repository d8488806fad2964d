#pragma once

#include "files/disk.hpp"
#include "files/folder.hpp"
#include "io/read_set.hpp"
#include "ripkit/format.hpp"

namespace ripkit {

/// A file, and its place in the tree.
struct TreeFile {
  Source source;
  /// The folder that holds it. For a link, also the folder that it leads to.
  std::vector<FolderPtr> homes;
};

/// What the inputs of a run share of the file tree. Thread-safe.
class FileTree {
 public:
  /// `search` has the user's folders for companions, each of which may be an archive or lie in one.
  /// Throws for wrong usage.
  explicit FileTree(const std::vector<std::string>& search);
  /// The folders that another tree has listed, with other bytes in some files.
  FileTree(const std::vector<std::string>& search, FolderCache& listings, StandIns stand_ins);

  /// `path` is a name in a real folder.
  TreeFile file_on_disk(const std::string& path, std::uint64_t size);
  /// For bytes that lie in no folder. They count as lying in the first of the user's folders, if there is one.
  TreeFile file_in_memory(Source source) const;

  const std::vector<FolderPtr>& search_folders() const { return search_folders_; }
  /// The real paths of the archives on the disk that those lie in.
  const std::vector<std::string>& search_archives() const { return search_archives_; }
  /// When the newest archive among the search folders was last changed.
  FileTime search_modified() const { return search_modified_; }
  FolderCache& listings() { return disk_.listings; }
  ReadSet& files_read() { return files_read_; }

 private:
  void open_search_folders(const std::vector<std::string>& search);
  FolderPtr open_search_folder(const std::string& path);

  FolderCache own_listings_;
  Disk disk_;
  ReadSet files_read_;
  FileTime search_modified_ = 0;
  std::vector<FolderPtr> search_folders_;
  std::vector<std::string> search_archives_;
};

/// The top folder of an archive that lies in `holder`. Throws if `file` is no archive, or its directory is damaged.
FolderPtr mount(const Source& file, FolderPtr holder);

}  // namespace ripkit
