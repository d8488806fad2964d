#pragma once

#include "base/lazy.hpp"
#include "render/camera.hpp"
#include "render/textures.hpp"

namespace ripkit {

/// Draws any number of pictures of one validated scene. They share its posed meshes, its bounds and its mipmaps.
class Renderer {
 public:
  /// `longest_side` is that of the largest picture to come. Textures are decoded for the first.
  Renderer(const Scene& scene, std::uint32_t longest_side, Diagnostics& diagnostics);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  std::size_t triangle_count() const { return count_triangles(draws_); }
  const Cameras& cameras() const { return cameras_; }

  Pixels draw(const View& view) const;
  /// Cut down to the model, so at most this size. Nothing if none of it shows from there.
  std::optional<Pixels> draw_trimmed(Angle angle, std::uint32_t width, std::uint32_t height) const;

 private:
  Pixels draw(Angle angle, std::uint32_t width, std::uint32_t height) const;

  const Scene& scene_;
  Diagnostics& diagnostics_;
  std::vector<Draw> draws_;
  Cameras cameras_;
  Lazy<Mipmaps> textures_;
};

}  // namespace ripkit
