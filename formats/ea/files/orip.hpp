#pragma once

#include "base/reader.hpp"
#include "ripkit/source.hpp"

// A model of the first Need for Speed: a car, or a prop beside the road.
namespace ripkit::ea {

struct OripPolygon {
  /// 3 or 4.
  unsigned corner_count;
  bool two_sided;
  bool reversed;
  /// The name of a picture in the archive that follows the model. Empty for a wheel.
  std::string picture;
  /// In the units of the file, which differ between cars and props.
  std::array<glm::vec3, 4> positions;
  /// In pixels of the picture. Without them, the polygon shows all of it.
  std::optional<std::array<glm::vec2, 4>> texels;
};

/// Its triangles and quads.
std::vector<OripPolygon> read_orip(const Source& source, Outline outline = {});

}  // namespace ripkit::ea
