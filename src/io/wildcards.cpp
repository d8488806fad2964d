#include "io/wildcards.hpp"

#include "base/text.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

constexpr std::string_view wildcards = "*?";

/// `folder` is taken literally.
void add_matches(const std::string& folder, std::string_view pattern, FolderCache& cache,
                 std::vector<std::string>& matches) {
  const std::size_t first = pattern.find_first_of(wildcards);
  if (first == std::string_view::npos) {
    if (std::string path = folder + std::string(pattern); is_taken(path)) {
      matches.push_back(std::move(path));
    }
    return;
  }
  const std::size_t start = pattern.rfind('/', first) + 1;
  const std::size_t end = std::min(pattern.find('/', first), pattern.size());
  const std::string parent = folder + std::string(pattern.substr(0, start));
  const std::string_view part = pattern.substr(start, end - start);
  for (const Listing::Entry& entry : cache.list(real_path(parent)).entries) {
    const bool hidden = entry.name.starts_with('.') && !part.starts_with('.');
    if (!hidden && matches_wildcard(part, entry.name)) {
      add_matches(parent + entry.name, pattern.substr(end), cache, matches);
    }
  }
}

}  // namespace

std::vector<std::string> expand_wildcards(const std::string& path, FolderCache& cache) {
  std::vector<std::string> matches;
  if (path.find_first_of(wildcards) != std::string::npos && !is_taken(path)) {
    add_matches("", path, cache, matches);
  }
  return matches.empty() ? std::vector{path} : matches;
}

}  // namespace ripkit
