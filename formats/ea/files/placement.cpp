#include "ea/files/placement.hpp"

namespace ripkit::ea {

glm::vec3 read_fixed_point(Reader& reader, std::string_view field) {
  return glm::vec3(reader.vector<3, std::int32_t>(field)) / 65536.F;
}

Placement read_motion(Reader& reader) {
  const std::uint16_t count = reader.u16("key count");
  if (count == 0) {
    reader.reject(Code::malformed, "a moving object has no keys");
  }
  Placement motion{.delay = reader.u16("delay")};
  for (Reader keys = reader.records(count, 20, "keys"); !keys.at_end();) {
    const glm::vec3 position = read_fixed_point(keys);
    const glm::vec4 turn = glm::vec4(keys.vector<4, std::int16_t>()) / 16384.F;
    motion.keys.push_back({position, glm::quat(turn.w, turn.x, turn.y, turn.z)});
  }
  return motion;
}

}  // namespace ripkit::ea
