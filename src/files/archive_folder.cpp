#include "files/archive_folder.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/lazy.hpp"
#include "base/text.hpp"
#include "files/no_companions.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

/// A member's name as a path that stays inside its archive.
std::string path_inside(std::string_view name) {
  std::string path;
  for (const std::string_view step : steps_of(name)) {
    if (step != "..") {
      path.append(path.empty() ? "" : "/").append(step);
    }
  }
  return path;
}

class ArchiveFolder final : public Folder {
 public:
  ArchiveFolder(std::shared_ptr<const Mount> mount, std::string inner)
      : mount_(std::move(mount)),
        inner_(std::move(inner)),
        path_(join_path(join_path(mount_->holder()->path(), mount_->name()), lower_case(without_slash()))) {}

  const std::string& path() const override { return path_; }

  std::string name() const override {
    return std::string(inner_.empty() ? file_stem(mount_->name()) : last_part_of(without_slash()));
  }

  std::string describe(std::string_view relative) const override {
    return outside()->describe(join_path(join_path(mount_->name(), inner_), relative));
  }

  FolderPtr parent() const override { return inner_.empty() ? outside() : mount_->folder_of(without_slash()); }
  FolderPtr outside() const override { return mount_->holder(); }
  FolderPtr archive_top() const override { return mount_->folder_of(""); }

  FolderPtr folder(std::string_view name) const override {
    std::string inner = inner_ + std::string(name) + "/";
    return mount_->has_folder(inner) ? std::make_shared<const ArchiveFolder>(mount_, std::move(inner)) : nullptr;
  }

  FolderPtr folder_starting_with(std::string_view prefix) const override {
    const std::optional<std::string> name = mount_->first_folder(inner_, prefix);
    return name ? folder(*name) : nullptr;
  }

  std::optional<FolderEntry> file(std::string_view name) const override {
    return mount_->find(inner_ + std::string(name)).transform([](Source source) {
      return FolderEntry{std::move(source)};
    });
  }

  std::vector<std::string> file_names(std::string_view prefix) const override {
    return mount_->file_names(inner_, prefix);
  }

 private:
  std::string_view without_slash() const { return std::string_view(inner_).substr(0, inner_.size() - 1); }

  std::shared_ptr<const Mount> mount_;
  std::string inner_;
  std::string path_;
};

/// Its index is made at the first lookup, which most archives never get.
class ListedMount final : public Mount {
 public:
  ListedMount(std::shared_ptr<const Archive> archive, std::string name, FolderPtr holder)
      : Mount(std::move(name), std::move(holder)),
        index_([archive = std::move(archive)] { return index_of(*archive); }) {}

  bool has_folder(const std::string& path) const override { return !starting_with(lower_case(path)).empty(); }

  std::optional<std::string> first_folder(const std::string& folder, std::string_view prefix) const override {
    for (const Entry& entry : starting_with(lower_case(folder) + lower_case(prefix))) {
      if (const std::size_t end = entry.path.find('/', folder.size()); end != std::string::npos) {
        return entry.path.substr(folder.size(), end - folder.size());
      }
    }
    return std::nullopt;
  }

  /// Of members with one name the last wins, as it does in the games.
  std::optional<Source> find(const std::string& path) const override {
    const auto alike = std::ranges::equal_range(index_->entries, lower_case(path), {}, &Entry::lower_path);
    if (alike.empty()) {
      return std::nullopt;
    }
    const auto exact = std::ranges::find_last(alike, path, &Entry::path);
    const Member& member = index_->members[(exact.empty() ? alike.back() : exact.front()).member];
    // As on a disk, damage shows when the file is read, and not when it is found.
    std::expected<Source, Error> opened = attempt(member.open);
    return opened ? std::move(*opened) : Source::unreadable(join_path(name(), path), opened.error());
  }

  std::vector<std::string> file_names(const std::string& folder, std::string_view prefix) const override {
    const std::string lower_folder = lower_case(folder);
    std::vector<std::string> names;
    for (const Entry& entry : starting_with(lower_folder + lower_case(prefix))) {
      if (entry.lower_path.find('/', lower_folder.size()) == std::string::npos) {
        names.emplace_back(last_part_of(entry.path));
      }
    }
    // The order is that of a disk folder, and not that of the archive.
    std::ranges::sort(names, {}, [](const std::string& name) { return std::pair(lower_case(name), name); });
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
  }

 private:
  struct Entry {
    std::string lower_path;
    std::string path;
    std::size_t member;
  };

  struct MemberIndex {
    std::vector<Member> members;
    /// Sorted by `lower_path`.
    std::vector<Entry> entries;
  };

  static MemberIndex index_of(const Archive& archive) {
    Diagnostics reported_when_converted;
    MemberIndex index{archive.members({NoCompanions(), reported_when_converted})};
    index.entries.reserve(index.members.size());
    for (const Member& member : index.members) {
      std::string path = path_inside(member.name);
      std::string lower_path = lower_case(path);
      index.entries.emplace_back(std::move(lower_path), std::move(path), index.entries.size());
    }
    std::ranges::sort(index.entries, {}, [](const Entry& entry) { return std::tie(entry.lower_path, entry.member); });
    return index;
  }

  std::span<const Entry> starting_with(std::string_view lower) const {
    const auto start_of = [&](const Entry& entry) {
      return std::string_view(entry.lower_path).substr(0, lower.size());
    };
    return std::ranges::equal_range(index_->entries, lower, {}, start_of);
  }

  Lazy<MemberIndex> index_;
};

/// Without names it cannot tell which folders it has, so it has all, and lists none.
class HashedMount final : public Mount {
 public:
  HashedMount(std::shared_ptr<const HashedArchive> archive, std::string name, FolderPtr holder)
      : Mount(std::move(name), std::move(holder)), archive_(std::move(archive)) {}

  bool has_folder(const std::string& /*path*/) const override { return true; }
  std::optional<Source> find(const std::string& path) const override { return archive_->find(lower_case(path)); }

  std::vector<std::string> file_names(const std::string& /*folder*/, std::string_view /*prefix*/) const override {
    return {};
  }

 private:
  std::shared_ptr<const HashedArchive> archive_;
};

}  // namespace

std::shared_ptr<const Mount> Mount::of(std::shared_ptr<const Archive> archive, std::string name, FolderPtr holder) {
  if (auto hashed = std::dynamic_pointer_cast<const HashedArchive>(archive)) {
    return std::make_shared<const HashedMount>(std::move(hashed), std::move(name), std::move(holder));
  }
  return std::make_shared<const ListedMount>(std::move(archive), std::move(name), std::move(holder));
}

FolderPtr Mount::folder_of(std::string_view member) const {
  std::string path = path_inside(member);
  path.resize(path.rfind('/') + 1);
  return std::make_shared<const ArchiveFolder>(shared_from_this(), std::move(path));
}

}  // namespace ripkit
