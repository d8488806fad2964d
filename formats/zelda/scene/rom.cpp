#include "zelda/scene/rom.hpp"

#include <cctype>
#include <ranges>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "model/unconfirmed.hpp"
#include "zelda/files/names.hpp"
#include "zelda/files/rom_tables.hpp"
#include "zelda/scene/documents.hpp"
#include "zelda/scene/object_archive.hpp"

namespace ripkit::zelda {
namespace {

struct SceneName {
  std::string folder;
  std::string file;
  Object facts;

  std::string room(std::size_t number) const {
    return file.ends_with("_scene") ? fmt::format("{}room_{}", file.substr(0, file.size() - 5), number)
                                    : fmt::format("{}_room_{:02}", file, number);
  }
};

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

std::shared_ptr<const Rom> open_rom(const ReadContext& context) {
  const n64::Cartridge cartridge = n64::open_cartridge(context.source);
  context.outline.set("title", cartridge.title);
  context.outline.set("game code", cartridge.game_code);
  context.outline.set("revision", cartridge.revision);
  context.outline.set("byte order", cartridge.byte_order);
  RomFiles files(cartridge.rom, context.diagnostics, context.outline);
  RomTables tables = find_tables(files, game_of(cartridge).value_or(Game::ocarina), context.diagnostics);
  context.outline.set("scenes", tables.scenes.size());
  return std::make_shared<const Rom>(Rom{std::move(files), std::move(tables)});
}

std::unique_ptr<Document> read_scene_of(const std::shared_ptr<const Rom>& owner, const RomScene& scene,
                                        const Source& source) {
  const Rom& rom = *owner;
  const SceneName name = name_of(scene, rom.tables.game);
  LevelFile file = read_scene_file(source);
  const std::vector<RomRange> rooms = read_room_list(file);
  for (const auto& [number, range] : std::views::enumerate(rooms)) {
    if (!rom.files.find(range) && rom.files.is_cut_off(range)) {
      fail(Code::truncated, "{}: the ROM ends before this room does", name.room(number));
    }
  }
  const std::optional<Game> game = scene.id ? std::optional(rom.tables.game) : std::nullopt;
  const auto skies = [owner](SkySlot slot) { return find_sky_in_rom(owner->files, slot); };
  return scene_document(name.file, std::move(file),
                        {game, scene.draw_config, name.facts, rom.tables.code, skies, scene.id, owner});
}

Member member_for(const std::shared_ptr<const Rom>& rom, const RomFile& file, const std::string& name) {
  return {name, [rom, file, name] { return rom->files.open(file, file_name(name)); }};
}

class RomArchive final : public Archive {
 public:
  explicit RomArchive(const ReadContext& context) : rom_(open_rom(context)) {
    warn_unconfirmed(context.diagnostics, "how ripkit reads ROMs");
  }

  std::vector<Member> members(const LinkContext& context) const override {
    std::vector<Member> members;
    std::set<std::uint32_t> named;
    const auto add = [&](const RomFile& file, const std::string& name) {
      members.push_back(member_for(rom_, file, name));
      named.insert(file.range.start);
    };
    for (const RomScene& scene : rom_->tables.scenes) {
      const SceneName name = name_of(scene, rom_->tables.game);
      add(scene.file, fmt::format("{}/{}.zscene", name.folder, name.file));
      try_piece(fmt::format("the list of {}'s rooms", name.file), context.diagnostics, [&] {
        const std::vector<RomRange> rooms = read_room_list(read_scene_file(rom_->files.open(scene.file)));
        for (const auto& [number, range] : std::views::enumerate(rooms)) {
          if (const std::optional<RomFile> room = rom_->files.find(range)) {
            add(*room, fmt::format("{}/{}.zmap", name.folder, name.room(number)));
          }
        }
      });
    }
    for (const auto& [name, file] : rom_->tables.shared_files) {
      add(file, "shared/" + name + ".bin");
    }
    for (const auto& [start, file] : rom_->files.all()) {
      if (!named.contains(start)) {
        add(file, fmt::format("other/{:04}_{:08X}.bin", *file.row, start));
      }
    }
    return members;
  }

  std::vector<Member> inputs(const LinkContext& /*context*/) const override {
    std::vector<Member> scenes;
    for (const RomScene& scene : rom_->tables.scenes) {
      const SceneName name = name_of(scene, rom_->tables.game);
      Member& member = scenes.emplace_back(member_for(rom_, scene.file, name.folder + "/" + name.file));
      member.read = [rom = rom_, scene](const ReadContext& own) { return read_scene_of(rom, scene, own.source); };
    }
    scenes.append_range(object_members(rom_));
    return scenes;
  }

 private:
  std::shared_ptr<const Rom> rom_;
};

}  // namespace

std::unique_ptr<Archive> read_rom(const ReadContext& context) { return std::make_unique<RomArchive>(context); }

}  // namespace ripkit::zelda
