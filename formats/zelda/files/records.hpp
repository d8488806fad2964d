// The records that header commands point to, and how each shows in extras and in `dump`.
#pragma once

#include <glm/ext/vector_int3_sized.hpp>
#include <glm/ext/vector_uint3_sized.hpp>

#include "zelda/files/file.hpp"

namespace ripkit::zelda {

struct Actor {
  std::uint32_t id = 0;
  /// Empty if the game has none for this id.
  std::string_view name;
  glm::ivec3 position{0};
  /// In degrees; 0 where the stored value is a parameter instead.
  glm::vec3 rotation{0};
  std::uint32_t parameters = 0;
  Object facts;
};

/// A door or an invisible plane between two rooms. Each pair is for the front, then the back; -1 is none.
struct Transition {
  std::array<int, 2> rooms;
  std::array<int, 2> cameras;
  Actor actor;
};

struct LightSetting {
  glm::u8vec3 ambient;
  std::array<glm::i8vec3, 2> directions;
  std::array<glm::u8vec3, 2> colors;
  Object facts;
};

Actor read_actor(Reader& record, Game game);
Transition read_transition(Reader& record, Game game);
LightSetting read_light_setting(Reader& record);
Object read_room_light(Reader& record);

/// From the games' angles, in which 65536 is a whole turn.
inline glm::vec3 to_degrees(glm::ivec3 angles) { return glm::vec3(angles) * (360.F / 65536); }

}  // namespace ripkit::zelda
