#include "zelda/scene/level_folder.hpp"

#include <ranges>

#include "base/text.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

constexpr std::string_view scene_suffix = "_scene";

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::contains(choices, text);
}

std::string_view without_separator(std::string_view text) {
  return text.ends_with('_') || text.ends_with(' ') ? text.substr(0, text.size() - 1) : text;
}

void find_room_number(FileName& name) {
  const std::string_view stem = name.stem;
  const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
  const std::string_view before = without_separator(stem.substr(0, digits));
  const std::optional<std::int64_t> number = parse_integer(stem.substr(digits));
  if (number && before.ends_with("room")) {
    name.room = *number;
    name.prefix = without_separator(before.substr(0, before.size() - 4));
  }
}

/// The likeliest first.
std::vector<std::string> scene_stems(const std::string& prefix) {
  return prefix.empty() ? std::vector<std::string>{"scene"} : std::vector{prefix + std::string(scene_suffix), prefix};
}

/// The inverse of scene_stems(): the prefixes of the rooms that may belong to `scene`.
std::vector<std::string> room_prefixes(const std::string& scene) {
  std::vector<std::string> prefixes{scene};
  if (scene == "scene") {
    prefixes.emplace_back();
  } else if (scene.ends_with(scene_suffix) && scene != scene_suffix) {
    prefixes.push_back(scene.substr(0, scene.size() - scene_suffix.size()));
  }
  return prefixes;
}

/// The likeliest first.
std::vector<std::string> room_stems(std::string_view scene, std::size_t number) {
  if (scene == "scene") {
    return {fmt::format("room_{}", number)};
  }
  const std::string_view prefix =
      scene.ends_with(scene_suffix) ? scene.substr(0, scene.size() - scene_suffix.size()) : scene;
  return {fmt::format("{}_room_{}", prefix, number), fmt::format("{}_room_{:02}", prefix, number),
          fmt::format("{} room {}", scene, number), fmt::format("{}_room{}", prefix, number)};
}

bool holds(const Source& file, const FileName& name, FileKind kind) try {
  const Blob head = read_plain_head(file, longest_header);
  return kind_of(head.bytes()) == kind || (name.suggests(kind) && is_cut_header(head.bytes()));
} catch (const Error& error) {
  return error.code() == Code::truncated && name.suggests(kind);
}

}  // namespace

bool FileName::suggests(FileKind kind) const {
  return (own_extension || bare) && (kind == FileKind::room ? room.has_value() : stem.ends_with("scene"));
}

FileName parse_file_name(std::string_view name) {
  FileName parsed{std::string(name), lower_case(name)};
  std::string& stem = parsed.stem;
  if (is_one_of(file_extension(stem), {".yaz", ".yaz0", ".szs"})) {
    stem.resize(file_stem(stem).size());
  }
  // A dot in the name of a file without an extension, as in "St. Anne_room_0", starts none.
  if (const std::string_view extension = file_extension(stem); extension.find_first_of("_ ") == std::string::npos) {
    parsed.own_extension = is_one_of(extension, {".zscene", ".zmap", ".zroom"});
    parsed.bare = is_one_of(extension, {"", ".bin"});
    stem.resize(stem.size() - extension.size());
  } else {
    parsed.bare = true;
  }
  find_room_number(parsed);
  return parsed;
}

/// Those with one of our extensions come first.
std::vector<FileName> LevelFolder::starting_with(const std::vector<std::string>& prefixes) const {
  std::vector<FileName> files;
  for (const std::string& prefix : prefixes) {
    std::ranges::transform(companions_.list_starting_with("", prefix), std::back_inserter(files), parse_file_name);
  }
  std::ranges::stable_partition(files, &FileName::own_extension);
  return files;
}

std::vector<FileName> LevelFolder::with_stem(const std::string& stem) const {
  std::vector<FileName> files = starting_with({stem});
  std::erase_if(files, [&](const FileName& file) { return file.stem != stem; });
  return files;
}

std::vector<FileName> LevelFolder::rooms_named_for(const std::string& scene) const {
  std::vector<std::string> starts;
  for (const std::string& prefix : room_prefixes(scene)) {
    starts.append_range(std::array{prefix + " room", prefix + "_room", prefix + "room"});
  }
  std::vector<FileName> files = starting_with(starts);
  std::erase_if(files, [&](const FileName& file) {
    return !file.room || !std::ranges::contains(scene_stems(file.prefix), scene);
  });
  return files;
}

