#pragma once

#include "base/names.hpp"
#include "hardware/n64/rdp_state.hpp"

namespace ripkit::n64 {

/// For each segment, how fast calling it moves the origins of two tiles, in texels a second.
using Scrolls = std::array<std::array<glm::vec2, 2>, segment_count>;

/// A surface as a glTF material, and what its vertices must bring.
struct SurfaceShading {
  /// UV = st * scale + offset.
  struct Mapping {
    glm::vec2 scale;
    glm::vec2 offset;
  };

  /// For a formula in which the shade does more than multiply. The colour of a vertex is then the formula's result
  /// for these texels, divided by `divisor`.
  struct Estimate {
    std::array<glm::vec4, 2> texels;
    glm::vec4 divisor;
  };

  Index material = 0;
  std::optional<Mapping> mapping;
  bool shades_color = false;
  bool shades_alpha = false;
  std::optional<Estimate> estimate;
};

/// Reduces surfaces to materials with one texture, and adds those to a scene.
class MaterialLibrary {
 public:
  /// With `lighting_baked`, lit surfaces become unlit materials like all others. `limit` bounds the materials.
  MaterialLibrary(Scene& scene, TextureStore& store, const Scrolls& scrolls, bool lighting_baked, std::uint64_t limit)
      : scene_(scene), store_(store), scrolls_(scrolls), lighting_baked_(lighting_baked), limit_(limit) {}

  const SurfaceShading& shading_of(const Surface& surface);

 private:
  struct TextureSummary {
    bool opaque;
    /// Each alpha is 0 or 255.
    bool cut_out;
    glm::vec4 mean;
  };

  struct Draft;
  using Tiles = std::array<std::optional<Sampling>, 2>;

  SurfaceShading reduce(const Surface& surface);
  const TextureSummary& summary_of(const Sampling& tile);
  void choose_alpha(Draft& draft);
  void choose_texture(Draft& draft);
  void choose_shading(Draft& draft);
  Index plain_image(Index texture);
  Index baked_image(const Draft& draft, const std::optional<std::array<Axis, 2>>& common);
  Object extras_of(const Draft& draft) const;

  Scene& scene_;
  TextureStore& store_;
  Scrolls scrolls_;
  bool lighting_baked_;
  std::uint64_t limit_;
  TraitsCache traits_;
  UniqueNames names_;
  std::map<Surface, SurfaceShading> shadings_;
  std::map<Index, TextureSummary> summaries_;
  std::map<Index, Index> plain_images_;
  std::map<std::pair<Formula, Tiles>, Index> baked_images_;
};

}  // namespace ripkit::n64
