#pragma once

#include "export/gltf_accessors.hpp"
#include "export/gltf_json.hpp"

namespace ripkit {

inline constexpr const char* variants_extension = "KHR_materials_variants";

/// The scene, its nodes and their cameras.
void add_nodes(const Scene& scene, GltfJson& json);
/// Meshes, skins and animations, with their accessors, which must last until the JSON is printed.
void add_geometry(const std::shared_ptr<const Scene>& scene, Accessors& accessors, GltfJson& json, GltfBuffer& buffer);
void add_animations(const std::shared_ptr<const Scene>& scene, Accessors& accessors, GltfJson& json,
                    GltfBuffer& buffer);
/// Materials, with their textures and samplers.
void add_materials(const Scene& scene, tinygltf::Model& gltf);

tinygltf::Value gltf_value(const Object& entries);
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
