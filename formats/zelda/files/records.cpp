#include "zelda/files/records.hpp"

namespace ripkit::zelda {
namespace {

Actor make_actor(Game game, std::uint32_t stored_id, glm::ivec3 position, glm::ivec3 angles, std::uint32_t parameters) {
  const std::uint32_t id = game == Game::majora ? bits(stored_id, 0, 13) : stored_id;
  Actor actor{id, position, angles, to_degrees(angles), parameters};
  if (game == Game::majora) {
    // Whole degrees in the top nine bits, unless a flag in the id makes them a parameter.
    constexpr glm::uvec3 flags(14, 15, 13);
    for (int axis = 0; axis < 3; ++axis) {
      actor.rotation[axis] = bits(stored_id, flags[axis], 1) != 0 ? 0 : static_cast<float>(bits(angles[axis], 7, 9));
    }
  }
  return actor;
}

}  // namespace

Actor read_actor(Reader& record, Game game) {
  const std::uint16_t id = record.u16();
  const glm::ivec3 position = record.vector<3, std::int16_t>();
  const glm::ivec3 angles = record.vector<3, std::int16_t>();
  return make_actor(game, id, position, angles, record.u16());
}

Transition read_transition(Reader& record, Game game) {
  const glm::ivec4 sides = record.vector<4, std::int8_t>();
  const std::uint32_t id = bits(record.u16(), 0, 13);
  const glm::ivec3 position = record.vector<3, std::int16_t>();
  const glm::ivec3 angles(0, record.i16(), 0);
  return {{sides[0], sides[2]}, {sides[1], sides[3]}, make_actor(game, id, position, angles, record.u16())};
}

LightSetting read_light_setting(Reader& record) {
  const auto color = [&] { return record.vector<3, std::uint8_t>(); };
  const auto light = [&] { return LightSetting::Light{record.vector<3, std::int8_t>(), color()}; };
  return {color(), {light(), light()}, color(), record.u16(), record.i16()};
}

RoomLight read_room_light(Reader& record) {
  const auto type = static_cast<RoomLight::Type>(record.u8());
  record.skip(1);
  if (type == RoomLight::Type::directional) {
    return {type, record.vector<3, std::int8_t>(), record.vector<3, std::uint8_t>()};
  }
  return {type, record.vector<3, std::int16_t>(), record.vector<3, std::uint8_t>(), record.u8(), record.i16()};
}

}  // namespace ripkit::zelda
