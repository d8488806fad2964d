// The records that header commands point to.
#pragma once

#include <glm/ext/vector_int3_sized.hpp>
#include <glm/ext/vector_uint3_sized.hpp>

#include "zelda/files/file.hpp"

namespace ripkit::zelda {

struct Actor {
  std::uint32_t id = 0;
  glm::ivec3 position{0};
  /// As stored. Majora's Mask packs other values into them.
  glm::ivec3 angles{0};
  /// In degrees; 0 where the stored angle is a parameter instead.
  glm::vec3 rotation{0};
  std::uint32_t parameters = 0;
};

/// A door or an invisible plane between two rooms. Each pair is for the front, then the back; -1 is none.
struct Transition {
  std::array<int, 2> rooms;
  std::array<int, 2> cameras;
  Actor actor;
};

struct Entrance {
  std::uint8_t spawn;
  std::uint8_t room;
};

struct LightSetting {
  struct Light {
    glm::i8vec3 direction;
    glm::u8vec3 color;
  };

  glm::u8vec3 ambient;
  std::array<Light, 2> lights;
  glm::u8vec3 fog_color;
  /// The blend rate is in the top 6 bits.
  std::uint16_t fog_near;
  std::int16_t draw_distance;
};

struct RoomLight {
  enum class Type : std::uint8_t { point, directional, glowing_point };

  Type type;
  /// The direction of a directional light, and otherwise the position.
  glm::ivec3 vector;
  glm::u8vec3 color;
  std::uint8_t glow = 0;
  std::int16_t radius = 0;
};

// Only Majora's Mask has the next five.

struct CutsceneCamera {
  std::uint16_t setting;
  std::int16_t points;
  Address address;
};

struct Cutscene {
  Address script;
  std::int16_t next_entrance;
  std::uint8_t spawn;
  std::uint8_t flags;
};

struct ActorCutscene {
  std::int16_t priority;
  std::int16_t length;
  std::int16_t camera;
  std::int16_t script;
  std::int16_t next;
};

struct MinimapChest {
  std::int16_t room;
  std::int16_t flag;
  glm::ivec3 position;
};

struct MinimapRoom {
  std::uint16_t map;
  glm::ivec3 offset;
  std::uint16_t flags;
};

Actor read_actor(Reader& record, Game game);
Transition read_transition(Reader& record, Game game);
LightSetting read_light_setting(Reader& record);
RoomLight read_room_light(Reader& record);

/// From the games' angles, in which 65536 is a whole turn.
inline glm::vec3 to_degrees(glm::ivec3 angles) { return glm::vec3(angles) * (360.F / 65536); }

}  // namespace ripkit::zelda
