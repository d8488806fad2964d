#include "zelda/scene/extras.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "zelda/files/names.hpp"

namespace ripkit::zelda {
namespace {

/// The keys of extras join their words with underscores, and those of `dump` with blanks.
std::string dump_key(std::string_view key) {
  std::string words(key);
  std::ranges::replace(words, '_', ' ');
  return words;
}

/// Extras have "0x00FF", and `dump` has "0xff". A name may follow the number.
Value dump_value(const Value& value) {
  if (const Array* items = value.as<Array>()) {
    return array_of(*items | std::views::transform(dump_value));
  }
  const std::string* text = value.as<std::string>();
  if (text == nullptr || !text->starts_with("0x")) {
    return value;
  }
  const std::size_t end = std::min(text->find(' '), text->size());
  const std::optional<std::int64_t> number = parse_integer(text->substr(2, end - 2), 16);
  return number ? Value(fmt::format("{:#x}{}", *number, text->substr(end))) : value;
}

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

Object skybox_of(const Skybox& skybox) {
  return {{"id", skybox.id},
          {"variant", skybox.variant},
          {"lighting", skybox.follows_time_of_day ? "time of day" : "fixed"},
          {"texture_file", unless(0, skybox.texture_file)}};
}

std::string object_called(std::uint32_t id, Game game) {
  const std::string_view name = object_name(game, id);
  return name.empty() ? hex(id) : fmt::format("{} {}", hex(id), name);
}

Object placement_of(const Actor& actor, Game game) {
  Object facts{{"id", hex(actor.id)},
               {"params", hex(actor.parameters)},
               {"position", actor.position},
               {"rotation", actor.angles}};
  if (const std::string_view name = actor_name(game, actor.id); !name.empty()) {
    facts.emplace(facts.begin(), "name", name);
  }
  return facts;
}

Object fields_of(const Entrance& entrance) { return {{"spawn", entrance.spawn}, {"room", entrance.room}}; }
Object fields_of(const MinimapRoom& room) {
  return {{"map", room.map}, {"offset", room.offset}, {"flags", room.flags}};
}

Object fields_of(const MinimapChest& chest) {
  return {{"room", chest.room}, {"flag", chest.flag}, {"position", chest.position}};
}

Object fields_of(const CutsceneCamera& camera) {
  return {{"setting", camera.setting}, {"points", camera.points}, {"address", hex(camera.address, 8)}};
}

Object fields_of(const Cutscene& cutscene) {
  const auto [script, next_entrance, spawn, flags] = cutscene;
  return {{"script", hex(script, 8)}, {"next_entrance", next_entrance}, {"spawn", spawn}, {"flags", flags}};
}

Object fields_of(const ActorCutscene& cutscene) {
  const auto [priority, length, camera, script, next] = cutscene;
  return {{"priority", priority}, {"length", length}, {"camera", camera}, {"script", script}, {"next", next}};
}

Object fields_of(const LightSetting& setting) {
  return {{"ambient", setting.ambient},
          {"light1_direction", setting.lights[0].direction},
          {"light1_color", setting.lights[0].color},
          {"light2_direction", setting.lights[1].direction},
          {"light2_color", setting.lights[1].color},
          {"fog_color", setting.fog_color},
          {"fog_near", bits(setting.fog_near, 0, 10)},
          {"blend_rate", bits(setting.fog_near, 10, 6)},
          {"draw_distance", setting.draw_distance}};
}

Object fields_of(const RoomLight& light) {
  if (light.type == RoomLight::Type::directional) {
    return {{"type", "directional"}, {"direction", light.vector}, {"color", light.color}};
  }
  return {{"type", light.type == RoomLight::Type::glowing_point ? "glowing point" : "point"},
          {"position", light.vector},
          {"color", light.color},
          {"glow", light.glow},
          {"radius", light.radius}};
}

Array list_of(const auto& records) {
  return array_of(records | std::views::transform([](const auto& record) { return fields_of(record); }));
}

/// The settings that one command gives.
Object settings_in(Command command, const Header& header, Game game) {
  const auto one = [](const char* name, const Value& value) { return Object{{name, value}}; };
  const auto called = [&](std::uint32_t id) { return object_called(id, game); };
  switch (command.tag) {
    case Tag::wind:
      return one("wind", Object{{"direction", glm::i8vec3(command.byte(4), command.byte(5), command.byte(6))},
                                {"strength", command.byte(7)}});
    case Tag::special_files:
      return one("special_files",
                 Object{{"hints", word_for(command.count, {{0, "none"}, {1, "overworld"}, {2, "dungeon"}})},
                        {"keep", called(keep_object_in(command))}});
    case Tag::behavior:
      return one("behavior", behavior_of(command, game));
    case Tag::time:
      return one("time", time_of(command));
    case Tag::skybox:
      return one("skybox", skybox_of(Skybox(command, game)));
    case Tag::sky_switches:
      return one("sky", Object{{"hidden", command.byte(4) != 0}, {"sun_and_moon_hidden", command.byte(5) != 0}});
    case Tag::sound:
      return one("sound", Object{{"configuration", command.count},
                                 {"night_ambience", unless(0x13, command.byte(6))},
                                 {"music", unless(0x7F, command.byte(7))}});
    case Tag::echo:
      return one("echo", command.byte(7));
    case Tag::world:
      return one("world", world_of(command, game));
    case Tag::rooms:
      return one("rooms", command.count);
    case Tag::spawns:
      return one("entrances", list_of(header.entrances));
    case Tag::objects:
      return one("objects", array_of(header.objects | std::views::transform(called)));
    case Tag::lights:
      return one("lights", list_of(header.lights));
    case Tag::light_settings:
      return one("light_settings", list_of(header.light_settings));
    case Tag::cutscene_cameras:
      return one("cutscene_cameras", list_of(header.cutscene_cameras));
    case Tag::cutscenes:
      return game == Game::majora ? one("cutscenes", list_of(header.cutscenes)) : one("cutscene", hex(command.word, 8));
    case Tag::actor_cutscenes:
      return one("actor_cutscenes", list_of(header.actor_cutscenes));
    case Tag::minimap:
      if (!header.minimap_scale) {
        return {};
      }
      return {{"minimap_scale", *header.minimap_scale}, {"minimap_rooms", list_of(header.minimap_rooms)}};
    case Tag::minimap_chests:
      return one("minimap_chests", list_of(header.minimap_chests));
    default:
      return {};
  }
}

void show_actors(Tag tag, const Header& header, Game game, Outline outline) {
  const auto show_all = [&](std::string_view name, std::size_t count, const auto& facts_at) {
    const Outline list = outline.child(name);
    for (std::size_t i = 0; list && i < count; ++i) {
      describe_extra(std::to_string(i), facts_at(i), list);
    }
  };
  if (tag == Tag::spawns) {
    show_all("spawns", header.spawns.size(), [&](std::size_t i) { return facts_of_spawn(header, i, game); });
  } else if (tag == Tag::actors) {
    show_all("actors", header.actors.size(), [&](std::size_t i) { return facts_of(header.actors[i], game); });
  } else if (tag == Tag::transitions) {
    show_all("transitions", header.transitions.size(),
             [&](std::size_t i) { return facts_of(header.transitions[i], game); });
  }
}

}  // namespace

Object settings_of(const Header& header, Game game, Outline outline) {
  Object settings;
  for (const Command& command : header.commands) {
    for (auto& [name, value] : settings_in(command, header, game)) {
      describe_extra(name, value, outline);
      if (const Array* items = value.as<Array>(); items == nullptr || !items->empty()) {
        settings.emplace_back(std::move(name), std::move(value));
      }
    }
    show_actors(command.tag, header, game, outline);
  }
  return settings;
}

Object facts_of(const Actor& actor, Game game) {
  Object facts = placement_of(actor, game);
  if (game == Game::majora) {
    facts.emplace_back("cutscene", bits(actor.angles.y, 0, 7));
    facts.emplace_back("half_days", hex(bits(actor.angles.x, 0, 3) << 7U | bits(actor.angles.z, 0, 7), 3));
  }
  return facts;
}

Object facts_of(const Transition& transition, Game game) {
  Object facts = placement_of(transition.actor, game);
  facts.emplace_back("rooms", array_of(transition.rooms));
  facts.emplace_back("cameras", array_of(transition.cameras));
  return facts;
}

Object facts_of_spawn(const Header& header, std::size_t spawn, Game game) {
  Object facts = facts_of(header.spawns[spawn], game);
  if (const std::optional<unsigned> room = header.room_of_spawn(spawn)) {
    facts.emplace_back("room", *room);
  }
  return facts;
}

std::string_view material_name(const SurfaceType& type) {
  constexpr std::array<std::string_view, 16> names{
      "dirt",  "sand",   "stone", "flesh",     "shallow-water", "deep-water", "tall-grass",  "lava",
      "grass", "bridge", "wood",  "soft-dirt", "ice",           "carpet",     "material-14", "material-15"};
  return names[type.material()];
}

Object facts_of(const SurfaceType& type) {
  const auto [behavior, feel] = type;
  Object facts{{"material", material_name(type)}, {"camera", type.camera()}};
  // Most fields of most surfaces are 0.
  for (const auto& [name, value] :
       std::initializer_list<std::pair<std::string_view, std::uint32_t>>{{"exit", type.exit()},
                                                                         {"floor_type", bits(behavior, 13, 5)},
                                                                         {"wall_type", type.wall()},
                                                                         {"floor_property", type.floor_property()},
                                                                         {"soft", bits(behavior, 30, 1)},
                                                                         {"blocks_horse", bits(behavior, 31, 1)},
                                                                         {"floor_effect", bits(feel, 4, 2)},
                                                                         {"light_setting", bits(feel, 6, 5)},
                                                                         {"echo", bits(feel, 11, 6)},
                                                                         {"hookshot", bits(feel, 17, 1)},
                                                                         {"conveyor_speed", bits(feel, 18, 3)},
                                                                         {"conveyor_direction", bits(feel, 21, 6)}}) {
    if (value != 0) {
      facts.emplace_back(name, value);
    }
  }
  return facts;
}

Object facts_of(const WaterBox& box) {
  const std::uint32_t room = bits(box.properties, 13, 6);
  return {{"corner", box.corner},
          {"size", box.size},
          {"camera", box.camera()},
          {"light_setting", bits(box.properties, 8, 5)},
          {"room", room == 0x3F ? Value("all") : Value(room)}};
}

void describe_extra(std::string_view key, const Value& value, Outline outline) {
  if (!outline) {
    return;
  }
  const Array* items = value.as<Array>();
  if (const Object* entries = value.as<Object>()) {
    const Outline record = outline.child(dump_key(key));
    for (const auto& [name, item] : *entries) {
      record.set(dump_key(name), dump_value(item));
    }
  } else if (items != nullptr && !items->empty() && items->front().as<Object>() != nullptr) {
    const Outline list = outline.child(dump_key(key));
    for (const auto& [i, item] : std::views::enumerate(*items)) {
      describe_extra(std::to_string(i), item, list);
    }
  } else {
    outline.set(dump_key(key), dump_value(value));
  }
}

void describe(const Collision& collision, Outline outline) {
  for (std::size_t i = 0; outline && i < collision.types.size(); ++i) {
    describe_extra(fmt::format("surface {}", i), facts_of(collision.types[i]), outline);
  }
  for (std::size_t i = 0; outline && i < collision.water_boxes.size(); ++i) {
    describe_extra(fmt::format("water box {}", i), facts_of(collision.water_boxes[i]), outline);
  }
}

}  // namespace ripkit::zelda
