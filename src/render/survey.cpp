#include "render/survey.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ripkit {
namespace {

/// At most this share of the geometry, at each end of each axis, can be strays.
constexpr double stray_share = 0.08;
/// The gap that sets strays apart, and how far a level is framed beyond its core. Both are in lengths of the core.
constexpr float stray_gap = 0.25F;
constexpr float level_margin = 0.3F;

/// Calls `visit(a, b, c)` in world space, counter-clockwise. A line comes as a triangle without area.
void for_each_face(std::span<const Draw> draws, const auto& visit) {
  std::vector<glm::vec3> points;
  for (const Draw& draw : draws) {
    points.clear();
    for (const glm::vec3& position : draw.primitive->positions) {
      points.emplace_back(draw.world * glm::vec4(position, 1));
    }
    const std::vector<std::uint32_t>& indices = draw.primitive->indices;
    const Topology topology = draw.primitive->topology;
    const Index last = topology == Topology::triangles ? 2 : 1;
    const bool mirrored = mirrors(draw.world);
    for (Index i = 0; i + last < indices.size(); i += topology == Topology::line_strip ? 1 : last + 1) {
      visit(points[indices[mirrored ? i + last : i]], points[indices[i + 1]], points[indices[mirrored ? i : i + last]]);
    }
  }
}

/// How the faces are spread along one axis.
class Histogram {
 public:
  Histogram(float low, float high) : low_(low), high_(high), bin_size_(std::max((high - low) / bins, 1e-20F)) {}

  void add(float low, float middle, float high, float weight) {
    weights_[bin_of(middle)] += weight;
    ++face_count_changes_[bin_of(low)];
    --face_count_changes_[bin_of(high) + 1];
  }

  float core_length() const {
    const auto [first, last] = core();
    return static_cast<float>(last + 1 - first) * bin_size_;
  }

  /// The core, and all that follows it without a gap wider than `gap`, for up to `margin` on either side.
  std::pair<float, float> extent(float gap, float margin) const {
    std::array<int, bins + 1> face_counts{};
    std::partial_sum(face_count_changes_.begin(), face_count_changes_.end(), face_counts.begin());
    const auto outermost = [&](int start, int direction) {
      const auto distance = [&](int from, int to) { return static_cast<float>(std::abs(to - from) - 1) * bin_size_; };
      int reached = start;
      for (int bin = start; bin >= 0 && bin < bins && distance(reached, bin) <= gap && distance(start, bin) <= margin;
           bin += direction) {
        reached = face_counts[bin] > 0 ? bin : reached;
      }
      return reached;
    };
    const auto [first, last] = core();
    // One bin to spare, for rounding.
    return {std::max(low_, low_ + static_cast<float>(outermost(first, -1) - 1) * bin_size_),
            std::min(high_, low_ + static_cast<float>(outermost(last, 1) + 2) * bin_size_)};
  }

 private:
  static constexpr int bins = 256;

  int bin_of(float value) const {
    return static_cast<int>(std::max(0.F, std::min((value - low_) / bin_size_, bins - 1.F)));
  }

  /// The bins that are left without the share of strays at each end.
  std::pair<int, int> core() const {
    std::array<double, bins> sums{};
    std::partial_sum(weights_.begin(), weights_.end(), sums.begin());
    const auto bin_at = [&](double share) {
      return static_cast<int>(std::ranges::lower_bound(sums, share * sums.back()) - sums.begin());
    };
    return sums.back() > 0 ? std::pair(bin_at(stray_share), bin_at(1 - stray_share)) : std::pair(0, bins - 1);
  }

  float low_;
  float high_;
  float bin_size_;
  std::array<double, bins> weights_{};
  std::array<int, bins + 1> face_count_changes_{};
};

Box narrowed(std::span<const Draw> draws, Box box, float margin) {
  std::array axes{Histogram(box.min.x, box.max.x), Histogram(box.min.y, box.max.y), Histogram(box.min.z, box.max.z)};
  for_each_face(draws, [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const glm::vec3 low = glm::min(glm::min(a, b), c);
    const glm::vec3 high = glm::max(glm::max(a, b), c);
    const glm::vec3 middle = (low + high) / 2.F;
    // A length, so that neither a few huge faces nor a crowd of tiny ones outweigh the rest.
    const float weight = contains(box, middle) ? glm::distance(low, high) : 0;
    for (int axis = 0; axis < 3 && weight > 0; ++axis) {
      axes[axis].add(low[axis], middle[axis], high[axis], weight);
    }
  });
  const float core = std::max({axes[0].core_length(), axes[1].core_length(), axes[2].core_length()});
  for (int axis = 0; axis < 3; ++axis) {
    std::tie(box.min[axis], box.max[axis]) = axes[axis].extent(stray_gap * core, margin * core);
  }
  return box;
}

bool holds_a_face(std::span<const Draw> draws, const Box& box) {
  bool found = false;
  for_each_face(draws, [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    found = found || (contains(box, a) && contains(box, b) && contains(box, c));
  });
  return found;
}

}  // namespace

Box bulk_of(std::span<const Draw> draws, bool is_level) {
  Box box = box_of(draws);
  if (box.empty()) {
    return box;
  }
  // Says by what factor the box has shrunk.
  const auto narrow = [&](float margin) {
    const Box smaller = narrowed(draws, box, margin);
    if ((smaller.min == box.min && smaller.max == box.max) || !holds_a_face(draws, smaller)) {
      return 1.F;
    }
    const Box larger = std::exchange(box, smaller);
    return glm::distance(larger.min, larger.max) / glm::distance(box.min, box.max);
  };
  // Very distant strays leave the bulk in a few bins, so a box that has shrunk much gets a closer look.
  for (int round = 0; round < 4; ++round) {
    if (narrow(std::numeric_limits<float>::infinity()) < 8) {
      break;
    }
  }
  if (is_level) {
    narrow(level_margin);
  }
  return box;
}

bool is_indoors(std::span<const Draw> draws, glm::vec3 point) {
  double floors = 0;
  double ceilings = 0;
  bool is_covered = false;
  for_each_face(draws, [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const float area_from_above = face_normal(a, b, c).y;
    (area_from_above > 0 ? floors : ceilings) += std::abs(area_from_above);
    const auto is_within = [&](glm::vec3 from, glm::vec3 to) { return face_normal(from, to, point).y <= 0; };
    is_covered = is_covered || (area_from_above < 0 && std::max({a.y, b.y, c.y}) > point.y && is_within(a, b) &&
                                is_within(b, c) && is_within(c, a));
  });
  return is_covered && ceilings > floors / 2;
}

}  // namespace ripkit
