#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// The words of an object that the game still uses.
struct ListedObject {
  std::string mesh, texture;
  bool mipmaps, unlit, sky, collidable, shadow;
  float blend_mode, wrap_mode, surface;
};

/// list.txt: a fixed number of words for each object of a track.
struct ObjectList {
  static constexpr std::int64_t usual_word_count = 17;

  std::int64_t word_count = 0;
  std::vector<ListedObject> objects;
};

ObjectList read_object_list(const Source& source);
/// Whether `text` starts as a list.txt of any age does.
Match match_object_list(std::string_view text);

}  // namespace ripkit::vdrift