std::optional<Source> LevelFolder::open(const FileName& name, FileKind kind) const {
  // A room with our extension is taken even if damaged, so that the damage is reported.
  std::optional<Source> file = companions_.find(name.original, {""});
  return file && ((kind == FileKind::room && name.own_extension) || holds(*file, name, kind)) ? file : std::nullopt;
}

/// The `--search` folders cannot be listed, so there only the usual names are found.
std::optional<Source> LevelFolder::search(std::string_view stem, FileKind kind) const {
  if (!with_stem(std::string(stem)).empty()) {
    return std::nullopt;
  }
  for (const std::string_view extension : {kind == FileKind::scene ? ".zscene" : ".zmap", ".zroom", ".bin", ""}) {
    const std::string name = fmt::format("{}{}", stem, extension);
    if (std::optional<Source> file = open(parse_file_name(name), kind)) {
      return file;
    }
  }
  return std::nullopt;
}

std::optional<FileName> LevelFolder::named_scene(const std::string& prefix) const {
  for (const std::string& stem : scene_stems(prefix)) {
    for (const FileName& file : with_stem(stem)) {
      if (open(file, FileKind::scene)) {
        return file;
      }
    }
  }
  return std::nullopt;
}

/// The folder's only scene takes the rooms that no scene is named for, unless it has rooms under its own name.
std::optional<FileName> LevelFolder::only_scene() const {
  constexpr std::size_t many_names = 64;
  std::optional<FileName> only;
  // The search widens from the input's name, so that among many scenes it soon meets a second.
  for (std::string prefix = input_.stem;;) {
    const std::vector<std::string> names = companions_.list_starting_with("", prefix);
    for (const std::string& name : names) {
      const FileName file = parse_file_name(name);
      const bool likely = file.own_extension || file.stem.ends_with("scene") || file.stem.starts_with("z2_");
      if (likely && !file.room && (!only || only->original != name) && open(file, FileKind::scene) &&
          std::exchange(only, file)) {
        return std::nullopt;
      }
    }
    if (prefix.empty()) {
      return only && rooms_named_for(only->stem).empty() ? only : std::nullopt;
    }
    prefix.resize(names.size() < many_names ? prefix.size() - 1 : 0);
  }
}

std::map<std::size_t, Source> LevelFolder::rooms_of_scene(std::size_t count) const {
  std::map<std::size_t, Source> found;
  // A room goes to the scene that is named for it, if there is one.
  const auto take = [&](const std::vector<FileName>& files) {
    for (const FileName& file : files) {
      if (file.room && *file.room < count && !found.contains(*file.room) &&
          named_scene(file.prefix).value_or(input_).stem == input_.stem) {
        if (const std::optional<Source> room = open(file, FileKind::room)) {
          found.emplace(*file.room, *room);
        }
      }
    }
  };
  take(rooms_named_for(input_.stem));
  if (const std::optional<FileName> only = found.empty() ? only_scene() : std::nullopt;
      only && only->stem == input_.stem) {
    take(starting_with({""}));
  }
  for (std::size_t number = 0; number < count; ++number) {
    for (const std::string& stem : room_stems(input_.stem, number)) {
      if (const std::optional<Source> room = found.contains(number) ? std::nullopt : search(stem, FileKind::room)) {
        found.emplace(number, *room);
      }
    }
  }
  return found;
}

std::optional<Source> LevelFolder::scene_of_room() const {
  if (const std::optional<FileName> named = named_scene(input_.prefix)) {
    return open(*named, FileKind::scene);
  }
  for (const std::string& stem : scene_stems(input_.prefix)) {
    if (std::optional<Source> scene = search(stem, FileKind::scene)) {
      return scene;
    }
  }
  const std::optional<FileName> only = only_scene();
  return only ? open(*only, FileKind::scene) : std::nullopt;
}

std::string LevelFolder::usual_room_name(std::size_t number) const {
  return room_stems(input_.stem, number).front() + ".zmap";
}

std::string LevelFolder::usual_scene_name() const { return scene_stems(input_.prefix).front() + ".zscene"; }

}  // namespace ripkit::zelda
