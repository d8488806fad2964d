#include "files/disk_folder.hpp"

#include <atomic>

#include "base/fail.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

class DiskFolder final : public Folder {
 public:
  DiskFolder(std::string path, const Disk& disk) : path_(std::move(path)), disk_(disk) {}

  const std::string& path() const override { return path_; }
  std::string name() const override { return std::string(last_part_of(path_)); }
  std::string describe(std::string_view relative) const override { return absolute_path(join_path(path_, relative)); }

  FolderPtr parent() const override { return disk_folder(std::string(parent_of(path_)), disk_); }

  FolderPtr folder(std::string_view name) const override {
    const Listing::Entry* entry = listing().find(name, Listing::Kind::folder);
    if (entry == nullptr) {
      return nullptr;
    }
    const std::string path = join_path(path_, entry->name);
    return disk_folder(entry->is_link ? real_path(path) : path, disk_);
  }

  FolderPtr folder_starting_with(std::string_view prefix) const override {
    for (const Listing::Entry& entry : listing().starting_with(prefix)) {
      if (entry.kind == Listing::Kind::folder) {
        return folder(entry.name);
      }
    }
    return nullptr;
  }

  std::optional<FolderEntry> file(std::string_view name) const override {
    const Listing& entries = listing();
    const Listing::Entry* entry = entries.find(name, Listing::Kind::file);
    if (entry == nullptr) {
      return entries.find(name, Listing::Kind::broken_link) != nullptr ? std::optional(FolderEntry{}) : std::nullopt;
    }
    const std::string path = join_path(path_, entry->name);
    const FileInfo info = within(name, [&] { return info_of(path); });
    std::string target = entry->is_link ? real_path(path) : "";
    return FolderEntry{disk_.open(path, info.size), std::move(target), info};
  }

  std::vector<std::string> file_names(std::string_view prefix) const override {
    std::vector<std::string> names;
    for (const Listing::Entry& entry : listing().starting_with(prefix)) {
      if (entry.kind == Listing::Kind::file) {
        names.push_back(entry.name);
      }
    }
    return names;
  }

 private:
  const Listing& listing() const {
    if (listing_ == nullptr) {
      listing_ = &disk_.listings.list(path_);
    }
    return *listing_;
  }

  std::string path_;
  const Disk& disk_;
  mutable std::atomic<const Listing*> listing_ = nullptr;
};

}  // namespace

FolderPtr disk_folder(std::string real_path, const Disk& disk) {
  return std::make_shared<const DiskFolder>(std::move(real_path), disk);
}

}  // namespace ripkit
