#pragma once

#include <map>

#include "base/companion.hpp"
#include "ea/scene/fce_paint.hpp"
#include "model/scene_images.hpp"

namespace ripkit::ea {

/// The TGA of each page that a model uses.
using FceTextures = std::map<std::uint32_t, Linked<Pixels>>;

FceTextures link_fce_textures(const FceFile& model, std::string_view stem, const Companions& companions);

/// What the triangles of one primitive have in common.
struct FceSurface {
  explicit FceSurface(const FceTriangle& triangle);

  std::uint32_t page;
  bool two_sided;
  bool translucent;

  auto operator<=>(const FceSurface&) const = default;
};

/// Adds the materials of an FCE model to a scene, each once.
class FceMaterials {
 public:
  /// `path` is the model's.
  FceMaterials(const FceFile& model, std::string_view path, const FceTextures& textures, const BuildContext& context,
               Scene& scene)
      : model_(model), path_(path), textures_(textures), context_(context), scene_(scene), images_(scene) {}

  /// `color` is a position in FceFile::colors, and is ignored if there are none.
  Index add(const FceSurface& surface, std::size_t color);
  /// Says whether `--paint` shows. For when all materials have been added.
  void report_on_paint() const;

 private:
  /// Null if it is missing or damaged.
  const Pixels* texture_of(std::uint32_t page);
  FcePaint paint_of(std::size_t color) const;
  Image painted(std::uint32_t page, std::size_t color);

  const FceFile& model_;
  std::string_view path_;
  const FceTextures& textures_;
  const BuildContext& context_;
  Scene& scene_;
  SceneImages images_;
  std::map<std::uint32_t, const Pixels*> pages_;
  std::map<std::pair<FceSurface, std::size_t>, Index> materials_;
};

}  // namespace ripkit::ea
