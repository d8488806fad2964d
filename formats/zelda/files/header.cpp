#include "zelda/files/header.hpp"

#include <ranges>
#include <utility>

#include "zelda/files/names.hpp"

namespace ripkit::zelda {
namespace {

/// The word for a value, where there is one.
Value word_for(std::uint32_t value, std::initializer_list<std::pair<std::uint32_t, std::string_view>> words) {
  const auto found = std::ranges::find(words, value, &std::pair<std::uint32_t, std::string_view>::first);
  return found == words.end() ? Value(value) : Value(found->second);
}

Value unless(std::uint32_t none, std::uint32_t value) { return value == none ? Value("none") : Value(value); }

Object behavior_of(Command command, Game game) {
  const auto flag = [&](unsigned bit) { return bits(command.word, bit, 1) != 0; };
  Object behavior{{"type", word_for(command.count, {{0, "normal"}, {1, "dungeon"}, {2, "indoors"}, {5, "boss"}})},
                  {"environment", word_for(command.byte(7), {{0, "default"}, {1, "cold"}, {2, "warm"}, {3, "hot"}})},
                  {"lens_mode", flag(8)},
                  {"no_warp_songs", flag(10)}};
  if (game == Game::majora) {
    behavior.emplace_back("point_lights", flag(11));
    behavior.emplace_back("storm", flag(12));
  }
  return behavior;
}

Object time_of(Command command) {
  constexpr std::uint32_t unset = 0xFF;
  const bool keeps_clock = command.byte(4) == unset || command.byte(5) == unset;
  return {{"clock", keeps_clock ? "unchanged" : fmt::format("{:02}:{:02}", command.byte(4), command.byte(5))},
          {"speed", command.byte(6) == unset ? 0 : command.byte(6)}};
}

Object world_of(Command command, Game game) {
  if (game == Game::majora) {
    return {{"marks_region_visited", true}};
  }
  return {{"camera", word_for(command.count, {{0, "free"},
                                              {0x10, "shop"},
                                              {0x20, "switchable"},
                                              {0x30, "fixed"},
                                              {0x40, "market"},
                                              {0x50, "shooting gallery"}})},
          {"map_area", command.word}};
}

Object cutscene_camera_in(Reader& record) {
  return {{"setting", record.u16()}, {"points", record.i16()}, {"address", hex(record.u32(), 8)}};
}

Object cutscene_in(Reader& record) {
  return {{"script", hex(record.u32(), 8)},
          {"next_entrance", record.i16()},
          {"spawn", record.u8()},
          {"flags", record.u8()}};
}

Object actor_cutscene_in(Reader& record) {
  return {{"priority", record.i16()},
          {"length", record.i16()},
          {"camera", record.i16()},
          {"script", record.i16()},
          {"next", record.i16()}};
}

Object chest_in(Reader& record) {
  return {{"room", record.i16()}, {"flag", record.i16()}, {"position", record.vector<3, std::int16_t>()}};
}

Object minimap_room_in(Reader& record) {
  return {{"map", record.u16()}, {"offset", record.vector<3, std::int16_t>()}, {"flags", record.u16()}};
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
  HeaderReader(const File& file, const Commands& commands, Game game, Diagnostics& diagnostics, Outline outline)
      : file_(file), commands_(commands), game_(game), diagnostics_(diagnostics), outline_(outline) {}

  void read(Command command) {
    if (game_ == Game::ocarina && command.tag >= Tag::animated_materials) {
      return;
    }
    attempt(command, [&] {
      read_values(command);
      read_pointer(command);
      read_placements(command);
      read_list(command);
    });
  }

  Header finish() && { return std::move(header_); }

 private:
  void attempt(Command command, const auto& read) {
    if (read_optional(diagnostics_, command_name(command.tag), read) == Code::truncated) {
      header_.overruns.push_back(command);
    }
  }

  template <typename Read>
  auto list_of(Command command, std::size_t size, const Read& read_one) const {
    // Editors leave a count beside a null pointer.
    Reader records = file_.records(command.word, command.word == 0 ? 0 : command.count, size, "its list");
    std::vector<std::invoke_result_t<Read, Reader&>> items;
    while (!records.at_end()) {
      Reader record = records.take(size);
      items.push_back(read_one(record));
    }
    return items;
  }

  void set(std::string_view name, Value value) {
    show(outline_, name, value);
    const Array* items = value.as<Array>();
    if (items == nullptr || !items->empty()) {
      header_.settings.emplace_back(name, std::move(value));
    }
  }

  void show_actors(std::string_view name, const auto& items, const auto& actor_of) const {
    const Outline list = outline_.child(name);
    for (std::size_t i = 0; list && i < items.size(); ++i) {
      show(list, std::to_string(i), std::invoke(actor_of, items[i]).facts);
    }
  }

  std::string object_called(std::uint32_t id) const {
    const std::string_view name = object_name(game_, id);
    return name.empty() ? hex(id) : fmt::format("{} {}", hex(id), name);
  }

  void read_values(Command command) {
    switch (command.tag) {
      case Tag::wind:
        return set("wind", Object{{"direction", glm::i8vec3(command.byte(4), command.byte(5), command.byte(6))},
                                  {"strength", command.byte(7)}});
      case Tag::special_files:
        header_.keep_object = bits(command.word, 0, 16);
        return set("special_files",
                   Object{{"hints", word_for(command.count, {{0, "none"}, {1, "overworld"}, {2, "dungeon"}})},
                          {"keep", object_called(header_.keep_object)}});
      case Tag::behavior:
        return set("behavior", behavior_of(command, game_));
      case Tag::time:
        return set("time", time_of(command));
      case Tag::skybox:
        header_.follows_time_of_day = command.byte(6) == 0;
        header_.texture_file = game_ == Game::majora ? command.count : 0;
        return set("skybox", Object{{"id", game_ == Game::majora ? bits(command.byte(4), 0, 2) : command.byte(4)},
                                    {"variant", command.byte(5)},
                                    {"lighting", header_.follows_time_of_day ? "time of day" : "fixed"},
                                    {"texture_file", unless(0, header_.texture_file)}});
      case Tag::sky_switches:
        return set("sky", Object{{"hidden", command.byte(4) != 0}, {"sun_and_moon_hidden", command.byte(5) != 0}});
      case Tag::sound:
        return set("sound", Object{{"configuration", command.count},
                                   {"night_ambience", unless(0x13, command.byte(6))},
                                   {"music", unless(0x7F, command.byte(7))}});
      case Tag::echo:
        return set("echo", command.byte(7));
      case Tag::world:
        return set("world", world_of(command, game_));
      default:
        return;
    }
  }

  void read_pointer(Command command) {
    constexpr std::array<std::pair<Tag, Address Header::*>, 4> pointers{{{Tag::mesh, &Header::mesh},
                                                                         {Tag::collision, &Header::collision},
                                                                         {Tag::paths, &Header::paths},
                                                                         {Tag::exits, &Header::exits}}};
    for (const auto& [tag, member] : pointers) {
      if (command.tag == tag) {
        header_.*member = command.word;
      }
    }
  }

  void read_placements(Command command) {
    if (command.tag == Tag::spawns) {
      header_.spawns = list_of(command, 16, [&](Reader& record) { return Spawn{read_actor(record, game_)}; });
      if (const std::optional<Command> list = find_command(commands_, Tag::entrances)) {
        attempt(*list, [&] { read_entrances(*list); });
      }
      show_actors("spawns", header_.spawns, &Spawn::actor);
    } else if (command.tag == Tag::actors) {
      header_.actors = list_of(command, 16, [&](Reader& record) { return read_actor(record, game_); });
      show_actors("actors", header_.actors, std::identity());
    } else if (command.tag == Tag::transitions) {
      header_.transitions = list_of(command, 16, [&](Reader& record) { return read_transition(record, game_); });
      show_actors("transitions", header_.transitions, &Transition::actor);
    }
  }

  void read_entrances(Command list) {
    list.count = static_cast<std::uint8_t>(header_.spawns.size());
    set("entrances", array_of(list_of(list, 2, [&](Reader& record) {
          const std::size_t spawn = record.u8();
          const unsigned room = record.u8();
          if (spawn < header_.spawns.size() && !header_.spawns[spawn].room) {
            header_.spawns[spawn].room = room;
            header_.spawns[spawn].actor.facts.emplace_back("room", room);
          }
          return Object{{"spawn", spawn}, {"room", room}};
        })));
  }

  void read_list(Command command) {
    const bool majora = game_ == Game::majora;
    switch (command.tag) {
      case Tag::rooms:
        set("rooms", command.count);
        file_.records(command.word, command.count, 8, "its list");
        return;
      case Tag::alternates:
        file_.records(command.word, command.word == 0 ? 0 : 1, 4, "its list");
        return;
      case Tag::objects:
        return set("objects", array_of(list_of(command, 2, [&](Reader& id) { return object_called(id.u16()); })));
      case Tag::lights:
        return set("lights", array_of(list_of(command, 14, read_room_light)));
      case Tag::light_settings:
        header_.light_settings.clear();
        return set("light_settings", array_of(list_of(command, 22, [&](Reader& record) {
                     return header_.light_settings.emplace_back(read_light_setting(record)).facts;
                   })));
      case Tag::cutscene_cameras:
        return set("cutscene_cameras", majora ? array_of(list_of(command, 8, cutscene_camera_in)) : Array{});
      case Tag::cutscenes:
        return majora ? set("cutscenes", array_of(list_of(command, 8, cutscene_in)))
                      : set("cutscene", hex(command.word, 8));
      case Tag::actor_cutscenes:
        return set("actor_cutscenes", array_of(list_of(command, 16, actor_cutscene_in)));
      case Tag::minimap:
        return read_minimap(command);
      case Tag::minimap_chests:
        return set("minimap_chests", array_of(list_of(command, 10, chest_in)));
      default:
        return;
    }
  }

  void read_minimap(Command command) {
    std::optional<Command> rooms = find_command(commands_, Tag::rooms);
    if (rooms && command.word != 0) {
      Reader minimap = file_.at(command.word, "the minimap");
      rooms->word = minimap.u32("minimap rooms");
      set("minimap_scale", minimap.i16("minimap scale"));
      set("minimap_rooms", array_of(list_of(*rooms, 10, minimap_room_in)));
    }
  }

  const File& file_;
  const Commands& commands_;
  Game game_;
  Diagnostics& diagnostics_;
  Outline outline_;
  Header header_;
};

}  // namespace

Header read_header(const File& file, const Commands& commands, Game game, Diagnostics& diagnostics, Outline outline) {
  HeaderReader reader(file, commands, game, diagnostics, outline);
  for (const Command& command : commands) {
    reader.read(command);
  }
  return std::move(reader).finish();
}

std::size_t count_rooms(const Commands& commands) { return room_list_in(commands).count; }

std::vector<RomRange> read_room_list(const File& scene, const Commands& commands) {
  const Command list = room_list_in(commands);
  std::vector<RomRange> rooms;
  for (Reader records = scene.records(list.word, list.count, 8, "the list of rooms"); !records.at_end();) {
    rooms.push_back({records.u32(), records.u32()});
  }
  return rooms;
}

void show(Outline outline, std::string_view name, const Value& value) {
  if (!outline) {
    return;
  }
  const Array* items = value.as<Array>();
  if (const Object* entries = value.as<Object>()) {
    const Outline record = outline.child(name);
    for (const auto& [key, item] : *entries) {
      record.set(key, item);
    }
  } else if (items != nullptr && !items->empty() && items->front().as<Object>() != nullptr) {
    const Outline list = outline.child(name);
    for (const auto& [i, item] : std::views::enumerate(*items)) {
      show(list, std::to_string(i), item);
    }
  } else {
    outline.set(name, value);
  }
}

}  // namespace ripkit::zelda
