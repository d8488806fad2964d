#pragma once

#include "vdrift/config.hpp"
#include "vdrift/materials.hpp"

namespace ripkit::vdrift {

struct Part {
  std::string name;
  /// An earlier part.
  std::optional<Index> parent;
  Trs placement;
  /// Empty for a pivot.
  std::string mesh;
  Look look;
  Object extras;
};

struct Skin {
  std::string name;
  std::string texture;
};

/// What a .car of either dialect says to draw. No mesh or texture has been read for it.
/// Its parts face -Z, as in the game. Its extras are final, so they face +Z.
struct Car {
  std::vector<Part> parts;
  /// The part whose diffuse texture a skin replaces.
  Index body = 0;
  std::vector<Skin> skins;
  /// Overlays with one glow each, and markers for point lights. They have no parent.
  std::vector<Part> lights;
  /// What is wrong with a light, which matters only if lights are wanted.
  std::optional<Error> light_fault;
  /// Geometry that parts name in place of a file.
  std::map<std::string, Primitive> generated;
  Object extras;
  /// For when `--paint` colours nothing.
  std::string_view why_no_paint = "the body's texture has no paint mask, as its alpha is opaque everywhere";

  Index add(Part part) {
    parts.push_back(std::move(part));
    return parts.size() - 1;
  }
};

inline constexpr std::array<std::string_view, 4> wheel_ids{"fl", "fr", "rl", "rr"};

Car read_current_car(const Config& file, const Context& context);
Car read_old_car(const Config& file, const Context& context);

Match probe_car(const Probe& file);
Asset parse_car(Context& context);
std::vector<Source> parts_of_car(Context& context);

}  // namespace ripkit::vdrift
