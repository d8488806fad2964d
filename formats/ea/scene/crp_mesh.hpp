#pragma once

#include "ea/files/crp_tree.hpp"
#include "ripkit/document.hpp"

namespace ripkit::ea {

/// Turns the articles of one level of detail into nodes with meshes, in glTF's axes.
class CrpMeshes {
 public:
  /// Gives a material of the scene, or nothing for primitives that are to be left out.
  using AddMaterial = std::function<std::optional<Index>(const CrpMaterial&)>;

  CrpMeshes(const CrpTree& tree, std::string_view name, AddMaterial add_material, const BuildContext& context,
            Scene& scene);

  /// Adds nothing if the article has no primitives at this level.
  void add(const CrpArticle& article, std::string name, bool damaged);
  std::size_t triangles_left_out() const { return triangles_left_out_; }

 private:
  std::vector<Primitive> primitives_of(const CrpArticle& article, const glm::mat4& transform, bool damaged);

  const CrpTree& tree_;
  AddMaterial add_material_;
  const BuildContext& context_;
  Scene& scene_;
  unsigned level_;
  /// Negates one axis, because the file's are left-handed.
  glm::vec3 mirror_;
  Index root_;
  std::size_t triangles_left_out_ = 0;
};

}  // namespace ripkit::ea
