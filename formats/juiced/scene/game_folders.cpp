#include "juiced/scene/game_folders.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/text.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::string_view extracted_suffix = "_dat";

/// The folders that occur inside archives.
bool is_inner_folder(const std::string& name) {
  constexpr std::array<std::string_view, 4> names{"mats", "mesh", "models", "textures"};
  return std::ranges::contains(names, lower_case(name));
}

/// Moves `steps` to the parent folder, and gives the name of the one that it left. It goes by the text where it can,
/// because a folder may exist only as an archive.
std::string step_out(const Companions& companions, std::vector<std::string>& steps) {
  if (!steps.empty() && steps.back() != "..") {
    std::string name = std::move(steps.back());
    steps.pop_back();
    return name;
  }
  const std::string name = game_folder_name(companions, join(steps, "/"));
  steps.emplace_back("..");
  // The name goes into a search path, where it must be a single step down.
  return name == ".." || name != file_name(name) ? "" : name;
}

void add_stand_ins(const Companions& companions, const std::string& folder, SearchPath& path) {
  auto steps = split(folder, "/") | std::ranges::to<std::vector<std::string>>();
  std::erase(steps, "");
  SearchPath loose{folder};
  std::string inner;
  // For cars/eclipse/mesh/mats, the archives are mats.dat, mesh.dat and eclipse.dat.
  constexpr int deepest = 3;
  for (int depth = 0; depth < deepest; ++depth) {
    const std::string name = step_out(companions, steps);
    if (name.empty()) {
      break;
    }
    const std::string outer = join(steps, "/") + (steps.empty() ? "" : "/") + name;
    path.push_back(fmt::format("{}.dat{}", outer, inner));
    // Seen from inside an archive, the folder of its name is another place than `folder`.
    loose.insert(loose.end(), {outer + inner, fmt::format("{}{}{}", outer, extracted_suffix, inner)});
    if (!is_inner_folder(name)) {
      break;
    }
    inner = fmt::format("/{}{}", name, inner);
  }
  path.append_range(loose);
}

}  // namespace

std::string game_folder_name(const Companions& companions, std::string_view folder) {
  const std::string name = companions.folder_name(folder);
  return name.substr(0, name.size() - (lower_case(name).ends_with(extracted_suffix) ? extracted_suffix.size() : 0));
}

SearchPath game_search_path(const Companions& companions, const SearchPath& folders) {
  SearchPath path;
  for (const std::string& folder : folders) {
    add_stand_ins(companions, folder, path);
  }
  return path;
}

Link link_game_file(const Companions& companions, std::string_view name, const SearchPath& folders) {
  const std::optional<Source> file = companions.find(name, game_search_path(companions, folders));
  return {name, file, file ? "" : companions.describe(folders) + " and their .dat archives"};
}

}  // namespace ripkit::juiced
