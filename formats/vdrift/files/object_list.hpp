#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// What a track says of one object, apart from its place. list.txt and objects.txt spell the same things differently.
struct ObjectBody {
  std::string mesh;
  /// Diffuse, specular, normal.
  std::vector<std::string> textures;
  bool mipmaps, unlit, sky, blended, double_sided, shadow, collidable;
  /// 1 clamps both ways, 2 only U, and 3 only V.
  float wrap_mode;
  float surface;
  /// In kilograms; 0 for what cannot be moved.
  float mass;
};

/// list.txt: a fixed number of words for each object of a track.
struct ObjectList {
  static constexpr std::int64_t usual_word_count = 17;

  std::int64_t word_count = 0;
  std::vector<ObjectBody> objects;
};

ObjectList read_object_list(const Source& source);
/// Whether `text` starts as a list.txt of any age does.
Match match_object_list(std::string_view text);

}  // namespace ripkit::vdrift
