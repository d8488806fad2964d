#include "ripkit/render.hpp"

#include "model/pixels.hpp"
#include "render/renderer.hpp"

namespace ripkit {

Pixels render(const Scene& scene, const View& view, Diagnostics& diagnostics) {
  check_image_size(view.width, view.height);
  return Renderer(scene, std::max(view.width, view.height), diagnostics).draw(view);
}

}  // namespace ripkit
