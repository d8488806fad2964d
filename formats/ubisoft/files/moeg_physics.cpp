#include "ubisoft/files/moeg_physics.hpp"

namespace ripkit::ubisoft::moeg {
namespace {

template <typename SkipRest>
void skip_named_list(Stream& file, std::string_view what, const SkipRest& skip_rest) {
  for (std::uint32_t left = file.count(8, what); left > 0; --left) {
    file.name({});
    skip_rest();
  }
}

void skip_cloth(Stream& file) {
  file.skip_words(15, "cloth settings");
  file.u8();
  // Spheres, cylinders, capsules and planes.
  for (const unsigned floats : {1, 7, 7, 6}) {
    skip_named_list(file, "collider count", [&] { file.aligned(16).skip(64 + 4 * floats, "collider"); });
  }
  // Spheres, boxes and cylinders.
  for (const unsigned floats : {4, 6, 8}) {
    skip_named_list(file, "limit count", [&] {
      file.u16();
      file.skip_words(floats, "limit");
    });
  }
  skip_named_list(file, "particle count", [&] { file.skip_words(4, "particle"); });
  skip_named_list(file, "parent bone count", [] {});
  // Triangles, neighbours and springs.
  for (const unsigned size : {6, 2, 6}) {
    file.reader().records(file.u32("link count"), size, "cloth links");
  }
  file.u16();
  file.u8();
}

void skip_procedural_bone(Stream& file) {
  constexpr std::array words_by_type{0, 4, 2, 3, 0, 9, 5};
  file.u16("procedural bone");
  const std::uint8_t type = file.u8("procedural type");
  if (type >= words_by_type.size() || words_by_type[type] == 0) {
    file.reader().reject(Code::unsupported, "procedural bone type {} is unknown", type);
  }
  file.skip_words(words_by_type[type], "procedural settings");
}

}  // namespace

void skip_physics(Stream& file, Game game) {
  if (game != Game::watch_dogs || file.u32("has collision data") != 0) {
    file.block("collision data");
  }
  for (std::uint32_t left = file.count(112, "cloth count"); left > 0; --left) {
    skip_cloth(file);
  }
  for (std::uint32_t left = file.count(12, "procedural bone count"); left > 0; --left) {
    skip_procedural_bone(file);
  }
}

}  // namespace ripkit::ubisoft::moeg
