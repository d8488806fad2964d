#include "oot/folder.hpp"

#include <ranges>

#include "base/text.hpp"
#include "oot/yaz0.hpp"

namespace ripkit::oot {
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

bool holds(const Source& file, Kind kind) try {
  return kind_of(read_plain_head(file, longest_header).bytes()) == kind;
} catch (const Error&) {
  return false;
}

}  // namespace

FileName parse_file_name(std::string_view name) {
  FileName parsed{std::string(name), lower_case(name)};
  std::string& stem = parsed.stem;
  if (is_one_of(file_extension(stem), {".yaz", ".yaz0", ".szs"})) {
    stem.resize(file_stem(stem).size());
  }
  // A dot in the name of a file without an extension, as in "St. Anne_room_0", starts none.
  if (const std::string_view extension = file_extension(stem); extension.find_first_of("_ ") == std::string::npos) {
    parsed.own_extension = is_one_of(extension, {".zscene", ".zmap", ".zroom"});
    stem.resize(stem.size() - extension.size());
  }
  find_room_number(parsed);
  return parsed;
}

Folder::Folder(const Context& context) : context_(context), input_(parse_file_name(context.source.name())) {
  files_ = context.companions.list("", "") | std::views::transform(parse_file_name) | std::ranges::to<std::vector>();
  std::ranges::stable_partition(files_, &FileName::own_extension);
  for (const auto& [i, file] : std::views::enumerate(files_)) {
    by_stem_.emplace(file.stem, i);
  }
}

std::optional<Source> Folder::open(const FileName& name, Kind kind) const {
  // A room with our extension is taken even if damaged, so that the damage is reported.
  std::optional<Source> file = context_.companions.find(name.original, {""});
  return file && ((kind == Kind::room && name.own_extension) || holds(*file, kind)) ? file : std::nullopt;
}

/// The `--search` folders cannot be listed, so there only the usual names are found.
std::optional<Source> Folder::search(std::string_view stem, Kind kind) const {
  for (const std::string_view extension : {kind == Kind::scene ? ".zscene" : ".zmap", ".zroom", ".bin", ""}) {
    const std::string name = fmt::format("{}{}", stem, extension);
    if (std::optional<Source> file = by_stem_.contains(stem) ? std::nullopt : open(parse_file_name(name), kind)) {
      return file;
    }
  }
  return std::nullopt;
}

const FileName* Folder::named_scene(const std::string& prefix) const {
  for (const std::string& stem : scene_stems(prefix)) {
    for (auto [file, end] = by_stem_.equal_range(stem); file != end; ++file) {
      if (open(files_[file->second], Kind::scene)) {
        return &files_[file->second];
      }
    }
  }
  return nullptr;
}

/// It takes the rooms that no scene is named for, unless it has rooms under its own name.
const FileName* Folder::only_scene() const {
  const FileName* only = nullptr;
  for (const FileName& file : files_) {
    const bool likely = file.own_extension || file.stem.ends_with("scene") || file.stem.starts_with("z2_");
    if (likely && !file.room && open(file, Kind::scene) && std::exchange(only, &file) != nullptr) {
      return nullptr;
    }
  }
  const bool has_own_rooms = only != nullptr && std::ranges::any_of(files_, [&](const FileName& file) {
                               return file.room && std::ranges::contains(scene_stems(file.prefix), only->stem);
                             });
  return has_own_rooms ? nullptr : only;
}

std::vector<RoomFile> Folder::rooms_of_scene(std::size_t count) const {
  std::map<std::size_t, Source> found;
  const auto take_if = [&](const auto& belongs) {
    for (const FileName& file : files_) {
      if (file.room && *file.room < count && !found.contains(*file.room) && belongs(file.prefix)) {
        if (const std::optional<Source> room = open(file, Kind::room)) {
          found.emplace(*file.room, *room);
        }
      }
    }
  };
  take_if([&](const std::string& prefix) {
    if (!input_.stem.starts_with(prefix) || !std::ranges::contains(scene_stems(prefix), input_.stem)) {
      return false;
    }
    const FileName* owner = named_scene(prefix);
    return owner == nullptr || owner->stem == input_.stem;
  });
  if (const FileName* only = found.empty() ? only_scene() : nullptr; only != nullptr && only->stem == input_.stem) {
    take_if([&](const std::string& prefix) { return named_scene(prefix) == nullptr; });
  }

  std::vector<RoomFile> rooms;
  for (std::size_t number = 0; number < count; ++number) {
    std::optional<Source> room = found.contains(number) ? std::optional(found.at(number)) : std::nullopt;
    for (const std::string& stem : room ? std::vector<std::string>() : room_stems(input_.stem, number)) {
      room = room ? room : search(stem, Kind::room);
    }
    if (room) {
      rooms.push_back({number, std::string(room->name()), *room});
    }
  }
  return rooms;
}

std::optional<Source> Folder::scene_of_room() const {
  if (const FileName* named = named_scene(input_.prefix)) {
    return open(*named, Kind::scene);
  }
  for (const std::string& stem : scene_stems(input_.prefix)) {
    if (std::optional<Source> scene = search(stem, Kind::scene)) {
      return scene;
    }
  }
  const FileName* only = only_scene();
  return only != nullptr ? open(*only, Kind::scene) : std::nullopt;
}

std::string Folder::usual_room_name(std::size_t number) const {
  return room_stems(input_.stem, number).front() + ".zmap";
}

std::string Folder::usual_scene_name() const { return scene_stems(input_.prefix).front() + ".zscene"; }

}  // namespace ripkit::oot
