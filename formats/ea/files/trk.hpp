#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include "ea/files/placement.hpp"
#include "ripkit/format.hpp"

// A track of Need for Speed II, and its COL. The indices of vertices and models have been checked.
namespace ripkit::ea {

struct TrkPolygon {
  /// An entry of Col::textures.
  std::uint16_t texture;
  glm::u8vec4 vertices;
};

struct TrkModel {
  std::vector<glm::vec3> vertices;
  std::vector<TrkPolygon> polygons;
};

struct TrkObject {
  std::uint8_t model;
  Placement placement;
};

/// The objects of a block or a COL, and the models that they show.
struct TrkScenery {
  std::vector<TrkModel> models;
  std::vector<TrkObject> objects;
};

struct TrkBlock {
  static constexpr std::size_t lod_count = 3;

  /// In world space.
  std::vector<glm::vec3> vertices;
  /// By level of detail, the best first.
  std::array<std::vector<TrkPolygon>, lod_count> terrain;
  TrkScenery scenery;
};

struct ColTexture {
  std::uint16_t picture = 0;
  unsigned quarter_turns = 0;
  bool two_sided = false;
};

struct Col {
  std::vector<ColTexture> textures;
  TrkScenery scenery;
  std::vector<glm::vec3> centre_line;
};

Match probe_trk(const Probe& file);
std::vector<TrkBlock> read_trk(const ReadContext& context);
Col read_col(const ReadContext& context);

}  // namespace ripkit::ea
