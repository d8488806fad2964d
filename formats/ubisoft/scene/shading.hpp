#pragma once

#include "ubisoft/scene/material_files.hpp"
#include "ubisoft/scene/piece.hpp"

namespace ripkit::ubisoft {

/// Adds the materials that `pieces` use to `scene`, with their pictures, and renumbers the pieces' materials to match.
/// One whose file is missing or damaged is grey, with its name and path.
void add_materials(const std::vector<MaterialEntry>& entries, const MaterialFiles& files, std::vector<Piece>& pieces,
                   Scene& scene, Diagnostics& diagnostics);

}  // namespace ripkit::ubisoft
