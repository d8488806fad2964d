#pragma once

#include "builders/zelda/level_files.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {

using namespace build::zelda;

inline constexpr Rgba white{255, 255, 255, 255};
inline constexpr Rgba black{0, 0, 0, 255};
inline constexpr Rgba red{255, 0, 0, 255};
inline constexpr Rgba green{0, 255, 0, 255};
inline constexpr Rgba blue{0, 0, 255, 255};

/// A scene with one room, whose opaque list a test writes.
struct Stage {
  LevelFile scene = scene_with_rooms(1);
  LevelFile room{3};
  List list{room};
  Files others;

  Stage() { list.clear(geometry::lighting).op(0xFA000000, 0xFFFFFFFF); }
  Stage(const Stage&) = delete;

  /// Leaves the mesh header to the test.
  Files files(const std::string& name = "a") const {
    Files files = others;
    files[name + "_scene.zscene"] = scene.bytes();
    files[name + "_room_0.zmap"] = room.bytes();
    return files;
  }

  Parsed convert(const Options& options = {}, const std::string& name = "a") {
    set_lists(room, List(list).end());
    return parse(files(name), name + "_scene.zscene", options);
  }

  /// A 4 x 4 RGBA16 texture in the scene.
  Address plain_texture(std::uint16_t texel) {
    const std::uint32_t two = texel * 0x10001U;
    return scene.add(words({two, two, two, two, two, two, two, two}));
  }
};

inline Buffer room_with_triangles(int count, Address texture = 0) {
  LevelFile room(3);
  List list(room);
  if (texture != 0) {
    list.texture(texture, {});
  }
  for (int i = 0; i < count; ++i) {
    list.one_triangle();
  }
  set_lists(room, list.end());
  return room.bytes();
}

/// For a ROM, which always gets this warning.
inline constexpr std::string_view rom_warning =
    "unconfirmed: no real file has confirmed how ripkit reads ROMs; look at the result\n";

inline const std::vector<Primitive>& primitives_of(const Parsed& parsed) {
  return parsed.scene().meshes.at(parsed.node("room_0").mesh.value()).primitives;
}

inline void expect_same_model(const Scene& a, const Scene& b) {
  const auto summary_of = [](const Scene& scene) {
    Array parts;
    for (const Node& node : scene.nodes) {
      parts.append_range(Array{node.name, node.extras});
    }
    for (const Mesh& mesh : scene.meshes) {
      for (const Primitive& primitive : mesh.primitives) {
        parts.append_range(Array{array_of(primitive.indices), array_of(primitive.positions), array_of(primitive.colors),
                                 scene.materials.at(primitive.material.value()).name});
      }
    }
    return to_json(parts);
  };
  EXPECT_EQ(summary_of(a), summary_of(b));
  ASSERT_FALSE(a.images.empty());
  ASSERT_EQ(a.images.size(), b.images.size());
  for (std::size_t i = 0; i < a.images.size(); ++i) {
    EXPECT_EQ(colors_of(a.images[i]), colors_of(b.images[i]));
  }
}

/// What the first material of room 0 shows.
inline const Image& image_of(const Parsed& parsed) {
  return parsed.scene().images.at(parsed.material("room_0").base_texture.value().image);
}

}  // namespace ripkit::test
