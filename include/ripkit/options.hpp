#pragma once

#include <array>
#include <optional>
#include <set>

#include "ripkit/families/ea.hpp"
#include "ripkit/families/zelda.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// What would hide or clutter a model, and so comes only on request.
enum class Layer { sky, lights, collision, water, paths, roads, hidden, actors };

inline constexpr std::array<std::string_view, 8> layer_names{"sky",   "lights", "collision", "water",
                                                             "paths", "roads",  "hidden",    "actors"};

/// sRGB.
using Rgb = std::array<std::uint8_t, 3>;

/// One frame of an animation.
struct Pose {
  /// The animation's name, or a word of it such as its offset.
  std::string animation;
  std::size_t frame = 0;
};

enum class AssetKind { models, images };

/// What to take from an input. Each option means the same in every format that has a use for it.
struct Options {
  /// The name of a format, to use it whatever the content looks like.
  std::string format;
  std::set<Layer> layers;
  /// A name, "all", or empty for the default.
  std::string variant;
  std::optional<std::size_t> lod;
  bool all_lods = false;
  /// More folders for companions. Each may be an archive, or lie in one.
  std::vector<std::string> search;
  /// Wildcard patterns for members of archives. Empty takes all.
  std::vector<std::string> select;
  float scale = 1;
  std::optional<Rgb> paint;

  // See ea::Options.
  ColorKey color_key;
  std::optional<Source> palette;
  /// Also the smaller levels of each picture.
  bool mips = false;

  /// See zelda::Options.
  bool bake_lighting = true;
  /// Moves decals off their surface, where they would flicker.
  bool lift_decals = true;
  /// See zelda::Options.
  std::vector<Source> animations;

  /// For the nodes of a model that has this animation, and so for its OBJ, its preview and its bounds.
  std::optional<Pose> pose;

  /// Leaves the other kind out.
  std::optional<AssetKind> only;
  /// Wildcard patterns for the nodes of a model, which come with their children. Empty takes all.
  std::vector<std::string> nodes;
};

}  // namespace ripkit
