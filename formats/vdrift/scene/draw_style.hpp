#pragma once

#include <compare>

#include "ripkit/options.hpp"
#include "ripkit/scene.hpp"

namespace ripkit::vdrift {

inline constexpr Rgb white{255, 255, 255};

/// A texture that is added to what lies under it.
struct Glow {
  std::string texture;
  Rgb color = white;
  auto operator<=>(const Glow&) const = default;
};

/// How the game draws a mesh.
struct DrawStyle {
  /// What the diffuse texture's alpha means.
  enum class Alpha { nothing, paint_mask, cut_out, blend };

  // Names of files, or empty.
  std::string diffuse;
  std::string specular;
  std::string normal;

  Alpha alpha = Alpha::nothing;
  /// Shows through a paint mask; otherwise it multiplies.
  Rgb color = white;
  /// `color` is the one that `--paint` gave.
  bool repainted = false;
  std::uint8_t opacity = 255;
  /// In place of `color` if the diffuse texture is missing.
  std::optional<Rgb> stand_in;
  std::vector<Glow> glows;
  bool double_sided = true;
  bool unlit = false;
  bool mipmaps = true;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;

  auto operator<=>(const DrawStyle&) const = default;

  /// From the game's list of one to three.
  void set_textures(std::vector<std::string> names) {
    names.resize(3);
    diffuse = std::move(names[0]);
    specular = std::move(names[1]);
    normal = std::move(names[2]);
  }
};

}  // namespace ripkit::vdrift
