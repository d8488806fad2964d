#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace ripkit {

/// A k-d tree, which tells whether any of its points is near a given one. Unlike a grid, it has no borders for rounding
/// to cross. No coordinate may be NaN.
template <std::size_t Axes>
class PointTree {
 public:
  using Point = std::array<float, Axes>;

  /// `unit` is the usual slack on each axis, so that axes of different kinds can be compared.
  PointTree(std::vector<Point> points, const Point& unit) : points_(std::move(points)), axes_(points_.size()) {
    split(0, points_.size(), unit);
  }

  /// In an order of its own.
  std::span<const Point> points() const { return points_; }

  /// Whether a point is within `slack` of `centre` on every axis.
  bool has_near(const Point& centre, const Point& slack) const { return search(0, points_.size(), centre, slack); }

 private:
  // The middle of a range is the root of its subtree.

  void split(std::size_t begin, std::size_t end, const Point& unit) {
    if (end - begin < 2) {
      return;
    }
    const std::span range = std::span(points_).subspan(begin, end - begin);
    const std::size_t axis = widest_axis(range, unit);
    std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2,
                             [axis](const Point& a, const Point& b) { return a[axis] < b[axis]; });
    const std::size_t middle = begin + range.size() / 2;
    axes_[middle] = axis;
    split(begin, middle, unit);
    split(middle + 1, end, unit);
  }

  static std::size_t widest_axis(std::span<const Point> range, const Point& unit) {
    Point low = range.front();
    Point high = low;
    for (const Point& point : range) {
      for (std::size_t axis = 0; axis < Axes; ++axis) {
        low[axis] = std::min(low[axis], point[axis]);
        high[axis] = std::max(high[axis], point[axis]);
      }
    }
    std::size_t widest = 0;
    float most = 0;
    for (std::size_t axis = 0; axis < Axes; ++axis) {
      if (const float width = (high[axis] - low[axis]) / unit[axis]; width > most) {
        most = width;
        widest = axis;
      }
    }
    return widest;
  }

  bool search(std::size_t begin, std::size_t end, const Point& centre, const Point& slack) const {
    if (begin == end) {
      return false;
    }
    const std::size_t middle = begin + (end - begin) / 2;
    const Point& root = points_[middle];
    const auto is_apart = [&](std::size_t axis) { return std::abs(centre[axis] - root[axis]) > slack[axis]; };
    std::size_t axis = 0;
    while (axis < Axes && !is_apart(axis)) {
      ++axis;
    }
    if (axis == Axes) {
      return true;
    }
    const auto search_side = [&](bool lower) {
      return lower ? search(begin, middle, centre, slack) : search(middle + 1, end, centre, slack);
    };
    const bool is_lower = centre[axes_[middle]] < root[axes_[middle]];
    return search_side(is_lower) || (!is_apart(axes_[middle]) && search_side(!is_lower));
  }

  std::vector<Point> points_;
  /// The axis on which each point divides its subtree.
  std::vector<std::size_t> axes_;
};

}  // namespace ripkit
