#pragma once

#include <map>

#include "model/scene_images.hpp"
#include "vdrift/scene/draw_style.hpp"
#include "vdrift/scene/linked_files.hpp"

namespace ripkit::vdrift {

/// The materials and images of one scene, each made once.
class SceneMaterials {
 public:
  SceneMaterials(const LinkedFiles& files, Diagnostics& diagnostics, Scene& scene)
      : files_(files), diagnostics_(diagnostics), scene_(scene) {}

  Index add(const DrawStyle& style);
  /// Whether the colour of any repainted style can be seen.
  bool shows_repaint() const { return shows_repaint_; }

 private:
  Material material_of(const DrawStyle& style);
  std::optional<Image> glow_of(const DrawStyle& style);
  /// Null, with a warning, if it is missing or damaged.
  const OpenedImage* open(const std::string& name);
  Texture texture_of(const Image& image, const DrawStyle& style);

  const LinkedFiles& files_;
  Diagnostics& diagnostics_;
  Scene& scene_;
  std::map<DrawStyle, Index> materials_;
  std::map<std::string, const OpenedImage*> opened_;
  SceneImages images_{scene_};
  bool shows_repaint_ = false;
};

}  // namespace ripkit::vdrift
