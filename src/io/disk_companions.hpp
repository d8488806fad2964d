#pragma once

#include <map>
#include <mutex>

#include "io/folders.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// Companions on disk. All folders are given as real paths.
class DiskCompanions final : public Companions {
 public:
  DiskCompanions(const std::string& home, const std::vector<std::string>& search, FolderCache& cache)
      : home_(home), search_(search), cache_(cache) {}

  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override;
  std::vector<std::string> list(std::string_view folder, std::string_view prefix) const override;
  std::string folder_name(std::string_view folder) const override;
  std::string describe(const SearchPath& folders) const override;

 private:
  std::optional<std::string> follow(std::string folder, std::string_view relative, Listing::Kind kind) const;
  const std::vector<std::string>& places(const SearchPath& folders) const;

  const std::string& home_;
  const std::vector<std::string>& search_;
  FolderCache& cache_;
  mutable std::mutex mutex_;
  mutable std::map<SearchPath, std::vector<std::string>> places_;
};

}  // namespace ripkit
