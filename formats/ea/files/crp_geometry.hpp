#pragma once

#include "ea/files/crp_tree.hpp"
#include "ripkit/scene.hpp"

// The geometry of a CRP article, in the file's own left-handed axes.
namespace ripkit::ea {

struct CrpPrimitive {
  /// A key of CrpTree::materials.
  std::uint32_t material = 0;
  /// Whether it is stored as a strip or as quads, which no real file has shown.
  bool is_unconfirmed = false;
  /// Triangles. Any colours are sRGB.
  Primitive geometry;
};

/// `damage` is the article's item of that name, or null.
CrpPrimitive read_crp_primitive(const CrpTree& tree, const CrpArticle& article, const CrpItem& item,
                                const CrpItem* damage);

glm::mat4 read_crp_transform(const CrpTree& tree, const CrpArticle& article, unsigned level);

}  // namespace ripkit::ea
