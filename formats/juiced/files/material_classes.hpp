// The game's material programs, and what comes nearest to each in glTF.
#pragma once

#include "ripkit/scene.hpp"

namespace ripkit::juiced {

struct MaterialClass {
  enum Trait : unsigned {
    unlit = 1U << 0U,
    untextured = 1U << 1U,
    /// On every other class, a vertex colour is data for the shader, such as damage.
    vertex_colors = 1U << 2U,
    /// Two-sided unless its `Single-sided` is set.
    two_sided = 1U << 3U,
    /// One-sided whatever its `Double-sided` says.
    one_sided = 1U << 4U,
    /// The texture is a sheet of cells. The first two parameters count its columns and rows.
    sheet = 1U << 5U,
    /// Its second texture is a specular map.
    specular_map = 1U << 6U,
    paint = 1U << 7U,
    glass = 1U << 8U,
    chrome = 1U << 9U,
    sky = 1U << 10U,
  };

  /// Positions among the parameters in a route table.
  struct Parameters {
    std::optional<std::size_t> color;
    std::optional<std::size_t> shininess;
    std::optional<std::size_t> double_sided;
    std::optional<std::size_t> single_sided;
    std::optional<std::size_t> additive;
    std::optional<std::size_t> opacity;
  };

  std::string_view name;
  /// Never taken from the texture: opaque classes use alpha as a mask for other things.
  AlphaMode alpha_mode = AlphaMode::opaque;
  unsigned traits = 0;
  Parameters parameters;

  bool is(Trait trait) const { return (traits & trait) != 0; }
};

// An unknown class is opaque, and has no name, traits or parameters.

const MaterialClass& find_class(std::uint32_t id);
const MaterialClass& find_class(std::string_view name);

}  // namespace ripkit::juiced
