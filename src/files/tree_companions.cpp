#include "files/tree_companions.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

std::string_view without_climb(std::string_view folder) {
  while (folder.starts_with("..")) {
    folder.remove_prefix(std::min<std::size_t>(3, folder.size()));
  }
  return folder;
}

/// Steps from a file never lead into an archive.
FolderPtr follow(FolderPtr folder, std::span<const std::string_view> steps) {
  for (const std::string_view step : steps) {
    if (folder != nullptr) {
      folder = step == ".." ? folder->parent() : folder->folder(step);
    }
  }
  return folder;
}

bool any_holds(const std::vector<FolderPtr>& folders, std::string_view path) {
  return std::ranges::any_of(folders, [&](const FolderPtr& folder) { return lies_in(path, folder->path()); });
}

/// Stands in for a link that is not followed, so that whoever reads it learns why.
Source refused_link(std::string path, const std::optional<std::string>& target) {
  const std::string why =
      target ? fmt::format("it is a link to {}, outside the folders that are searched (--search DIR adds one)", *target)
             : "it is a link that leads nowhere";
  return Source::unreadable(std::move(path), Error(Code::bad_companion, why));
}

}  // namespace

TreeCompanions::TreeCompanions(std::vector<FolderPtr> homes, FileTree& tree, bool keep_bytes)
    : homes_(std::move(homes)), tree_(tree), keep_bytes_(keep_bytes), newest_(tree.search_modified()) {
  for (FolderPtr inner = homes_.front(); inner->outside() != nullptr; inner = inner->outside()) {
    // A member also finds what it would if it lay in the place of its archive.
    homes_.push_back(inner->outside());
    // A search path may name that archive, which is open already.
    const FolderPtr top = inner->archive_top();
    archives_.emplace(join_path(top->outside()->path(), lower_case(last_part_of(top->path()))), top);
  }
}

std::optional<Source> TreeCompanions::find(std::string_view name, const SearchPath& folders) const {
  std::vector<std::string_view> steps = steps_of(name);
  if (steps.empty() || steps.back() == "..") {
    return std::nullopt;
  }
  const std::string_view leaf = steps.back();
  steps.pop_back();
  // A name that only descends can leave the search folders in no other way than through a link.
  const bool climbs = std::ranges::contains(steps, "..");
  const std::vector<FolderPtr>& allowed = places(folders);
  std::optional<Source> refused;
  for (const FolderPtr& place : allowed) {
    const FolderPtr folder = follow(place, steps);
    const bool inside = folder != nullptr && (steps.empty() || any_holds(allowed, folder->path()));
    const std::optional<FolderEntry> entry =
        folder == nullptr || (climbs && !inside) ? std::nullopt : folder->file(leaf);
    if (!entry) {
      continue;
    }
    if (entry->source && inside && entry->link_target.empty()) {
      return use(*entry);
    }
    const std::string path = join_path(folder->path(), leaf);
    const std::string& target = entry->link_target.empty() ? path : entry->link_target;
    if (entry->source && (any_holds(allowed, target) || any_holds(homes_, target))) {
      return use(*entry);
    }
    if (!refused) {
      refused = refused_link(path, entry->source ? std::optional(target) : std::nullopt);
    }
  }
  return refused;
}

std::vector<std::string> TreeCompanions::list_starting_with(std::string_view folder, std::string_view prefix) const {
  const FolderPtr place = enter(homes_.front(), folder);
  std::vector<std::string> names = place != nullptr ? place->file_names(prefix) : std::vector<std::string>();
  // macOS keeps the metadata of NAME in ._NAME.
  std::erase_if(names, [](const std::string& name) { return name.starts_with("._"); });
  return names;
}

std::string TreeCompanions::folder_name(std::string_view folder) const {
  const FolderPtr place = enter(homes_.front(), folder);
  return place != nullptr ? place->name() : "";
}

std::string TreeCompanions::describe(const SearchPath& folders) const {
  std::vector<std::string> names;
  for (const std::string& folder : folders) {
    if (std::string name = homes_.front()->describe(folder); !std::ranges::contains(names, name)) {
      names.push_back(std::move(name));
    }
  }
  for (const FolderPtr& folder : tree_.search_folders()) {
    names.push_back(folder->describe(""));
  }
  return join(names);
}

FileTime TreeCompanions::newest() const {
  const std::scoped_lock lock(mutex_);
  return newest_;
}

FilesFound TreeCompanions::found() const {
  const std::scoped_lock lock(mutex_);
  return found_;
}

Diagnostics TreeCompanions::faults() const {
  const std::scoped_lock lock(mutex_);
  return faults_;
}

const std::vector<FolderPtr>& TreeCompanions::places(const SearchPath& folders) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = places_.find(folders); known != places_.end()) {
    return known->second;
  }
  std::vector<FolderPtr> found;
  const auto add = [&](FolderPtr place) {
    if (place != nullptr && !std::ranges::contains(found, place->path(), &Folder::path)) {
      found.push_back(std::move(place));
    }
  };
  for (const FolderPtr& home : homes_) {
    for (const std::string& folder : folders) {
      add(enter(home, folder));
    }
  }
  // The user may name the very folder, or the game's folder that holds it.
  for (const FolderPtr& base : tree_.search_folders()) {
    add(base);
    for (const std::string& folder : folders) {
      add(enter(base, without_climb(folder)));
    }
  }
  return places_[folders] = std::move(found);
}

FolderPtr TreeCompanions::enter(FolderPtr folder, std::string_view relative) const {
  for (const std::string_view step : steps_of(relative)) {
    if (folder != nullptr && step.ends_with('*') && step.size() > 1) {
      folder = folder->folder_starting_with(step.substr(0, step.size() - 1));
      continue;
    }
    const bool may_be_archive = folder != nullptr && step != ".." && step.contains('.');
    const FolderPtr archive = may_be_archive ? archive_in(folder, step) : nullptr;
    folder = archive != nullptr ? archive : follow(folder, {&step, 1});
  }
  return folder;
}

FolderPtr TreeCompanions::archive_in(const FolderPtr& folder, std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = archives_.try_emplace(join_path(folder->path(), lower_case(name)));
  if (const std::optional<FolderEntry> entry = is_new ? folder->file(name) : std::nullopt) {
    const std::string& target = entry->link_target;
    const bool is_allowed = target.empty() || lies_in(target, folder->path()) || any_holds(homes_, target) ||
                            any_holds(tree_.search_folders(), target);
    const Source file = entry->source && is_allowed
                            ? use(*entry)
                            : refused_link(std::string(name), entry->source ? std::optional(target) : std::nullopt);
    try_piece(file.name(), faults_, [&] { known->second = mount(file, folder); }, {.code = Code::bad_companion});
  }
  return known->second;
}

Source TreeCompanions::use(const FolderEntry& entry) const {
  const std::scoped_lock lock(mutex_);
  (entry.on_disk ? found_.on_disk : found_.in_archives).insert(entry.source->path());
  if (entry.on_disk) {
    tree_.files_read().add(entry.on_disk->id);
    newest_ = std::max(newest_, entry.on_disk->modified);
  }
  return kept(*entry.source);
}

Source TreeCompanions::kept(const Source& file) const {
  if (!keep_bytes_) {
    return file;
  }
  const std::scoped_lock lock(mutex_);
  return kept_.try_emplace(file.path(), file.cached()).first->second;
}

}  // namespace ripkit
