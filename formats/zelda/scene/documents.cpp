#include "zelda/scene/loose_files.hpp"

#include <ranges>

#include "base/companion.hpp"
#include "base/typed_text.hpp"
#include "zelda/scene/level_folder.hpp"
#include "zelda/files/header.hpp"
#include "zelda/files/names.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

/// The number after `key` in a line of "key = N" or "key N".
std::optional<unsigned> setting_in(const Source& file, std::string_view key) {
  const std::string text = typed_text_of(file.read().bytes());
  for (const std::string_view line : split_lines(text)) {
    std::string plain = lower_case(line.substr(0, line.find('#')));
    std::ranges::replace_if(plain, [](unsigned char c) { return c == '=' || c == '"' || c == '\'' || c > '~'; }, ' ');
    if (const std::vector<std::string_view> words = split_words(plain); words.size() >= 2 && words[0] == key) {
      const std::optional<std::int64_t> number =
          words[1].starts_with("0x") ? parse_integer(words[1].substr(2), 16) : parse_integer(words[1]);
      if (!number || *number < 0 || *number > UINT8_MAX) {
        fail(Code::bad_companion, "expected a number from 0 to 255 after {}, found '{}'", key, printable(words[1]));
      }
      return static_cast<unsigned>(*number);
    }
  }
  return std::nullopt;
}

/// Dumps name a scene as the game does, "spot04_scene", or after the place, "kokiri_forest_scene".
bool is_called(const RetailScene& scene, std::string_view stem) {
  std::string place = fmt::format("{}_scene", scene.title);
  std::ranges::replace(place, ' ', '_');
  return equal_ignoring_case(stem, scene.file) || equal_ignoring_case(stem, place);
}

unsigned draw_config_of(const Context& context, std::string_view scene_name) {
  std::optional<unsigned> config;
  const auto read_from = [&](std::string_view name, std::string_view key) {
    if (const std::optional<Source> file = config ? std::nullopt : context.companions.find(name, {""})) {
      try_companion(name, context.diagnostics, [&] { config = setting_in(*file, key); });
    }
  };
  read_from("config.toml", "draw_func_index");  // z64rom
  read_from("conf.txt", "config");              // zzrtl
  const std::string stem = parse_file_name(scene_name).stem;
  const auto retail = std::ranges::find_if(
      retail_scenes(), [&](const RetailScene& scene) { return scene.draw_config != 0 && is_called(scene, stem); });
  return config.value_or(retail != retail_scenes().end() ? retail->draw_config : 0);
}

Commands commands_of(const Blob& file) {
  return read_whole([&] { return read_commands(Reader(file.bytes(), std::endian::big)); });
}

Level level_beside(const Context& context) {
  const auto find_shared = [&context](unsigned segment, std::string_view name) {
    std::optional<Source> file = context.companions.find(fmt::format("segment_{:02X}.zdata", segment), {""});
    for (const std::string_view extension : {"", ".zobj", ".bin"}) {
      file = file || name.empty() ? file : context.companions.find(fmt::format("{}{}", name, extension), {""});
    }
    return file;
  };
  return {.find_shared = find_shared, .places = context.companions.describe({""}) + " (--search DIR adds a folder)"};
}

void warn_of_missing_rooms(const Context& context, const Folder& folder, const Level& level, std::size_t count) {
  std::vector<std::string> numbers;
  std::optional<std::size_t> first;
  for (std::size_t number = 0; number < count; ++number) {
    if (!std::ranges::contains(level.rooms, number, &RoomFile::number)) {
      numbers.push_back(std::to_string(number));
      first = first.value_or(number);
    }
  }
  if (first) {
    context.diagnostics.warn(
        Code::missing_companion,
        fmt::format("{} {} of {} not found; looked for names such as {} in {}", numbers.size() == 1 ? "room" : "rooms",
                    join(numbers), count, folder.usual_room_name(*first), level.places));
  }
}

}  // namespace

Asset parse_scene(Context& context) {
  Level level = level_beside(context);
  level.scene = read_whole([&] { return read_plain(context.source); });
  const std::size_t count = count_rooms(commands_of(*level.scene));
  const Folder folder(context);
  level.rooms = folder.rooms_of_scene(count);
  warn_of_missing_rooms(context, folder, level, count);
  level.draw_config = draw_config_of(context, context.source.name());
  return build_level(level, context);
}

Asset parse_room(Context& context) {
  const Folder folder(context);
  Level level = level_beside(context);
  level.single_room = true;
  level.rooms.push_back({folder.input().room.value_or(0), "", context.source});
  if (const std::optional<Source> scene = folder.scene_of_room()) {
    level.scene_name = scene->name();
    within(level.scene_name, [&] {
      level.scene = read_whole([&] { return read_plain(*scene); });
      commands_of(*level.scene);
    });
    level.draw_config = draw_config_of(context, level.scene_name);
  } else {
    context.diagnostics.warn(Code::missing_companion,
                             fmt::format("its scene, which has its lights and most textures, was not found or is "
                                         "damaged; looked for names such as {} in {}",
                                         folder.usual_scene_name(), level.places));
  }
  return build_level(level, context);
}

std::vector<Source> parts_of_scene(Context& context) {
  const Blob head = read_plain_head(context.source, longest_header);
  if (kind_of(head.bytes()) != Kind::scene) {
    return {};
  }
  const std::size_t count = count_rooms(commands_of(head));
  return Folder(context).rooms_of_scene(count) | std::views::transform(&RoomFile::source) |
         std::ranges::to<std::vector>();
}

}  // namespace ripkit::zelda
