#include "zelda/scene/documents.hpp"

#include <ranges>
#include <set>

#include "base/companion.hpp"
#include "base/typed_text.hpp"
#include "zelda/files/dialect.hpp"
#include "zelda/files/header.hpp"
#include "zelda/files/names.hpp"
#include "zelda/files/yaz0.hpp"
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

LevelFile read_level_file(const std::string& label, const Source& source, unsigned segment) {
  return read_whole([&] { return LevelFile(File{label, read_plain(source), segment}); });
}

std::string places_beside(const LinkContext& context) {
  return context.companions.describe({""}) + " (--search DIR adds a folder)";
}

/// What a scene and a single room have in common. Each header layer is a variant.
class LevelDocument : public Document {
 public:
  std::vector<std::string> variants() const override {
    return layers() | std::views::transform([&](std::size_t layer) { return layer_name(level_.game, layer); }) |
           std::ranges::to<std::vector>();
  }

  Asset build(const BuildContext& context) const override {
    return build_level(level_, rooms(), layers().at(context.selection.variant.value_or(0)), context);
  }

 protected:
  Level& level() { return level_; }

  /// The last step of linking, once the scene is known.
  void link_surroundings(const LinkContext& context, std::string_view scene_file_name) {
    if (const std::optional<LevelFile>& scene = level_.scene) {
      level_.game = level_.entry.game.value_or(game_of_scene(scene->file, scene->layers.main()));
      if (!level_.entry.draw_config) {
        level_.entry.draw_config = draw_config_of(context, scene_file_name);
      }
    }
    level_.shared = find_shared_files(level_, context.companions);
  }

 private:
  virtual std::span<const LevelRoom> rooms() const = 0;

  /// Those for which the scene or any room has a header.
  std::vector<std::size_t> layers() const {
    std::set<std::size_t> layers{0};
    const auto offer = [&](const Layers& own) {
      layers.insert_range(std::views::iota(0UZ, own.size()) |
                          std::views::filter([&](std::size_t i) { return own.has(i); }));
    };
    if (level_.scene) {
      offer(level_.scene->layers);
    }
    for (const LevelRoom& room : rooms()) {
      if (room.content) {
        offer(room.content->layers);
      }
    }
    // The adult's night falls back on the adult's day.
    if (level_.game == Game::ocarina && layers.contains(2)) {
      layers.insert(3);
    }
    return {std::from_range, layers};
  }

  Level level_;
};

class SceneDocument final : public LevelDocument {
 public:
  SceneDocument(const Source& source, SceneEntry entry) : file_name_(source.name()) {
    level() = {.name = std::string(file_stem(file_name_)),
               .scene = read_level_file("scene", source, scene_segment),
               .entry = std::move(entry)};
    room_count_ = count_rooms(level().scene->layers.main());
  }

  void link(const LinkContext& context) override {
    const LevelFolder folder(context.companions, file_name_);
    room_files_ = folder.rooms_of_scene(room_count_);
    warn_of_missing_rooms(context, folder);
    link_surroundings(context, file_name_);
  }

  std::vector<Source> parts() const override {
    return {std::from_range, room_files_ | std::views::transform(&RoomFile::source)};
  }

 private:
  std::span<const LevelRoom> rooms() const override { return *rooms_; }

  std::vector<LevelRoom> read_rooms() const {
    std::vector<std::optional<LevelRoom>> rooms(room_files_.size());
    parallel_for(rooms.size(), [&](Index i) {
      const RoomFile& room = room_files_[i];
      const auto read = [&] { return read_level_file(room_label(room.number), room.source, room_segment); };
      rooms[i].emplace(room.number, room.name, attempt(read));
    });
    return {std::from_range, rooms | std::views::transform([](auto& room) { return *std::move(room); })};
  }

  void warn_of_missing_rooms(const LinkContext& context, const LevelFolder& folder) const {
    std::vector<std::string> numbers;
    std::optional<std::size_t> first;
    for (std::size_t number = 0; number < room_count_; ++number) {
      if (!std::ranges::contains(room_files_, number, &RoomFile::number)) {
        numbers.push_back(std::to_string(number));
        first = first.value_or(number);
      }
    }
    if (first) {
      const std::string name = folder.usual_room_name(*first);
      context.diagnostics.warn(
          Code::missing_companion,
          fmt::format("{} {} of {} not found; looked for names such as {} in {}",
                      numbers.size() == 1 ? "room" : "rooms", join(numbers), room_count_, name, places_beside(context)),
          name);
    }
  }

  std::string file_name_;
  std::size_t room_count_ = 0;
  std::vector<RoomFile> room_files_;
  /// A run links every scene before it starts, so the rooms are not read until they are needed.
  Lazy<std::vector<LevelRoom>> rooms_{[this] { return read_rooms(); }};
};

class RoomDocument final : public LevelDocument {
 public:
  explicit RoomDocument(const Source& source)
      : file_name_(source.name()),
        number_(parse_file_name(file_name_).room.value_or(0)),
        room_(number_, "", read_level_file(room_label(number_), source, room_segment)) {
    level() = {.name = "scene", .single_room = true};
  }

  void link(const LinkContext& context) override {
    const LevelFolder folder(context.companions, file_name_);
    if (const std::optional<Source> scene = folder.scene_of_room()) {
      level().scene_name = scene->name();
      level().scene = within(scene->name(), [&] { return read_level_file("scene", *scene, scene_segment); });
    } else {
      const std::string name = folder.usual_scene_name();
      context.diagnostics.warn(Code::missing_companion,
                               fmt::format("its scene, which has its lights and most textures, was not found or is "
                                           "damaged; looked for names such as {} in {}",
                                           name, places_beside(context)),
                               name);
    }
    link_surroundings(context, level().scene_name);
  }

 private:
  std::span<const LevelRoom> rooms() const override { return {&room_, 1}; }

  std::string file_name_;
  std::size_t number_;
  LevelRoom room_;
};

}  // namespace

std::unique_ptr<Document> read_scene(const ReadContext& context) {
  return std::make_unique<SceneDocument>(context.source, SceneEntry{});
}

std::unique_ptr<Document> read_listed_scene(const Source& source, SceneEntry entry) {
  return std::make_unique<SceneDocument>(source, std::move(entry));
}

std::unique_ptr<Document> read_room(const ReadContext& context) {
  return std::make_unique<RoomDocument>(context.source);
}

}  // namespace ripkit::zelda
