#include "zelda/files/records.hpp"

#include "zelda/files/names.hpp"

namespace ripkit::zelda {
namespace {

Actor make_actor(Game game, std::uint32_t stored_id, glm::ivec3 position, glm::ivec3 angles, std::uint32_t parameters) {
  const std::uint32_t id = game == Game::majora ? bits(stored_id, 0, 13) : stored_id;
  Actor actor{id, actor_name(game, id), position, to_degrees(angles), parameters};
  if (game == Game::majora) {
    // Whole degrees in the top nine bits, unless a flag in the id makes them a parameter.
    constexpr glm::uvec3 flags(14, 15, 13);
    for (int axis = 0; axis < 3; ++axis) {
      actor.rotation[axis] = bits(stored_id, flags[axis], 1) != 0 ? 0 : static_cast<float>(bits(angles[axis], 7, 9));
    }
  }
  actor.facts = {{"id", hex(id)}, {"params", hex(parameters)}, {"position", position}, {"rotation", angles}};
  if (!actor.name.empty()) {
    actor.facts.emplace(actor.facts.begin(), "name", actor.name);
  }
  return actor;
}

}  // namespace

Actor read_actor(Reader& record, Game game) {
  const std::uint16_t id = record.u16();
  const glm::ivec3 position = record.vector<3, std::int16_t>();
  const glm::ivec3 angles = record.vector<3, std::int16_t>();
  Actor actor = make_actor(game, id, position, angles, record.u16());
  if (game == Game::majora) {
    actor.facts.emplace_back("cutscene", bits(angles.y, 0, 7));
    actor.facts.emplace_back("half_days", hex(bits(angles.x, 0, 3) << 7U | bits(angles.z, 0, 7), 3));
  }
  return actor;
}

Transition read_transition(Reader& record, Game game) {
  const glm::ivec4 sides = record.vector<4, std::int8_t>();
  const std::uint32_t id = bits(record.u16(), 0, 13);
  const glm::ivec3 position = record.vector<3, std::int16_t>();
  const glm::ivec3 angles(0, record.i16(), 0);
  Transition transition{
      {sides[0], sides[2]}, {sides[1], sides[3]}, make_actor(game, id, position, angles, record.u16())};
  transition.actor.facts.emplace_back("rooms", array_of(transition.rooms));
  transition.actor.facts.emplace_back("cameras", array_of(transition.cameras));
  return transition;
}

LightSetting read_light_setting(Reader& record) {
  LightSetting setting{record.vector<3, std::uint8_t>()};
  setting.facts.emplace_back("ambient", setting.ambient);
  for (std::size_t i = 0; i < 2; ++i) {
    setting.directions[i] = record.vector<3, std::int8_t>();
    setting.colors[i] = record.vector<3, std::uint8_t>();
    setting.facts.emplace_back(fmt::format("light{}_direction", i + 1), setting.directions[i]);
    setting.facts.emplace_back(fmt::format("light{}_color", i + 1), setting.colors[i]);
  }
  setting.facts.emplace_back("fog_color", record.vector<3, std::uint8_t>());
  const std::uint16_t fog = record.u16();
  setting.facts.emplace_back("fog_near", bits(fog, 0, 10));
  setting.facts.emplace_back("blend_rate", bits(fog, 10, 6));
  setting.facts.emplace_back("draw_distance", record.i16());
  return setting;
}

Object read_room_light(Reader& record) {
  const std::uint8_t type = record.u8();
  record.skip(1);
  if (type == 1) {
    return {{"type", "directional"},
            {"direction", record.vector<3, std::int8_t>()},
            {"color", record.vector<3, std::uint8_t>()}};
  }
  return {{"type", type == 2 ? "glowing point" : "point"},
          {"position", record.vector<3, std::int16_t>()},
          {"color", record.vector<3, std::uint8_t>()},
          {"glow", record.u8()},
          {"radius", record.i16()}};
}

}  // namespace ripkit::zelda
