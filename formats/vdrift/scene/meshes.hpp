#pragma once

#include <map>
#include <unordered_map>

#include "vdrift/scene/joe_mesh.hpp"
#include "vdrift/scene/linked_files.hpp"

namespace ripkit::vdrift {

/// The mesh files of a scene that are missing or damaged.
struct LostMeshes {
  std::size_t count = 0;
  /// How many files were asked for.
  std::size_t wanted = 0;
  /// A warning for each.
  Diagnostics reasons;

  const Message& first() const { return reasons.messages().front(); }
};

/// The meshes of one scene. Each file is welded once, and shared by the nodes that show it with one material.
class SceneMeshes {
 public:
  explicit SceneMeshes(Scene& scene) : scene_(scene) {}

  /// Builds these in parallel. Name a file once for each use. Repairs go to `diagnostics`; the caller reports losses.
  [[nodiscard]] LostMeshes load(const std::vector<std::string>& names, const LinkedFiles& files, Winding winding,
                                Diagnostics& diagnostics);
  /// Takes the place of a file.
  void provide(const std::string& name, Primitive geometry);

  bool has(const std::string& name) const;
  /// `name` must be one that has() is true of.
  Index add(const std::string& name, Index material);

 private:
  struct Geometry {
    std::optional<Primitive> primitive;
    std::size_t uses_left = 0;
    std::map<Index, Index> mesh_by_material;
  };

  Scene& scene_;
  std::unordered_map<std::string, Geometry> by_name_;
};

}  // namespace ripkit::vdrift
