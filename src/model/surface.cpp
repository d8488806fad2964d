#include "model/surface.hpp"

#include <algorithm>
#include <cmath>

#include "model/point_tree.hpp"

namespace ripkit {
namespace {

// A triangle is one point, of three corners with a position, a UV and a normal each.
constexpr std::size_t uv_axis = 3;
constexpr std::size_t normal_axis = 5;
constexpr std::size_t corner_axes = 8;
using TriangleTree = PointTree<3 * corner_axes>;
using TrianglePoint = TriangleTree::Point;

// What rounding may do on each axis. A millimetre stays above it as far out as any real track reaches.
constexpr float largest_position_slack = 1e-4F;
constexpr float slack_for_model_size = 1e-5F;
constexpr float slack_for_distance = 2.5e-7F;
constexpr float uv_slack = 1e-5F;
constexpr float slack_for_uv_size = 1e-6F;
/// Blender keeps a normal as two coarse angles to its faces.
constexpr float normal_slack = 0.02F;

float largest_of(glm::vec3 vector) { return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}); }

glm::vec3 position_of(const TrianglePoint& triangle, std::size_t corner) {
  const std::size_t at = corner * corner_axes;
  return {triangle[at], triangle[at + 1], triangle[at + 2]};
}

TrianglePoint reversed(TrianglePoint triangle) {
  std::swap_ranges(triangle.begin(), triangle.begin() + corner_axes, triangle.begin() + corner_axes);
  return triangle;
}

bool has_normals(std::span<const Draw> draws) {
  return std::ranges::none_of(draws, [](const Draw& draw) {
    return draw.primitive->topology == Topology::triangles && draw.primitive->normals.empty();
  });
}

struct Surface {
  std::span<const Draw> draws;
  std::span<const Material> materials;

  Texture base_texture_of(const Primitive& primitive) const {
    return primitive.material && !materials.empty() ? materials[*primitive.material].base_texture.value_or(Texture())
                                                    : Texture();
  }

  std::vector<TrianglePoint> triangles(bool with_normals) const {
    std::vector<TrianglePoint> all;
    all.reserve(count_triangles(draws));
    for (const Draw& draw : draws) {
      if (draw.primitive->topology != Topology::triangles) {
        continue;
      }
      const Primitive shape = placed(draw);
      const Texture texture = base_texture_of(shape);
      for (std::size_t i = 0; i < shape.indices.size(); ++i) {
        const std::uint32_t vertex = shape.indices[i];
        const glm::vec3 position = shape.positions[vertex];
        const glm::vec2 uv =
            shape.uv_sets.empty() ? glm::vec2(0) : shape.uv_sets[texture.uv_set][vertex] * texture.uv_scale;
        const glm::vec3 normal = with_normals ? shape.normals[vertex] : glm::vec3(0);
        const std::array corner{position.x, position.y, position.z, uv.x, uv.y, normal.x, normal.y, normal.z};
        std::ranges::copy(corner, &(i % 3 == 0 ? all.emplace_back() : all.back())[i % 3 * corner_axes]);
      }
    }
    return all;
  }
};

class SurfaceComparer {
 public:
  SurfaceComparer(const Surface& first, const Surface& second, CornerOrder order)
      : with_normals_(has_normals(first.draws) && has_normals(second.draws)),
        order_(order),
        position_slack_(
            std::min(largest_position_slack, slack_for_model_size * std::max(reach_of(first), reach_of(second)))),
        first_(first.triangles(with_normals_), slack_for({})),
        second_(second.triangles(with_normals_), slack_for({})),
        corners_without_area_(corners_without_area(), {1, 1, 1}) {}

  bool are_same() const { return is_covered(first_, second_) && is_covered(second_, first_); }

 private:
  static float reach_of(const Surface& surface) {
    const Box box = box_of(surface.draws);
    return box.empty() ? 0 : std::max(largest_of(box.min), largest_of(box.max));
  }

  float slack_at(glm::vec3 position) const { return position_slack_ + slack_for_distance * largest_of(position); }

  TrianglePoint slack_for(const TrianglePoint& triangle) const {
    TrianglePoint slack{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::size_t at = corner * corner_axes;
      std::fill_n(&slack[at], 3, slack_at(position_of(triangle, corner)));
      for (const std::size_t axis : {at + uv_axis, at + uv_axis + 1}) {
        slack[axis] = uv_slack + slack_for_uv_size * std::abs(triangle[axis]);
      }
      std::fill_n(&slack[at + normal_axis], 3, normal_slack);
    }
    return slack;
  }

  bool has_area(const TrianglePoint& triangle) const {
    const glm::dvec3 a = position_of(triangle, 0);
    const glm::dvec3 b = position_of(triangle, 1);
    const glm::dvec3 c = position_of(triangle, 2);
    const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    return glm::length(glm::cross(b - a, c - a)) > longest * slack_at(position_of(triangle, 0));
  }

  std::vector<PointTree<3>::Point> corners_without_area() const {
    std::vector<PointTree<3>::Point> corners;
    for (const TriangleTree* tree : {&first_, &second_}) {
      for (const TrianglePoint& triangle : tree->points()) {
        if (has_area(triangle)) {
          continue;
        }
        for (std::size_t at = 0; at < triangle.size(); at += corner_axes) {
          corners.push_back({triangle[at], triangle[at + 1], triangle[at + 2]});
        }
      }
    }
    return corners;
  }

  /// Starting from any of its corners.
  bool holds(const TriangleTree& tree, TrianglePoint triangle) const {
    TrianglePoint slack = slack_for(triangle);
    for (std::size_t at = 0; at < triangle.size(); at += corner_axes) {
      // Blender loses the normal of a vertex that touches a triangle without area.
      if (corners_without_area_.has_near({triangle[at], triangle[at + 1], triangle[at + 2]},
                                         {slack[at], slack[at], slack[at]})) {
        std::fill_n(&slack[at + normal_axis], 3, std::numeric_limits<float>::infinity());
      }
    }
    for (int turn = 0; turn < 3; ++turn) {
      if (tree.has_near(triangle, slack)) {
        return true;
      }
      std::ranges::rotate(triangle, triangle.begin() + corner_axes);
      std::ranges::rotate(slack, slack.begin() + corner_axes);
    }
    return false;
  }

  bool is_covered(const TriangleTree& own, const TriangleTree& other) const {
    return std::ranges::all_of(own.points(), [&](const TrianglePoint& triangle) {
      if (!has_area(triangle) || holds(other, triangle)) {
        return true;
      }
      // Blender takes two triangles on the same vertices for doubles, whichever way they run.
      const TrianglePoint back = reversed(triangle);
      return (order_ == CornerOrder::either || holds(own, back)) && holds(other, back);
    });
  }

  bool with_normals_;
  CornerOrder order_;
  float position_slack_;
  TriangleTree first_, second_;
  PointTree<3> corners_without_area_;
};

}  // namespace

Primitive placed(const Draw& draw) {
  Primitive copy = *draw.primitive;
  transform(copy, draw.world);
  return copy;
}

bool same_surface(const Scene& first, const Scene& second, CornerOrder order) {
  const std::vector<Draw> first_draws = draws_of(first);
  const std::vector<Draw> second_draws = draws_of(second);
  return SurfaceComparer({first_draws, first.materials}, {second_draws, second.materials}, order).are_same();
}

bool same_surface(std::span<const Draw> first, std::span<const Draw> second) {
  return SurfaceComparer({first}, {second}, CornerOrder::same).are_same();
}

}  // namespace ripkit
