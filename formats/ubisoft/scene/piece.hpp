#pragma once

#include "ripkit/document.hpp"
#include "ubisoft/files/vertex_layout.hpp"

namespace ripkit::ubisoft {

/// How many items a self-check has looked at, and how many of them failed.
struct Tally {
  std::size_t all = 0;
  std::size_t wrong = 0;

  void add(bool right) {
    ++all;
    wrong += right ? 0 : 1;
  }
};

/// One draw of a part of a model. decode_pieces() fills in the primitive and the tallies.
struct Piece {
  DrawCall call;
  std::string_view part;
  /// The bone in whose frame its vertices are, unless it is skinned.
  std::optional<Index> bone;
  Object extras;
  /// In glTF's axes, but still facing -Z. Its joints and material are positions in the file's lists.
  Primitive primitive;
  Tally unit_normals;
  Tally facing_triangles;
  Tally whole_weights;

  bool is_skinned() const { return !primitive.influence_sets.empty(); }
};

/// Gives the pieces of one level of detail, in all damage states. The file that it was made for must outlive it.
using DecodeLod = std::function<std::vector<Piece>(Index lod, const BuildContext&)>;

/// Gives each piece its triangles, with just the vertices that they use. They are decoded in parallel.
void decode_pieces(std::span<Piece> pieces, const Scales& scales);

/// The positions from the lowest index of a call to its highest.
std::vector<glm::vec3> read_positions(const DrawCall& call, const Scales& scales);

}  // namespace ripkit::ubisoft
