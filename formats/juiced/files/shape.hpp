// Geometry as the files hold it.
#pragma once

#include <algorithm>
#include <limits>

#include "juiced/files/vertices.hpp"

namespace ripkit::juiced {

enum class Faces { list, strip, line_strip };

struct Shape {
  VertexBlock vertices;
  /// Of u16. A line strip has none.
  Reader indices{Bytes{}};
  Faces faces = Faces::list;
  /// The vertices are a pool, of which this shape uses only some.
  bool pooled = false;
};

/// The squared distances, in square centimetres, at which the game draws something.
struct DrawRange {
  float from = 0;
  float to = std::numeric_limits<float>::infinity();

  bool holds(float distance) const { return from <= distance && distance < to; }
  float nearest() const { return std::max(from, 0.F); }
  bool empty() const { return !holds(nearest()); }
};

/// A mesh of a D8G, or a part of a D8M. It points into the bytes of its file.
struct MeshPart {
  Shape shape;
  DrawRange range;
  /// Never drawn in the player's view.
  bool hidden = false;
  /// A model names its materials, and a track numbers them.
  std::string material;
  std::uint32_t material_id = 0;
};

/// A count, and that many indices.
Reader read_indices(Reader& file);
/// Throws if an index is past the last vertex.
void check_indices(const Shape& shape);
void check_indices(const std::vector<MeshPart>& parts, std::string_view noun);
/// Counter-clockwise in glTF's axes, without those that repeat an index.
std::vector<std::uint32_t> triangles_of(const Shape& shape);

void describe(const MeshPart& part, Outline outline);

}  // namespace ripkit::juiced
