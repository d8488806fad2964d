#include "zelda/scene/rom.hpp"

#include <cctype>
#include <ranges>

#include "base/text.hpp"
#include "zelda/scene/level.hpp"
#include "hardware/n64/cartridge.hpp"
#include "zelda/files/names.hpp"
#include "zelda/files/rom_tables.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

struct Rom {
  RomFiles files;
  RomTables tables;
};

struct SceneName {
  std::string folder;
  std::string file;
  Object facts;

  std::string room(std::size_t number) const {
    return file.ends_with("_scene") ? fmt::format("{}room_{}", file.substr(0, file.size() - 5), number)
                                    : fmt::format("{}_room_{:02}", file, number);
  }
};

std::optional<Game> game_of(const n64::Cartridge& cartridge) {
  if (matches_wildcard("?ZS?", cartridge.game_code)) {
    return Game::majora;
  }
  return matches_wildcard("?ZL?", cartridge.game_code) ? std::optional(Game::ocarina) : std::nullopt;
}

/// "Magic Hags' Potion Shop" gives "Magic_Hags_Potion_Shop".
std::string as_one_word(std::string_view title) {
  std::string letters(title);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0 && c != ' '; });
  return join(std::ranges::to<std::vector<std::string>>(split_words(letters)), "_");
}

/// Mods put their own levels into the retail slots, so the number always stays in the name.
SceneName name_of(const RomScene& scene, Game game) {
  if (!scene.id) {
    return {"unlisted", fmt::format("{:08X}_scene", scene.file.range.start)};
  }
  const auto retail = std::ranges::find_if(
      retail_scenes(), [&](const RetailScene& other) { return other.game == game && other.id == *scene.id; });
  if (retail == retail_scenes().end()) {
    return {fmt::format("{:03}", *scene.id), fmt::format("{:03}_scene", *scene.id), {{"scene_id", *scene.id}}};
  }
  return {fmt::format("{:03}_{}", *scene.id, as_one_word(retail->title)),
          std::string(retail->file),
          {{"scene_id", *scene.id}, {"retail_title", retail->title}}};
}

std::shared_ptr<const Rom> open_rom(Context& context) {
  const n64::Cartridge cartridge = n64::open_cartridge(context.source);
  context.outline.set("title", cartridge.title);
  context.outline.set("game_code", cartridge.game_code);
  context.outline.set("revision", cartridge.revision);
  context.outline.set("byte_order", cartridge.byte_order);
  RomFiles files(cartridge.rom, context.diagnostics, context.outline);
  RomTables tables = find_tables(files, game_of(cartridge).value_or(Game::ocarina), context.diagnostics);
  context.outline.set("scenes", tables.scenes.size());
  return std::make_shared<const Rom>(Rom{std::move(files), std::move(tables)});
}

std::vector<RomRange> rooms_of(const Blob& bytes) {
  const File scene{"scene", bytes, scene_segment};
  return read_whole([&] { return read_room_list(scene, read_commands(Reader(scene.bytes(), std::endian::big))); });
}

Asset parse_scene(const Rom& rom, const RomScene& scene, Context& context) {
  const SceneName name = name_of(scene, rom.tables.game);
  Level level{.scene = read_whole([&] { return read_plain(context.source); }),
              .game = scene.id ? std::optional(rom.tables.game) : std::nullopt,
              .draw_config = scene.draw_config,
              .facts = name.facts,
              .places = "the ROM",
              .code = rom.tables.code};
  level.find_shared = [&](unsigned /*segment*/, std::string_view wanted) {
    const auto found = rom.tables.shared_files.find(wanted);
    return found != rom.tables.shared_files.end() ? std::optional(rom.files.open(found->second)) : std::nullopt;
  };
  const std::vector<RomRange> rooms = rooms_of(*level.scene);
  for (std::size_t number = 0; number < rooms.size(); ++number) {
    if (const std::optional<RomFile> room = rom.files.find(rooms[number])) {
      read_optional(context.diagnostics, name.room(number),
                    [&] { level.rooms.push_back({number, name.room(number), rom.files.open(*room)}); });
    } else if (rom.files.is_cut_off(rooms[number])) {
      fail(Code::truncated, "{}: the ROM ends before this room does", name.room(number));
    } else {
      context.diagnostics.warn(Code::missing_companion, fmt::format("room {} is not in the ROM's file table", number));
    }
  }
  return build_level(level, context);
}

Member member_for(const std::shared_ptr<const Rom>& rom, const RomFile& file, const std::string& name) {
  return {name, [rom, file, name] { return rom->files.open(file, file_name(name)); }};
}

}  // namespace

bool is_zelda_rom(const Probe& file) {
  if (!n64::is_cartridge(file.head)) {
    return false;
  }
  const n64::Cartridge cartridge = n64::open_cartridge(file.source);
  return game_of(cartridge) || find_file_table(cartridge.rom);
}

Asset parse_rom(Context& context) {
  const std::shared_ptr<const Rom> rom = open_rom(context);
  warn_unconfirmed(context.diagnostics, "ROMs");
  Asset asset;
  for (const RomScene& scene : rom->tables.scenes) {
    const SceneName name = name_of(scene, rom->tables.game);
    Member& member = asset.members.emplace_back(member_for(rom, scene.file, name.folder + "/" + name.file));
    member.parse = [rom, scene](Context& own) { return parse_scene(*rom, scene, own); };
  }
  return asset;
}

std::vector<Member> list_rom(Context& context) {
  const std::shared_ptr<const Rom> rom = open_rom(context);
  warn_unconfirmed(context.diagnostics, "ROMs");
  std::vector<Member> members;
  std::set<std::uint32_t> named;
  const auto add = [&](const RomFile& file, const std::string& name) {
    members.push_back(member_for(rom, file, name));
    named.insert(file.range.start);
  };
  for (const RomScene& scene : rom->tables.scenes) {
    const SceneName name = name_of(scene, rom->tables.game);
    add(scene.file, fmt::format("{}/{}.zscene", name.folder, name.file));
    read_optional(context.diagnostics, fmt::format("the names of {}'s rooms", name.file), [&] {
      const std::vector<RomRange> rooms = rooms_of(read_plain(rom->files.open(scene.file)));
      for (const auto& [number, range] : std::views::enumerate(rooms)) {
        if (const std::optional<RomFile> room = rom->files.find(range)) {
          add(*room, fmt::format("{}/{}.zmap", name.folder, name.room(number)));
        }
      }
    });
  }
  for (const auto& [name, file] : rom->tables.shared_files) {
    add(file, "shared/" + name + ".bin");
  }
  for (const auto& [start, file] : rom->files.all()) {
    if (!named.contains(start)) {
      add(file, fmt::format("other/{:04}_{:08X}.bin", *file.row, start));
    }
  }
  return members;
}

}  // namespace ripkit::zelda
