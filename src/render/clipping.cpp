#include "render/clipping.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace ripkit {
namespace {

/// The sides lie well outside the picture, so that few triangles need cutting.
constexpr std::array<glm::vec4, 5> planes{{{0, 0, 1, 0}, {1, 0, 0, 2}, {-1, 0, 0, 2}, {0, 1, 0, 2}, {0, -1, 0, 2}}};

bool is_inside(const Corner& corner) {
  const glm::vec4 at = corner.position;
  return at.z >= 0 && std::abs(at.x) <= 2 * at.w && std::abs(at.y) <= 2 * at.w;
}

Corner crossing(const Corner& inside, const Corner& outside, glm::vec4 plane) {
  const float height = glm::dot(inside.position, plane);
  const float share = height / (height - glm::dot(outside.position, plane));
  return {glm::mix(inside.position, outside.position, share), glm::mix(inside.color, outside.color, share),
          glm::mix(inside.uv, outside.uv, share)};
}

}  // namespace

Clipped::Clipped(std::span<const Corner> corners) : corners_(corners) {
  if (std::ranges::all_of(corners, is_inside)) {
    return;
  }
  for (std::size_t turn = 0; turn < planes.size(); ++turn) {
    const glm::vec4 plane = planes[turn];
    auto& kept = room_[turn % 2];
    std::size_t count = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const Corner& here = corners_[i];
      const Corner& next = corners_[(i + 1) % corners_.size()];
      const bool inside = glm::dot(here.position, plane) >= 0;
      if (inside) {
        kept[count++] = here;
      }
      const bool closes_line = corners.size() == 2 && i == 1;
      if (inside != (glm::dot(next.position, plane) >= 0) && !closes_line) {
        kept[count++] = inside ? crossing(here, next, plane) : crossing(next, here, plane);
      }
    }
    corners_ = std::span(kept).first(count);
  }
}

}  // namespace ripkit
