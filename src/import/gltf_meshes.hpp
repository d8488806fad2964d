#pragma once

#include "import/accessor_reader.hpp"

namespace ripkit {

/// Its triangles, without points and lines. The one set of UVs says where the base colour's texture is sampled.
Mesh import_mesh(const tinygltf::Mesh& mesh, const tinygltf::Model& model, AccessorReader& accessors);

}  // namespace ripkit
