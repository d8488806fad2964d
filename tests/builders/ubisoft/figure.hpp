#pragma once

#include "builders/shapes.hpp"
#include "builders/writer.hpp"
#include "model/geometry.hpp"

// A model in glTF's conventions, and the pieces of it that both XBG containers store alike.
namespace ripkit::build::ubisoft {

struct Bone {
  std::string name;
  std::optional<Index> parent;
  Trs transform;
};

struct Part {
  std::string name;
  /// Its joints are positions in Figure::bones. Which arrays it has decides the vertex flags.
  Primitive shape;
  std::uint16_t material = 0;
  /// HSEM only: the bone that places it.
  std::optional<Index> bone;
};

struct MaterialName {
  std::string name;
  std::string path;
};

struct Figure {
  std::vector<std::vector<Part>> lods;
  std::vector<Bone> bones{{"root"}};
  std::vector<MaterialName> materials{{"paint", R"(graphics\_materials\paint.material.bin)"}};
  /// Multiplies every inverse bind matrix from the right.
  glm::mat4 bind_shift{1};
};

/// With tangents along +u, as the games have them.
Primitive with_tangents(Primitive shape);
/// Moved by one bone alone.
Primitive bound_to(Primitive shape, std::uint16_t bone);

inline constexpr float position_scale = 4.F / 32767;
inline constexpr float uv_bias = 0.5F;
inline constexpr float uv_scale = 1.5F / 32767;

struct VertexStyle {
  enum class Position { shorts, floats, scaled_floats, box_fractions };

  Position position = Position::shorts;
  bool ten_bit_directions = false;
  /// Of the second set.
  int further_influences = 4;
  /// The heaviest influence goes in the position's w, times this, and there are no weights.
  int rigid_factor = 0;
};

/// Palettes list every bone, last first, so that a slot is never mistaken for a bone.
void put_vertices(Writer& file, const Primitive& shape, std::size_t bone_count, const VertexStyle& style);
/// Clockwise.
void put_indices(Writer& file, const Primitive& shape, std::size_t first_vertex);
/// In the file's axes.
Box stored_box(const Primitive& shape, const glm::mat4& world = glm::mat4(1));
void put_bounds(Writer& file, const Box& box);
void put_rotation(Writer& file, glm::quat rotation);
glm::mat4 world_of(const Figure& figure, Index bone);
void put_inverse_bind(Writer& file, const Figure& figure, Index bone);
bool is_skinned(const Figure& figure);
std::uint32_t hash_of(std::string_view name);

}  // namespace ripkit::build::ubisoft
