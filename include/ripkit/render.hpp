#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/scene.hpp"

namespace ripkit {

/// The first five frame the whole model. The last two use the scene's first spawn or camera.
enum class Viewpoint { corner, front, back, side, top, spawn, camera };

struct View {
  std::uint32_t width = 320;
  std::uint32_t height = 240;
  Viewpoint viewpoint = Viewpoint::corner;

  bool operator==(const View&) const = default;
};

/// Draws a validated scene on the CPU. A texture that cannot be decoded is left out with a warning.
Pixels render(const Scene& scene, const View& view, Diagnostics& diagnostics);

/// The images side by side; an even choice of them if there are too many. One that cannot be decoded is an error.
Pixels contact_sheet(std::span<const Image> images, const View& view, Diagnostics& diagnostics);

}  // namespace ripkit
