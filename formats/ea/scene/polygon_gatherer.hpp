#pragma once

#include <map>

#include "ripkit/scene.hpp"

namespace ripkit::ea {

// From the left-handed axes of the first three Need for Speed games to glTF's. Subtracting avoids -0.

inline glm::vec3 z_mirrored(glm::vec3 point) { return {point.x, point.y, 0 - point.z}; }
inline glm::quat z_mirrored(glm::quat turn) { return {turn.w, 0 - turn.x, 0 - turn.y, turn.z}; }

/// The UVs of a quad that shows a whole picture, clockwise from its top left.
inline constexpr std::array<glm::vec2, 4> whole_picture{glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1),
                                                        glm::vec2(0, 1)};

/// In a game's axes. A triangle repeats a position.
struct GameQuad {
  std::array<glm::vec3, 4> positions;
  std::array<glm::vec2, 4> uvs = whole_picture;
  /// Baked light, whose alpha is ignored. Either all quads of a mesh have it, or none.
  std::optional<std::array<Rgba, 4>> colors;
  /// Its triangles are 0 2 1 and 0 3 2, and not 0 1 2 and 0 2 3.
  bool reversed = false;
};

/// Makes the meshes of a scene, one after another, from loose polygons: a primitive for each material, in glTF's axes.
class PolygonGatherer {
 public:
  explicit PolygonGatherer(Scene& scene) : scene_(scene) {}

  void add(const GameQuad& quad, Index material);
  /// Adds a mesh of all polygons since the last one to the scene. Nothing if there were none.
  std::optional<Index> finish_mesh(std::string name);

 private:
  std::uint32_t vertex_for(const GameQuad& quad, std::size_t corner, Primitive& primitive);

  static constexpr unsigned hash_bits = 12;

  Scene& scene_;
  std::map<Index, Primitive> primitives_;
  std::uint64_t polygon_count_ = 0;
  /// The last vertex with each hash. Neighbouring polygons come together, so this welds nearly all, in constant time.
  std::vector<std::uint32_t> recent_ = std::vector<std::uint32_t>(std::size_t{1} << hash_bits);
};

}  // namespace ripkit::ea
