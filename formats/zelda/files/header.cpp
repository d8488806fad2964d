#include "zelda/files/header.hpp"

#include "base/attempt.hpp"

namespace ripkit::zelda {
namespace {

Entrance read_entrance(Reader& record) { return {record.u8(), record.u8()}; }
CutsceneCamera read_cutscene_camera(Reader& record) { return {record.u16(), record.i16(), record.u32()}; }
Cutscene read_cutscene(Reader& record) { return {record.u32(), record.i16(), record.u8(), record.u8()}; }
MinimapChest read_chest(Reader& record) { return {record.i16(), record.i16(), record.vector<3, std::int16_t>()}; }
MinimapRoom read_map_room(Reader& record) { return {record.u16(), record.vector<3, std::int16_t>(), record.u16()}; }

ActorCutscene read_actor_cutscene(Reader& record) {
  return {record.i16(), record.i16(), record.i16(), record.i16(), record.i16()};
}

Command room_list_in(const Commands& commands) {
  const std::optional<Command> list = find_command(commands, Tag::rooms);
  if (!list) {
    fail(Code::malformed, "offset 0x0: expected a scene, but the header has no list of rooms (command 04)");
  }
  return *list;
}

class HeaderReader {
 public:
  HeaderReader(const File& file, Game game, Diagnostics& diagnostics)
      : file_(file), game_(game), diagnostics_(diagnostics) {}

  Header read(const Commands& commands) && {
    std::ranges::copy_if(commands, std::back_inserter(header_.commands), [&](Command command) {
      return game_ == Game::majora || (command.tag < Tag::animated_materials && command.tag != Tag::cutscene_cameras);
    });
    for (const Command& command : header_.commands) {
      try_command(command, [&] { read_list(command); });
    }
    return std::move(header_);
  }

 private:
  void try_command(Command command, const auto& read) {
    try_piece(command_name(command.tag), diagnostics_, [&] {
      if (const auto outcome = attempt(read); !outcome) {
        if (outcome.error().code() == Code::truncated) {
          header_.overruns.push_back(command);
        }
        throw Error(outcome.error());
      }
    });
  }

  void fill(auto& items, Command command, std::size_t size, const auto& read_one) const {
    // Editors leave a count beside a null pointer.
    Reader records = file_.records(command.word, command.word == 0 ? 0 : command.count, size, "its list");
    items.clear();
    while (!records.at_end()) {
      Reader record = records.take(size);
      items.push_back(read_one(record));
    }
  }

  void read_list(Command command) {
    const auto actor = [&](Reader& record) { return read_actor(record, game_); };
    switch (command.tag) {
      case Tag::spawns:
        fill(header_.spawns, command, 16, actor);
        return read_entrances();
      case Tag::actors:
        return fill(header_.actors, command, 16, actor);
      case Tag::transitions:
        return fill(header_.transitions, command, 16, [&](Reader& record) { return read_transition(record, game_); });
      case Tag::rooms:
        file_.records(command.word, command.count, 8, "its list");
        return;
      case Tag::alternates:
        file_.records(command.word, command.word == 0 ? 0 : 1, 4, "its list");
        return;
      case Tag::objects:
        return fill(header_.objects, command, 2, [](Reader& id) { return id.u16(); });
      case Tag::lights:
        return fill(header_.lights, command, 14, read_room_light);
      case Tag::light_settings:
        return fill(header_.light_settings, command, 22, read_light_setting);
      case Tag::cutscene_cameras:
        return fill(header_.cutscene_cameras, command, 8, read_cutscene_camera);
      case Tag::cutscenes:
        // In Ocarina of Time it points to one script, and not to a list.
        return game_ == Game::majora ? fill(header_.cutscenes, command, 8, read_cutscene) : void();
      case Tag::actor_cutscenes:
        return fill(header_.actor_cutscenes, command, 16, read_actor_cutscene);
      case Tag::minimap:
        return read_minimap(command);
      case Tag::minimap_chests:
        return fill(header_.minimap_chests, command, 10, read_chest);
      default:
        return;
    }
  }

  /// Their list has no count, but there is one for each spawn.
  void read_entrances() {
    if (std::optional<Command> list = find_command(header_.commands, Tag::entrances)) {
      list->count = static_cast<std::uint8_t>(header_.spawns.size());
      try_command(*list, [&] { fill(header_.entrances, *list, 2, read_entrance); });
    }
  }

  void read_minimap(Command command) {
    const std::optional<Command> rooms = find_command(header_.commands, Tag::rooms);
    if (rooms && command.word != 0) {
      Reader minimap = file_.at(command.word, "the minimap");
      const Command list{command.tag, rooms->count, minimap.u32("minimap rooms")};
      header_.minimap_scale = minimap.i16("minimap scale");
      fill(header_.minimap_rooms, list, 10, read_map_room);
    }
  }

  const File& file_;
  Game game_;
  Diagnostics& diagnostics_;
  Header header_;
};

}  // namespace

Address Header::pointer(Tag tag) const { return find_command(commands, tag).value_or(Command{}).word; }

std::optional<unsigned> Header::room_of_spawn(std::size_t spawn) const {
  const auto found = std::ranges::find(entrances, spawn, &Entrance::spawn);
  return found != entrances.end() ? std::optional<unsigned>(found->room) : std::nullopt;
}

Header read_header(const File& file, const Commands& commands, Game game, Diagnostics& diagnostics) {
  return HeaderReader(file, game, diagnostics).read(commands);
}

std::size_t count_rooms(const Commands& commands) { return room_list_in(commands).count; }

std::vector<RomRange> read_room_list(const LevelFile& scene) {
  const Command list = room_list_in(scene.layers.main());
  Reader records = read_whole([&] { return scene.file.records(list.word, list.count, 8, "the list of rooms"); });
  std::vector<RomRange> rooms(list.count);
  std::ranges::generate(rooms, [&] { return RomRange{records.u32(), records.u32()}; });
  return rooms;
}

}  // namespace ripkit::zelda
