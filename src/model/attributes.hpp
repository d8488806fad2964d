#pragma once

#include "ripkit/scene.hpp"

namespace ripkit {

/// Where a primitive keeps its vertex colours as stored. Most are data for a shader, which viewers must not show.
inline constexpr std::string_view stored_colors = "_COLOR_0";

/// For a material that does show them: turns the stored colours, which are sRGB, into the primitive's own.
void show_stored_colors(Primitive& primitive);

/// How many triangles face the way their vertex normals do. Those where that cannot be told count as neither.
/// Nearly all agree if indices, winding and normals were read rightly.
struct Facing {
  std::size_t agreeing = 0;
  std::size_t opposed = 0;

  void add(const Primitive& primitive);
  double share() const {
    return opposed == 0 ? 1 : static_cast<double>(agreeing) / static_cast<double>(agreeing + opposed);
  }
};

}  // namespace ripkit
