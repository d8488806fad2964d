#pragma once

#include "ea/scene/crp_textures.hpp"

namespace ripkit::ea {

/// Whether it has the materials of a car, and is not a showroom.
bool is_crp_car(const CrpTree& tree);

/// Adds the materials of a car or a showroom to a scene, each material and page once.
class CrpMaterials {
 public:
  /// `colors` are for a car. `identity` tells this model, with these options and colours, from any other.
  CrpMaterials(const CrpTextures& textures, const CarOptions& options, std::optional<CarColors> colors,
               std::string identity, const BuildContext& context, Scene& scene)
      : textures_(textures),
        options_(options),
        colors_(colors),
        identity_(std::move(identity)),
        context_(context),
        scene_(scene) {}

  /// Nothing if its page comes from a file that is not at hand.
  std::optional<Index> add(const CrpMaterial& stored);
  /// Whether `--paint`, if it is given, shows on the pages so far.
  bool shows_paint() const { return shows_paint_; }

 private:
  struct PageInScene {
    /// Empty if the page is damaged.
    std::optional<Index> image;
    AlphaMode alpha_mode = AlphaMode::opaque;
  };

  std::optional<PageInScene> add_page(std::uint32_t number);

  const CrpTextures& textures_;
  const CarOptions& options_;
  std::optional<CarColors> colors_;
  std::string identity_;
  const BuildContext& context_;
  Scene& scene_;
  std::map<std::uint32_t, std::optional<PageInScene>> pages_;
  std::map<std::string, Index> by_name_;
  std::uint64_t tile_texels_ = 0;
  bool shows_paint_ = false;
};

}  // namespace ripkit::ea
