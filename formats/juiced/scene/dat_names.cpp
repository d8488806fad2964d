#include "juiced/scene/dat_names.hpp"

#include <ranges>
#include <tuple>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "juiced/files/boh.hpp"
#include "juiced/files/cardefs.hpp"
#include "juiced/files/d8m.hpp"
#include "juiced/files/pmd.hpp"
#include "juiced/files/probes.hpp"
#include "juiced/files/tdf.hpp"
#include "juiced/scene/car.hpp"
#include "juiced/scene/game_folders.hpp"

namespace ripkit::juiced {
namespace {

/// File names in lower case, without folders.
using Names = std::set<std::string>;

/// Where the files of a kind lie in a car's archive, and in a shared one.
std::array<std::string_view, 2> folders_of(std::string_view extension) {
  static const std::map<std::string_view, std::array<std::string_view, 2>> usual{{".boh", {"models/", ""}},
                                                                                 {".d8m", {"mesh/", ""}},
                                                                                 {".pmd", {"mesh/mats/", "mats/"}},
                                                                                 {".ddt", {"textures/", ""}}};
  return usual.contains(extension) ? usual.at(extension) : std::array<std::string_view, 2>{};
}

/// The shared archive whose files mention those of the one called `stem`.
std::string_view user_of(std::string_view stem) {
  constexpr std::array<std::string_view, 6> chains{"carmodels", "carmesh", "cartextures", "models", "mesh", "textures"};
  const auto at = static_cast<std::size_t>(std::ranges::find(chains, stem) - chains.begin());
  return at % 3 == 0 ? "" : chains.at(at - 1);
}

void add_mesh(const std::string& mesh, Names& names) {
  for (const char* suffix : {"", "_l", "_r", "_blur"}) {
    names.insert(lower_case(mesh) + suffix + ".d8m");
  }
}

void add_car(const std::string& car, Names& names) {
  names.insert({car + "_stock.boh", car + "_body.pmd", car + "_primer.pmd"});
  for (const auto& [kind, mesh] : retail_parts(car)) {
    add_mesh(mesh, names);
    for (int tuning = 1; tuning <= 9; ++tuning) {
      add_mesh(fmt::format("{}_vs{}", mesh, tuning), names);
    }
  }
}

void add_tree(const std::vector<TreeNode>& nodes, Names& names) {
  for (const TreeNode& node : nodes) {
    const std::string mesh = lower_case(node.mesh);
    names.insert({mesh + ".d8m", mesh + ".boh", lower_case(node.name) + ".boh"});
    // A car's meshes begin with its name, which the archive may have lost.
    for (std::size_t end = mesh.find('_'); end != std::string::npos; end = mesh.find('_', end + 1)) {
      if (names.insert(mesh.substr(0, end) + "_stock.boh").second) {
        add_car(mesh.substr(0, end), names);
      }
    }
  }
}

void add_track(const Track& track, Names& names) {
  const std::string name = lower_case(track.name);
  for (const char* suffix :
       {".tdf", ".d8t", "_shadowmaps.txb", "_shad_morn.shd", "_shad_noon.shd", "_shad_eve.shd", "_shad_night.shd"}) {
    names.insert(name + suffix);
  }
  const auto add = [&](const std::string& file) { names.insert({lower_case(file), name + "_" + lower_case(file)}); };
  for (const Route& route : track.routes) {
    add(route.name + ".d8m");
    add(route.name + ".d8w");
    for (const Route::Entry& entry : route.entries) {
      add(entry.file);
    }
  }
}

void add_mentioned(const Source& file, std::string_view extension, Names& names) {
  if (extension == ".boh") {
    add_tree(read_boh(file.read()), names);
  } else if (extension == ".tdf") {
    add_track(read_tdf(file.read()), names);
  } else if (extension == ".d8m") {
    for (const MeshPart& part : read_d8m(file.read()).parts) {
      names.insert({lower_case(part.material) + ".pmd", lower_case(part.material) + ".d8m"});
    }
  } else if (extension == ".pmd") {
    for (const std::string& texture : Pmd(file.read().bytes()).textures()) {
      names.insert(lower_case(texture));
    }
  }
}

/// What other files of the game say about this archive's. They are only hints, so damage in them is not reported.
Names names_from_outside(const Dat& archive, const Companions& companions) {
  const std::string stem = lower_case(file_stem(archive.source().name()));
  Names names{"cardefs.txt", "wheels.txt", "driver.d8m", stem + ".tdf"};
  add_car(car_of_archive(archive), names);
  if (const auto file = companions.find("cardefs.txt", game_search_path(companions, {"scripts", "../scripts"}))) {
    const auto cars = attempt([&] { return read_cardefs(file->read().bytes()); });
    for (const auto& [car, definition] : cars.value_or(std::map<std::string, CarDefinition>{})) {
      names.insert(car + "_stock.boh");
      std::ranges::for_each(definition.words, [&](const std::string& word) { add_mesh(word, names); });
    }
  }
  const std::string user(user_of(stem));
  if (const std::optional<Source> file = user.empty() ? std::nullopt : companions.find(user + ".dat", {""})) {
    names.merge(attempt([&] { return survey_entries(Dat(*file)).names; }).value_or(Names{}));
  }
  return names;
}

}  // namespace

EntrySurvey survey_entries(const Dat& archive) {
  EntrySurvey survey{std::vector<std::string_view>(archive.entries().size())};
  std::vector<Names> mentioned(archive.entries().size());
  parallel_for(mentioned.size(), [&](Index i) {
    // Damage is reported when the entry is converted or extracted.
    std::ignore = attempt([&] {
      const Source file = archive.open(archive.entries()[i], "");
      survey.extensions[i] = extension_by_content(file);
      add_mentioned(file, survey.extensions[i], mentioned[i]);
    });
  });
  for (Names& more : mentioned) {
    survey.names.merge(more);
  }
  return survey;
}

std::string car_of_archive(const Dat& archive) {
  const std::string stem = lower_case(file_stem(archive.source().name()));
  return stem.ends_with("_ui") ? stem.substr(0, stem.size() - 3) : stem;
}

std::vector<NamedEntry> name_entries(const Dat& archive, const EntrySurvey& survey, const Companions& companions) {
  Names names = names_from_outside(archive, companions);
  names.insert(survey.names.begin(), survey.names.end());
  const std::vector<std::string_view>& extensions = survey.extensions;
  std::vector<NamedEntry> named(extensions.size());
  bool is_car = false;
  for (const std::string& name : names) {
    const std::array usual = folders_of(file_extension(name));
    for (const std::string_view folder : usual) {
      const std::string path = std::string(folder) + name;
      const Dat::Entry* entry = archive.find(path);
      const Index i = entry == nullptr ? 0 : entry - archive.entries().data();
      // The hash is weak, so a guess must also suit the content.
      if (entry != nullptr && !named[i].known && (extensions[i].empty() || extensions[i] == file_extension(name))) {
        named[i] = {entry, path, true};
        is_car |= !folder.empty() && folder == usual[0];
      }
    }
  }
  for (auto&& [item, entry, extension] : std::views::zip(named, archive.entries(), extensions)) {
    if (!item.known) {
      item = {&entry, fmt::format("{}{:08x}{}", folders_of(extension).at(is_car ? 0 : 1), entry.hash,
                                  extension.empty() ? ".bin" : extension)};
    }
  }
  std::erase_if(named, [](const NamedEntry& item) { return !item.known && item.entry->size == 0; });
  std::ranges::stable_sort(named, {}, &NamedEntry::path);
  return named;
}

}  // namespace ripkit::juiced
