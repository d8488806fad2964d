#include "io/disk_companions.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

std::string_view without_climb(std::string_view folder) {
  while (folder.starts_with("..")) {
    folder.remove_prefix(std::min<std::size_t>(3, folder.size()));
  }
  return folder;
}

/// Stands in for a link that is not followed, so that whoever reads it learns why.
Source refused_link(std::string path, const std::string& target) {
  const Error why(
      Code::bad_companion,
      type_of(target) != FileType::none
          ? fmt::format("it is a link to {}, outside the folders that are searched (--search DIR adds one)", target)
          : "it is a link that leads nowhere");
  return {std::move(path), 0, [why](std::uint64_t, std::size_t) -> Blob { throw why; }};
}

}  // namespace

DiskCompanions::DiskCompanions(const std::string& input, Disk& disk)
    : homes_{std::string(parent_of(input))}, disk_(disk) {
  const Listing::Entry* entry = disk.cache.list(homes_.front()).find(last_part_of(input), Listing::Kind::file);
  if (entry != nullptr && entry->is_link) {
    homes_.emplace_back(parent_of(real_path(input)));
  }
}

/// Goes by listings alone, so a name can never be taken for a root, a drive or a device.
std::optional<DiskCompanions::Found> DiskCompanions::follow(std::string folder, std::string_view relative,
                                                            Listing::Kind kind) const {
  std::vector<std::string_view> steps = split(relative, "/\\");
  std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
  if (kind == Listing::Kind::file && (steps.empty() || steps.back() == "..")) {
    return std::nullopt;
  }
  std::string path;
  bool through_link = false;
  for (const std::string_view& step : steps) {
    if (step == "..") {
      folder.resize(parent_of(folder).size());
      continue;
    }
    const Listing& listing = disk_.cache.list(folder);
    const Listing::Kind wanted = &step == &steps.back() ? kind : Listing::Kind::folder;
    const Listing::Entry* entry = listing.find(step, wanted);
    if (entry == nullptr && wanted == Listing::Kind::file) {
      entry = listing.find(step, Listing::Kind::broken_link);
    }
    if (entry == nullptr) {
      return std::nullopt;
    }
    through_link |= entry->is_link;
    path = join_path(folder, entry->name);
    folder = entry->is_link ? real_path(path) : path;
  }
  return Found{std::move(folder), std::move(path), through_link};
}

const std::vector<std::string>& DiskCompanions::places(const SearchPath& folders) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = places_.find(folders); known != places_.end()) {
    return known->second;
  }
  std::vector<std::string> found;
  const auto add = [&](const std::string& base, std::string_view folder) {
    if (auto place = follow(base, folder, Listing::Kind::folder); place && !std::ranges::contains(found, place->path)) {
      found.push_back(std::move(place->path));
    }
  };
  for (const std::string& home : homes_) {
    for (const std::string& folder : folders) {
      add(home, folder);
    }
  }
  // The user may name the very folder, or the game's folder that holds it.
  for (const std::string& base : disk_.search) {
    add(base, "");
    for (const std::string& folder : folders) {
      add(base, without_climb(folder));
    }
  }
  return places_[folders] = std::move(found);
}

std::optional<Source> DiskCompanions::find(std::string_view name, const SearchPath& folders) const {
  const std::vector<std::string>& allowed = places(folders);
  std::optional<Source> refused;
  for (const std::string& place : allowed) {
    const std::optional<Found> found = follow(place, name, Listing::Kind::file);
    if (!found) {
      continue;
    }
    const auto holds_it = [&](const std::string& folder) { return lies_in(found->path, folder); };
    const bool permitted =
        std::ranges::any_of(allowed, holds_it) || (found->through_link && std::ranges::any_of(homes_, holds_it));
    if (permitted && (!found->through_link || type_of(found->path) == FileType::file)) {
      const FileInfo info = within(name, [&] { return info_of(found->path); });
      disk_.read.add(info.id);
      const std::scoped_lock lock(mutex_);
      newest_ = std::max(newest_, info.modified);
      return file_source(found->entry, info.size);
    }
    if (found->through_link && !refused) {
      refused = refused_link(found->entry, found->path);
    }
  }
  return refused;
}

FileTime DiskCompanions::newest() const {
  const std::scoped_lock lock(mutex_);
  return newest_;
}

std::vector<std::string> DiskCompanions::list(std::string_view folder, std::string_view prefix) const {
  std::vector<std::string> names;
  if (const std::optional<Found> place = follow(homes_.front(), folder, Listing::Kind::folder)) {
    for (const Listing::Entry& entry : disk_.cache.list(place->path).starting_with(prefix)) {
      // macOS keeps the metadata of NAME in ._NAME.
      if (entry.kind == Listing::Kind::file && !entry.name.starts_with("._")) {
        names.push_back(entry.name);
      }
    }
  }
  return names;
}

std::string DiskCompanions::folder_name(std::string_view folder) const {
  return std::string(file_name(follow(homes_.front(), folder, Listing::Kind::folder).value_or(Found{}).path));
}

std::string DiskCompanions::describe(const SearchPath& folders) const {
  std::vector<std::string> names;
  for (const std::string& folder : folders) {
    names.push_back(absolute_path(join_path(homes_.front(), folder)));
  }
  names.append_range(disk_.search);
  return join(names);
}

}  // namespace ripkit
