#include "juiced/dat_names.hpp"

#include <ranges>

#include "base/companion.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "juiced/boh.hpp"
#include "juiced/cardefs.hpp"
#include "juiced/d8m.hpp"
#include "juiced/game_files.hpp"
#include "juiced/pmd.hpp"
#include "juiced/probes.hpp"
#include "juiced/tdf.hpp"

namespace ripkit::juiced {
namespace {

/// File names in lower case, without folders.
using Names = std::set<std::string>;

struct Home {
  std::string_view extension;
  /// Where such files lie in a car's archive, and in a shared one.
  std::array<std::string_view, 2> folders;
};

Home home_of(std::string_view extension) {
  constexpr std::array<Home, 4> homes{{{".boh", {"models/", ""}},
                                       {".d8m", {"mesh/", ""}},
                                       {".pmd", {"mesh/mats/", "mats/"}},
                                       {".ddt", {"textures/", ""}}}};
  const auto found = std::ranges::find(homes, extension, &Home::extension);
  return found == homes.end() ? Home{} : *found;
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
  const StockParts parts = retail_parts(car);
  for (const std::string& mesh :
       {parts.front_bumper, parts.rear_bumper, parts.bonnet, parts.spoiler, parts.skirt, parts.wheel}) {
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
  Diagnostics reported_when_converted;
  if (extension == ".boh") {
    add_tree(read_boh(file.read(), reported_when_converted), names);
  } else if (extension == ".tdf") {
    add_track(read_tdf(file.read()), names);
  } else if (extension == ".d8m") {
    for (const Part& part : read_d8m(file.read(), reported_when_converted).parts) {
      names.insert({lower_case(part.material) + ".pmd", lower_case(part.material) + ".d8m"});
    }
  } else if (extension == ".pmd") {
    for (const std::string& texture : Pmd(file.read().bytes()).textures()) {
      names.insert(lower_case(texture));
    }
  }
}

/// Adds the names that the entries mention, and gives the extension that each one's content suggests.
std::vector<std::string_view> survey(const Archive& archive, Names& names) {
  std::vector<std::string_view> extensions(archive.entries().size());
  std::vector<Names> mentioned(extensions.size());
  parallel_for(extensions.size(), [&](Index i) {
    try {
      const Source file = archive.open(archive.entries()[i], "");
      extensions[i] = extension_by_content(file);
      add_mentioned(file, extensions[i], mentioned[i]);
    } catch (const Error&) {
      return;  // the damage is reported when the entry is converted or extracted
    }
  });
  for (Names& more : mentioned) {
    names.merge(more);
  }
  return extensions;
}

/// What other files of the game say about this archive's.
Names names_from_outside(const Archive& archive, const Context& context) {
  const std::string stem = lower_case(file_stem(archive.source().name()));
  Names names{"cardefs.txt", "wheels.txt", "driver.d8m", stem + ".tdf"};
  add_car(stem.ends_with("_ui") ? stem.substr(0, stem.size() - 3) : stem, names);
  Diagnostics only_hints;
  const GameFiles files(context.companions, only_hints);
  if (const std::optional<Source> file = files.find("cardefs.txt", {"scripts", "../scripts"})) {
    const auto cars =
        read_companion(*file, only_hints, [&](Diagnostics&) { return read_cardefs(file->read().bytes()); });
    for (const auto& [car, definition] : cars.value_or(std::map<std::string, CarDefinition>{})) {
      names.insert(car + "_stock.boh");
      std::ranges::for_each(definition.words, [&](const std::string& word) { add_mesh(word, names); });
    }
  }
  const std::string user(user_of(stem));
  if (const std::optional<Source> file = user.empty() ? std::nullopt : context.companions.find(user + ".dat", {""})) {
    read_companion(*file, only_hints, [&](Diagnostics&) { return survey(Archive(*file), names); });
  }
  return names;
}

}  // namespace

std::vector<NamedEntry> name_entries(const Archive& archive, const Context& context) {
  Names names = names_from_outside(archive, context);
  const std::vector<std::string_view> extensions = survey(archive, names);
  std::vector<NamedEntry> named(extensions.size());
  bool is_car = false;
  for (const std::string& name : names) {
    const Home home = home_of(file_extension(name));
    for (const std::string_view folder : home.folders) {
      const std::string path = std::string(folder) + name;
      const Archive::Entry* entry = archive.find(path);
      const Index i = entry == nullptr ? 0 : entry - archive.entries().data();
      // The hash is weak, so a guess must also suit the content.
      if (entry != nullptr && !named[i].known && (extensions[i].empty() || extensions[i] == file_extension(name))) {
        named[i] = {entry, path, true};
        is_car |= !folder.empty() && folder == home.folders[0];
      }
    }
  }
  for (auto&& [item, entry, extension] : std::views::zip(named, archive.entries(), extensions)) {
    if (!item.known) {
      item = {&entry, fmt::format("{}{:08x}{}", home_of(extension).folders.at(is_car ? 0 : 1), entry.hash,
                                  extension.empty() ? ".bin" : extension)};
    }
  }
  std::erase_if(named, [](const NamedEntry& item) { return !item.known && item.entry->size == 0; });
  std::ranges::stable_sort(named, {}, &NamedEntry::path);
  return named;
}

}  // namespace ripkit::juiced
