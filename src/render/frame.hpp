#pragma once

#include "render/clipping.hpp"
#include "render/shading.hpp"

namespace ripkit {

/// Mid-tone, so that black and white models both stand out.
inline constexpr Rgba backdrop{108, 120, 138, 255};

inline Rgba over(Rgba top, Rgba bottom) {
  const auto mix = [&](int a, int b) { return static_cast<std::uint8_t>((a * top.a + b * (255 - top.a) + 127) / 255); };
  return {mix(top.r, bottom.r), mix(top.g, bottom.g), mix(top.b, bottom.b), 255};
}

/// A picture being drawn. Each pixel has four samples for smooth edges, and is shaded once a triangle.
class Frame {
 public:
  struct Pixel {
    /// 1 / w, so that 0 is infinitely far.
    glm::vec4 nearness{0};
    std::array<Rgba, 4> colors{backdrop, backdrop, backdrop, backdrop};
  };

  Frame(std::uint32_t width, std::uint32_t height);

  /// Either winding. Throws once far more has been drawn than any real scene needs.
  void draw_triangle(const std::array<Corner, 3>& corners, const Surface& surface);
  void draw_line(const std::array<Corner, 2>& ends, const Surface& surface);

  Pixels resolve() const;

 private:
  void fill(const Corner& a, const Corner& b, const Corner& c, const Surface& surface);

  std::uint32_t width_;
  std::uint32_t height_;
  std::vector<Pixel> pixels_;
  std::uint64_t visited_ = 0;
};

}  // namespace ripkit
