#pragma once

#include "ripkit/scene.hpp"
#include "xbg/material.hpp"

// What the two containers have in common. Everything here is in glTF's axes, but faces -Z.
namespace ripkit::xbg {

struct Bone {
  std::string name;
  std::optional<Index> parent;
  Trs transform;
  /// Only bones that vertices are bound to need have one.
  std::optional<glm::mat4> inverse_bind;
};

/// One draw. Its joints are positions in Model::bones, and its material one in Model::materials.
struct Piece {
  /// The name of the part that it belongs to.
  std::string part;
  /// The bone in whose frame its vertices are, unless it is skinned.
  std::optional<Index> bone;
  Primitive primitive;
  Object extras;
};

/// What gives way if the bind matrices put the mesh and the skeleton in different frames.
enum class Shift { mesh, skeleton };

/// One level of detail.
struct Model {
  std::vector<Bone> bones;
  std::vector<MaterialEntry> materials;
  std::vector<Piece> pieces;
  /// Those of every level, so that all levels offer the same variants.
  std::vector<std::string> part_names;
  Shift shift = Shift::mesh;
};

}  // namespace ripkit::xbg
