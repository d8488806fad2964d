#pragma once

#include <map>
#include <mutex>

#include "io/folders.hpp"
#include "io/read_set.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// What the inputs of a run share of the disk.
struct Disk {
  /// The user's search folders, as real paths.
  std::vector<std::string> search;
  FolderCache cache;
  ReadSet read;
};

/// The companions of one input on disk.
class DiskCompanions final : public Companions {
 public:
  /// `input` is a name in a real folder. If it is a link, the folder that it leads to is searched too.
  DiskCompanions(const std::string& input, Disk& disk);

  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override;
  std::vector<std::string> list(std::string_view folder, std::string_view prefix) const override;
  std::string folder_name(std::string_view folder) const override;
  std::string describe(const SearchPath& folders) const override;

  /// When the newest file that find() has given was last changed.
  FileTime newest() const;

 private:
  struct Found {
    std::string path;
    /// The same before its last link is resolved.
    std::string entry;
    bool through_link = false;
  };

  std::optional<Found> follow(std::string folder, std::string_view relative, Listing::Kind kind) const;
  const std::vector<std::string>& places(const SearchPath& folders) const;

  /// The input's folder first.
  std::vector<std::string> homes_;
  Disk& disk_;
  mutable std::mutex mutex_;
  mutable std::map<SearchPath, std::vector<std::string>> places_;
  mutable FileTime newest_ = 0;
};

}  // namespace ripkit
