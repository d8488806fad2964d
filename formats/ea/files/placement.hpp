#pragma once

#include <glm/ext/quaternion_float.hpp>

#include "base/reader.hpp"

// Where the tracks of Need for Speed put their objects. Axes are the games': left-handed, with Y up.
namespace ripkit::ea {

struct PlacementKey {
  glm::vec3 position{0};
  glm::quat rotation{1, 0, 0, 0};
};

struct Placement {
  /// One for an object that stands still, and never none.
  std::vector<PlacementKey> keys;
  /// From one key to the next, in 64ths of a second.
  unsigned delay = 0;
};

inline Placement standing_at(glm::vec3 position) { return {.keys = {PlacementKey{position}}}; }

/// Three 16.16 numbers.
glm::vec3 read_fixed_point(Reader& reader, std::string_view field = {});
/// Three s16, in which `unit` is a metre.
inline glm::vec3 read_short_point(Reader& reader, float unit) {
  return glm::vec3(reader.vector<3, std::int16_t>()) / unit;
}

/// The keys of a moving object, from their count on.
Placement read_motion(Reader& reader);

/// The item that a record names by `index`. `what` is its kind, for the error.
template <typename Item>
const Item& item_at(const std::vector<Item>& items, std::size_t index, std::string_view what) {
  if (index >= items.size()) [[unlikely]] {
    fail(Code::malformed, "there is no {} {}: the list has {}", what, index, items.size());
  }
  return items[index];
}

}  // namespace ripkit::ea
