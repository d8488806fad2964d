#include "juiced/game_files.hpp"

#include "base/companion.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::string_view extracted_suffix = "_dat";

/// The folders that occur inside archives.
bool is_inner_folder(const std::string& name) {
  constexpr std::array<std::string_view, 4> names{"mats", "mesh", "models", "textures"};
  return std::ranges::contains(names, lower_case(name));
}

std::string path_in(const std::string& folder, std::string_view name) {
  return fmt::format("{}{}{}", folder, folder.empty() || name.empty() ? "" : "/", name);
}

}  // namespace

GameFiles::GameFiles(const Companions& loose, Diagnostics& diagnostics, const Inside& inside)
    : loose_(loose), diagnostics_(diagnostics) {
  if (inside.archive) {
    const std::string name = legal_name(file_stem(inside.archive->source().name()));
    home_ = path_in(name, inside.folder);
    archives_[{"", lower_case(name)}] = inside.archive;
  }
}

/// Goes by the text alone, because a folder that is packed cannot be climbed out of on disk.
std::string GameFiles::resolve(std::string_view folder) const {
  const std::string whole = path_in(home_, folder);
  std::vector<std::string> steps;
  for (const std::string_view step : split(whole, "/")) {
    if (step == ".." && !steps.empty() && steps.back() != "..") {
      steps.pop_back();
    } else if (!step.empty()) {
      steps.emplace_back(step);
    }
  }
  return join(steps, "/");
}

std::shared_ptr<const Archive> GameFiles::archive_for(const std::string& parent, const std::string& name) const {
  const auto [known, is_new] = archives_.try_emplace({parent, lower_case(name)});
  if (const std::optional<Source> file = is_new ? loose_.find(name + ".dat", {parent}) : std::nullopt) {
    known->second = read_companion(*file, diagnostics_, [&](Diagnostics&) {
                      return std::make_shared<const Archive>(*file);
                    }).value_or(nullptr);
  }
  return known->second;
}

const GameFiles::Place& GameFiles::place_of(const std::string& folder) const {
  const auto [known, is_new] = places_.try_emplace(folder);
  Place& place = known->second;
  if (!is_new) {
    return place;
  }
  place.loose = {resolve(folder)};
  // For cars/eclipse/mesh/mats, that is mats.dat, mesh.dat and eclipse.dat.
  constexpr int deepest = 3;
  std::string outer = folder;
  std::string inner;
  for (int depth = 0; depth < deepest; ++depth) {
    const std::string name = folder_name(outer);
    outer = path_in(outer, "..");
    if (std::shared_ptr<const Archive> archive = name.empty() ? nullptr : archive_for(resolve(outer), name)) {
      place.packed.push_back({std::move(archive), inner});
    }
    place.loose.push_back(path_in(path_in(resolve(outer), name + std::string(extracted_suffix)), inner));
    if (!is_inner_folder(name)) {
      break;
    }
    inner = path_in(lower_case(name), inner);
  }
  return place;
}

std::optional<Source> GameFiles::find(std::string_view name, const SearchPath& folders) const {
  SearchPath earlier;
  for (const std::string& folder : folders) {
    const Place& place = place_of(folder);
    for (const Inside& packed : place.packed) {
      const std::string path = path_in(packed.folder, lower_case(name));
      if (const Archive::Entry* entry = packed.archive->find(path)) {
        const std::optional<Source> loose = earlier.empty() ? std::nullopt : loose_.find(name, earlier);
        return loose ? *loose : packed.archive->open(*entry, path);
      }
    }
    earlier.append_range(place.loose);
  }
  return loose_.find(name, earlier);
}

std::vector<std::string> GameFiles::list(std::string_view folder, std::string_view prefix) const {
  return loose_.list(resolve(folder), prefix);
}

std::string GameFiles::folder_name(std::string_view folder) const {
  const std::string path = resolve(folder);
  const std::string name =
      path.empty() || file_name(path) == ".." ? loose_.folder_name(path) : std::string(file_name(path));
  return name.substr(0, name.size() - (lower_case(name).ends_with(extracted_suffix) ? extracted_suffix.size() : 0));
}

std::string GameFiles::describe(const SearchPath& folders) const {
  SearchPath resolved;
  for (const std::string& folder : folders) {
    if (!std::ranges::contains(resolved, resolve(folder))) {
      resolved.push_back(resolve(folder));
    }
  }
  return loose_.describe(resolved) + " and their .dat archives";
}

}  // namespace ripkit::juiced
