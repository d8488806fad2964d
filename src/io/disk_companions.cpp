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

}  // namespace

/// Goes by listings alone, so a name can never be taken for a root, a drive or a device.
std::optional<std::string> DiskCompanions::follow(std::string folder, std::string_view relative,
                                                  Listing::Kind kind) const {
  std::vector<std::string_view> steps = split(relative, "/\\");
  std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
  if (kind == Listing::Kind::file && (steps.empty() || steps.back() == "..")) {
    return std::nullopt;
  }
  for (const std::string_view& step : steps) {
    if (step == "..") {
      folder.resize(parent_of(folder).size());
      continue;
    }
    const Listing::Entry* entry = cache_.list(folder).find(step, &step == &steps.back() ? kind : Listing::Kind::folder);
    if (entry == nullptr) {
      return std::nullopt;
    }
    folder = entry->is_link ? real_path(join_path(folder, entry->name)) : join_path(folder, entry->name);
  }
  return folder;
}

const std::vector<std::string>& DiskCompanions::places(const SearchPath& folders) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = places_.find(folders); known != places_.end()) {
    return known->second;
  }
  std::vector<std::string> found;
  const auto add = [&](const std::string& base, std::string_view folder) {
    if (auto place = follow(base, folder, Listing::Kind::folder); place && !std::ranges::contains(found, *place)) {
      found.push_back(std::move(*place));
    }
  };
  for (const std::string& folder : folders) {
    add(home_, folder);
  }
  // The user may name the very folder, or the game's folder that holds it.
  for (const std::string& base : search_) {
    add(base, "");
    for (const std::string& folder : folders) {
      add(base, without_climb(folder));
    }
  }
  return places_[folders] = std::move(found);
}

std::optional<Source> DiskCompanions::find(std::string_view name, const SearchPath& folders) const {
  const std::vector<std::string>& allowed = places(folders);
  for (const std::string& place : allowed) {
    const std::optional<std::string> path = follow(place, name, Listing::Kind::file);
    if (path && std::ranges::any_of(allowed, [&](const std::string& folder) { return lies_in(*path, folder); })) {
      return file_source(*path, within(name, [&] { return size_of_file(*path); }));
    }
  }
  return std::nullopt;
}

std::vector<std::string> DiskCompanions::list(std::string_view folder, std::string_view prefix) const {
  std::vector<std::string> names;
  if (const std::optional<std::string> place = follow(home_, folder, Listing::Kind::folder)) {
    for (const Listing::Entry& entry : cache_.list(*place).starting_with(prefix)) {
      if (entry.kind == Listing::Kind::file) {
        names.push_back(entry.name);
      }
    }
  }
  return names;
}

std::string DiskCompanions::folder_name(std::string_view folder) const {
  return std::string(file_name(follow(home_, folder, Listing::Kind::folder).value_or("")));
}

std::string DiskCompanions::describe(const SearchPath& folders) const {
  std::vector<std::string> names;
  for (const std::string& folder : folders) {
    names.push_back(absolute_path(join_path(home_, folder)));
  }
  names.append_range(search_);
  return join(names);
}

}  // namespace ripkit
