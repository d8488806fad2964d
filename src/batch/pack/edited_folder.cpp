#include "batch/pack/edited_folder.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

/// What systems, version control and ripkit's own previews leave in a folder.
bool is_litter(std::string_view name) {
  constexpr std::array patterns{"*/.*", "*/thumbs.db", "*/desktop.ini", "/previews/*", "/index.html"};
  return std::ranges::any_of(
      patterns, [path = fmt::format("/{}", name)](const char* pattern) { return matches_wildcard(pattern, path); });
}

}  // namespace

EditedFolder::EditedFolder(const std::string& path, const std::string& output_folder, FileTree& tree)
    : real_(real_path(path)), output_(real_path(output_folder)) {
  if (type_of(real_) != FileType::folder) {
    fail(Code::usage, "--from {}: no such folder; give the -o that convert or extract had", path);
  }
  scan("", tree);
}

bool EditedFolder::has_any_for(const std::string& stem) const { return has_outputs_of(entries_, lower_case(stem)); }

std::optional<Source> EditedFolder::find(const std::string& name) {
  const auto [first, last] = entries_.equal_range(lower_case(name));
  if (first == last) {
    return std::nullopt;
  }
  const auto exact = std::find_if(first, last, [&](const auto& item) { return item.second.name == name; });
  Entry& entry = (exact != last ? exact : first)->second;
  const std::scoped_lock lock(mutex_);
  entry.matched = true;
  return entry.source;
}

std::vector<std::string> EditedFolder::unmatched() const {
  std::vector<std::string> names;
  for (const auto& [key, entry] : entries_) {
    if (!entry.matched && !is_litter(entry.name)) {
      names.push_back(entry.name);
    }
  }
  return names;
}

void EditedFolder::scan(const std::string& folder, FileTree& tree) {
  const std::string path = folder.empty() ? real_ : join_path(real_, folder);
  const Listing& listing = tree.listings().list(path);
  if (listing.fault) {
    fail(Code::io, "cannot read the folder {}: {}", path, listing.fault.message());
  }
  for (const Listing::Entry& entry : listing.entries) {
    const std::string name = join_path(folder, entry.name);
    if (entry.kind != Listing::Kind::folder || entry.is_link) {
      entries_.emplace(lower_case(name), Entry{name, open(name, entry.is_link, tree)});
    } else if (join_path(real_, name) != output_) {
      scan(name, tree);
    }
  }
}

Source EditedFolder::open(const std::string& name, bool is_link, FileTree& tree) const {
  const std::string path = join_path(real_, name);
  const auto source = attempt([&] {
    if (is_link && !lies_in(real_path(path), real_)) {
      fail(Code::io, "it is a link to {}, outside the folder of edits", real_path(path));
    }
    const FileInfo info = info_of(path);
    tree.files_read().add(info.id);
    return file_source(path, info.size);
  });
  return source ? *source : Source::unreadable(path, source.error());
}

}  // namespace ripkit
