#pragma once

#include "juiced/scene/model_files.hpp"

namespace ripkit::juiced {

/// A mesh file and the nodes that show it.
struct MeshUse {
  Source file;
  const ModelMesh* mesh;
  std::vector<Index> nodes;
  /// The car whose slot it fills, if it fills one.
  std::string fitted_to;

  /// In a slot, the game puts the car's body material in place of its primer.
  MaterialName material_of(const MeshPart& part) const;
};

std::vector<const MeshPart*> parts_in(const std::vector<MeshUse>& uses);

/// `lods` are the distances of the levels that the document offers.
Scene build_model(const BuildContext& context, const ModelFiles& files, const std::vector<Node>& nodes,
                  const std::vector<MeshUse>& uses, const std::vector<float>& lods);

}  // namespace ripkit::juiced
