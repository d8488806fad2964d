#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include "ea/files/placement.hpp"
#include "ripkit/format.hpp"

// A track of Need for Speed III. Indices are as stored, and are checked where they are used.
namespace ripkit::ea {

struct FrdVertex {
  glm::vec3 position;
  /// Baked light.
  Rgba color;
};

struct FrdPolygon {
  /// A triangle repeats one.
  glm::u16vec4 vertices;
  std::uint16_t texture;
  bool two_sided;
  bool animated;
};

struct FrdLight {
  glm::vec3 position;
  std::uint32_t type;
};

struct FrdBlock {
  static constexpr std::size_t lod_count = 3;

  std::vector<FrdVertex> vertices;
  std::vector<FrdLight> lights;
  /// By level of detail, the best first.
  std::array<std::vector<FrdPolygon>, lod_count> terrain;
  std::vector<FrdPolygon> lanes;
  /// The objects of all four layers, which use the block's vertices.
  std::vector<FrdPolygon> scenery;
};

struct FrdObject {
  Placement placement;
  std::vector<FrdVertex> vertices;
  std::vector<FrdPolygon> polygons;
};

struct FrdTexture {
  std::array<glm::vec2, 4> uvs;
  bool additive;
  /// Its picture is in the game's sfx.fsh, and not in the track's archive.
  bool is_lane;
  std::uint16_t picture;
};

struct Frd {
  std::vector<FrdBlock> blocks;
  std::vector<FrdObject> objects;
  std::vector<FrdTexture> textures;
};

Match probe_frd(const Probe& file);
Frd read_frd(const ReadContext& context);

}  // namespace ripkit::ea
