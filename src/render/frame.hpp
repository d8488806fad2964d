#pragma once

#include "render/triangle.hpp"

namespace ripkit {

/// Mid-tone, so that black and white models both stand out. The gallery's style sheet has it too.
inline constexpr Rgba backdrop{108, 120, 138, 255};

/// A picture being drawn. A pixel that an edge crosses gets four samples, and is still shaded once a triangle.
class Frame {
 public:
  Frame(std::uint32_t width, std::uint32_t height);

  /// Either winding. Throws once far more has been drawn than any real scene needs.
  void draw_triangle(const std::array<Corner, 3>& corners, const Surface& surface);
  void draw_line(const std::array<Corner, 2>& ends, const Surface& surface);

  Pixels resolve() &&;

 private:
  /// The bits of the float 1 / w, which compare as it does. 0 is infinitely far.
  using Nearness = std::int32_t;

  struct EdgePixel {
    std::array<Nearness, 4> nearness;
    std::array<Rgba, 4> colors;
    std::size_t position;
  };

  void fill(const Corner& a, const Corner& b, const Corner& c, const Surface& surface);
  void fill_run(const Triangle& triangle, Triangle::Point start, int count, Triangle::Columns whole,
                const Surface& surface);
  unsigned samples_behind(std::size_t position, Nearness nearness) const;
  void paint_samples(std::size_t position, unsigned samples, Nearness nearness, Rgba color, bool blends);

  Pixels picture_;
  /// For each pixel, and one run to spare. A negative one is the complement of a position in `edges_`.
  std::vector<Nearness> nearness_;
  std::vector<EdgePixel> edges_;
  std::uint64_t visited_ = 0;
};

}  // namespace ripkit
