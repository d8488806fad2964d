#pragma once

#include "export/gltf_buffer.hpp"
#include "ripkit/scene.hpp"

namespace ripkit {

/// Meshes and skins, with their accessors.
void add_geometry(const std::shared_ptr<const Scene>& scene, tinygltf::Model& gltf, GltfBuffer& buffer);
/// Materials, with their textures and samplers.
void add_materials(const Scene& scene, tinygltf::Model& gltf);

/// Null, which tinygltf leaves out, if there are none.
tinygltf::Value extras_of(const Object& extras);
/// With dotted keys for objects, and JSON text for arrays: assimp 5.2 aborts on a node that has either.
tinygltf::Value flat_extras_of(const Object& extras);
/// Sets an extension on one object of `gltf`, and declares it.
void extend(tinygltf::Model& gltf, tinygltf::ExtensionMap& extensions, const std::string& name, const Object& content);

inline int id_of(std::optional<Index> index) { return index ? static_cast<int>(*index) : -1; }

template <int Length>
std::vector<double> numbers_of(const glm::vec<Length, float>& vector) {
  std::vector<double> numbers(Length);
  for (int i = 0; i < Length; ++i) {
    numbers[i] = vector[i];
  }
  return numbers;
}

}  // namespace ripkit
