#include "zelda/scene/documents.hpp"

#include <fmt/format.h>

#include <ranges>

#include "base/companion.hpp"
#include "base/typed_text.hpp"
#include "zelda/files/dialect.hpp"
#include "zelda/files/header.hpp"
#include "zelda/files/names.hpp"
#include "zelda/scene/level_folder.hpp"
#include "zelda/scene/segment_bindings.hpp"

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

std::optional<unsigned> scene_id_of(std::string_view scene_name) {
  const std::string stem = parse_file_name(scene_name).stem;
  const auto retail = std::ranges::find_if(
      retail_scenes(), [&](const RetailScene& scene) { return scene.game == Game::ocarina && is_called(scene, stem); });
  return retail != retail_scenes().end() ? std::optional(retail->id) : std::nullopt;
}

unsigned draw_config_of(const LinkContext& context, std::string_view scene_name) {
  std::optional<unsigned> config;
  const auto read_from = [&](std::string_view name, std::string_view key) {
    if (const std::optional<Source> file = config ? std::nullopt : context.companions.find(name, {""})) {
      try_piece(name, context.diagnostics, [&] { config = setting_in(*file, key); }, {.code = Code::bad_companion});
    }
  };
  read_from("config.toml", "draw_func_index");  // z64rom
  read_from("conf.txt", "config");              // zzrtl
  const std::string stem = parse_file_name(scene_name).stem;
  const auto retail = std::ranges::find_if(
      retail_scenes(), [&](const RetailScene& scene) { return scene.draw_config != 0 && is_called(scene, stem); });
  return config.value_or(retail != retail_scenes().end() ? retail->draw_config : 0);
}

void warn_not_found(const LinkContext& context, std::string_view what, const std::string& usual_name) {
  context.diagnostics.warn(Code::missing_companion,
                           fmt::format("{}; looked for names such as {} in {} (--search DIR adds a folder)", what,
                                       usual_name, context.companions.describe({""})),
                           usual_name);
}

LevelRoom room_in(const Source& source, std::size_t number, std::string_view name) {
  const auto read = [=] { return attempt([&] { return read_room_file(source, number); }); };
  return {number, std::string(name), Lazy<std::expected<LevelFile, Error>>(read)};
}

/// A scene or a single room. Each header layer is a variant.
class LevelDocument final : public Document {
 public:
  LevelDocument(std::string_view file_name, Level level) : file_name_(file_name), level_(std::move(level)) {}

  void link(const LinkContext& context) override {
    const LevelFolder folder(context.companions, file_name_);
    level_.single_room ? link_scene(context, folder) : link_rooms(context, folder);
    if (const std::optional<LevelFile>& scene = level_.scene) {
      level_.game = level_.entry.game.value_or(game_of_scene(scene->file, scene->layers.main()));
      if (!level_.entry.rom) {
        level_.entry.id = scene_id_of(level_.single_room ? level_.scene_name : file_name_);
      }
      if (!level_.entry.draw_config) {
        level_.entry.draw_config = draw_config_of(context, level_.single_room ? level_.scene_name : file_name_);
      }
    }
    level_.skies = {level_.entry.skies, &context.companions};
    level_.shared = find_shared_files(level_, context.companions);
    level_.objects = {level_.entry.rom, &context.companions, {"", "../shared"}};
  }

  std::vector<Source> parts() const override { return {std::from_range, std::views::values(room_files_)}; }

  std::vector<std::string> variants() const override {
    const auto name_of_layer = [&](std::size_t layer) { return layer_name(level_.game, layer); };
    return {std::from_range, layers() | std::views::transform(name_of_layer)};
  }

  Asset build(const BuildContext& context) const override {
    return build_level(level_, layers().at(context.selection.variant.value_or(0)), context);
  }

 private:
  void link_rooms(const LinkContext& context, const LevelFolder& folder) {
    const std::size_t count = count_rooms(level_.scene->layers.main());
    room_files_ = folder.rooms_of_scene(count);
    std::vector<std::size_t> missing;
    for (std::size_t number = 0; number < count; ++number) {
      if (const auto found = room_files_.find(number); found != room_files_.end()) {
        level_.rooms.push_back(room_in(found->second, number, found->second.name()));
      } else {
        missing.push_back(number);
      }
    }
    level_.has_all_rooms = missing.empty();
    if (!missing.empty()) {
      const char* const noun = missing.size() == 1 ? "room" : "rooms";
      warn_not_found(context, fmt::format("{} {} of {} not found", noun, fmt::join(missing, ", "), count),
                     folder.usual_room_name(missing.front()));
    }
  }

  void link_scene(const LinkContext& context, const LevelFolder& folder) {
    if (const std::optional<Source> scene = folder.scene_of_room()) {
      level_.scene_name = scene->name();
      level_.scene = within(scene->name(), [&] { return read_scene_file(*scene); });
    } else {
      warn_not_found(context, "its scene, which has its lights and most textures, was not found or is damaged",
                     folder.usual_scene_name());
    }
  }

  /// Those for which the scene or any room has a header.
  std::vector<std::size_t> layers() const {
    // The first call reads the rooms.
    parallel_for(level_.rooms.size(), [&](Index i) { *level_.rooms[i].content; });
    const auto is_offered = [&](std::size_t layer) {
      const auto in_room = [&](const LevelRoom& room) {
        return *room.content && room.content->value().layers.has(layer);
      };
      return layer == 0 || (level_.scene && level_.scene->layers.has(layer)) ||
             std::ranges::any_of(level_.rooms, in_room);
    };
    const auto is_variant = [&](std::size_t layer) {
      return is_offered(layer) || is_offered(fallback_layer(layer, level_.game).value_or(layer));
    };
    return {std::from_range, std::views::iota(0UZ, most_layers) | std::views::filter(is_variant)};
  }

  std::string file_name_;
  Level level_;
  std::map<std::size_t, Source> room_files_;
};

}  // namespace

std::unique_ptr<Document> scene_document(std::string_view file_name, LevelFile scene, SceneEntry entry) {
  Level level{.name = std::string(file_stem(file_name)), .scene = std::move(scene), .entry = std::move(entry)};
  return std::make_unique<LevelDocument>(file_name, std::move(level));
}

std::unique_ptr<Document> read_scene(const ReadContext& context) {
  return scene_document(context.source.name(), read_scene_file(context.source), {});
}

std::unique_ptr<Document> read_room(const ReadContext& context) {
  const std::string_view name = context.source.name();
  const LevelRoom room = room_in(context.source, parse_file_name(name).room.value_or(0), "");
  if (!*room.content) {
    throw Error(room.content->error());
  }
  return std::make_unique<LevelDocument>(name, Level{.name = "scene", .rooms = {room}, .single_room = true});
}

}  // namespace ripkit::zelda
