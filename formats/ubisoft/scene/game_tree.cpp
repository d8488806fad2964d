#include "ubisoft/scene/game_tree.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace ripkit::ubisoft {
namespace {

constexpr std::size_t deepest_folder = 12;

SearchPath folder_and_ancestors() {
  SearchPath folders{""};
  while (folders.size() <= deepest_folder) {
    folders.push_back(folders.back() + "../");
  }
  return folders;
}

bool leads_only_down(std::string_view path) {
  return path.find_first_of("/\\") != 0 && !std::ranges::contains(split(path, "/\\"), "..");
}

}  // namespace

std::optional<Source> find_in_tree(const Companions& companions, std::string_view path) {
  static const SearchPath roots = folder_and_ancestors();
  const std::string_view name = file_name(path);
  const auto found = name != path && leads_only_down(path) ? companions.find(path, roots) : std::nullopt;
  return found ? found : companions.find(name, {""});
}

std::string describe_tree(const Companions& companions) {
  return companions.describe({""}) + " and from the folders above";
}

}  // namespace ripkit::ubisoft
