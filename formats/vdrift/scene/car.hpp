#pragma once

#include "vdrift/scene/config.hpp"
#include "vdrift/scene/draw_style.hpp"

namespace ripkit::vdrift {

struct CarPart {
  std::string name;
  /// An earlier part.
  std::optional<Index> parent;
  Trs placement;
  /// Empty for a pivot.
  std::string mesh;
  DrawStyle style;
  Object extras;
  /// Whether `--paint` replaces its colour.
  bool takes_paint = false;
};

struct CarSkin {
  std::string name;
  std::string texture;
};

/// What a .car of either dialect says to draw. No mesh or texture has been read for it.
/// Its parts face -Z, as in the game, until the scene is turned around. The positions in its extras are already turned.
struct Car {
  std::vector<CarPart> parts;
  /// The part whose diffuse texture a skin replaces.
  Index body = 0;
  std::vector<CarSkin> skins;
  /// Overlays with one glow each, and markers for point lights. They have no parent.
  std::vector<CarPart> lights;
  /// What is wrong with a light, which matters only if lights are wanted.
  std::optional<Error> light_fault;
  /// Geometry that parts name in place of a file.
  std::map<std::string, Primitive> generated;
  Object extras;
  /// For when `--paint` colours nothing.
  std::string_view why_no_paint = "the body's texture has no paint mask, as its alpha is opaque everywhere";

  Index add(CarPart part) {
    parts.push_back(std::move(part));
    return parts.size() - 1;
  }
};

inline constexpr std::array<std::string_view, 4> wheel_ids{"fl", "fr", "rl", "rr"};

Car link_current_car(const Config& file, const LinkContext& context);
Car link_old_car(const Config& file, const LinkContext& context);

}  // namespace ripkit::vdrift
