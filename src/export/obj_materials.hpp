#pragma once

#include "export/writers.hpp"

namespace ripkit {

struct MaterialLibrary {
  std::string text;
  /// One for each of the scene's materials, and a last one for primitives without.
  std::vector<std::string> names;
};

MaterialLibrary material_library(const Model& model);

}  // namespace ripkit
