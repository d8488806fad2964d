#include "files/file_tree.hpp"

#include <algorithm>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "files/archive_folder.hpp"
#include "files/custom_folder.hpp"
#include "files/disk_folder.hpp"
#include "files/no_companions.hpp"
#include "files/unpack.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

/// A zip of nothing but textures is foreign as an input, and is still a place to look for them.
const Format* format_to_mount(const Source& file) {
  const Format* format = detect(file);
  const Format* zip = find_format("zip");
  const bool is_zip = format == nullptr && zip->probe({file, file.head(Probe::head_size).bytes()}) != Match::no;
  return is_zip ? zip : format;
}

}  // namespace

FolderPtr mount(const Source& file, FolderPtr holder) {
  Diagnostics diagnostics;
  const Unpacked plain = unpack({file, format_to_mount(file)}, diagnostics);
  const ArchiveReader* reader = reader_as<ArchiveReader>(plain.format);
  if (reader == nullptr) {
    fail(Code::malformed, "it is damaged, or no archive that ripkit knows");
  }
  std::shared_ptr<const Archive> archive = reader->read({plain.source, diagnostics});
  return Mount::of(std::move(archive), std::string(file.name()), std::move(holder))->folder_of("");
}

FileTree::FileTree(const std::vector<std::string>& search) : disk_{own_listings_} { open_search_folders(search); }

FileTree::FileTree(const std::vector<std::string>& search, FolderCache& listings, StandIns stand_ins)
    : disk_{listings, std::move(stand_ins)} {
  open_search_folders(search);
}

void FileTree::open_search_folders(const std::vector<std::string>& search) {
  for (const std::string& given : search) {
    const auto folder = attempt([&] { return open_search_folder(real_path(typed_path(given))); });
    if (!folder) {
      fail(Code::usage, "--search {}: {}", given, folder.error().what());
    }
    search_folders_.push_back(*folder);
  }
}

FolderPtr FileTree::open_search_folder(const std::string& path) {
  if (type_of(path) == FileType::folder) {
    return disk_folder(path, disk_);
  }
  if (parent_of(path) == path || parent_of(path).empty()) {
    fail(Code::usage, "no such folder");
  }
  const FolderPtr parent = open_search_folder(std::string(parent_of(path)));
  if (const std::optional<FolderEntry> archive = parent->file(last_part_of(path)); archive && archive->source) {
    if (archive->on_disk) {
      files_read_.add(archive->on_disk->id);
      search_archives_.push_back(archive->source->path());
      search_modified_ = std::max(search_modified_, archive->on_disk->modified);
    }
    return mount(*archive->source, parent);
  }
  FolderPtr folder = parent->outside() != nullptr ? parent->folder(last_part_of(path)) : nullptr;
  if (folder == nullptr) {
    fail(Code::usage, "no such folder");
  }
  return folder;
}

TreeFile FileTree::file_on_disk(const std::string& path, std::uint64_t size) {
  const std::string folder(parent_of(path));
  TreeFile file{disk_.open(path, size)};
  file.homes.push_back(disk_folder(folder, disk_));
  const Listing::Entry* entry = disk_.listings.list(folder).find(last_part_of(path), Listing::Kind::file);
  if (entry != nullptr && entry->is_link) {
    file.homes.push_back(disk_folder(std::string(parent_of(real_path(path))), disk_));
  }
  return file;
}

TreeFile FileTree::file_in_memory(Source source) const {
  static const NoCompanions nothing;
  TreeFile file{std::move(source)};
  file.homes.push_back(search_folders_.empty() ? custom_folder(nothing) : search_folders_.front());
  return file;
}

}  // namespace ripkit
