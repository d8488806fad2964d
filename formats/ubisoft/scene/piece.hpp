#pragma once

#include "ripkit/scene.hpp"

namespace ripkit::ubisoft {

/// One decoded draw, in glTF's axes but still facing -Z. Its joints and material are positions in the file's lists.
struct Piece {
  /// The name of the part that it belongs to.
  std::string_view part;
  /// The bone in whose frame its vertices are, unless it is skinned.
  std::optional<Index> bone;
  Primitive primitive;
  Object extras;

  bool is_skinned() const { return !primitive.influence_sets.empty(); }
};

}  // namespace ripkit::ubisoft
