// What the game sets up each frame before it draws a room, as that stands at rest.
#pragma once

#include "oot/file.hpp"
#include "oot/n64/materials.hpp"

namespace ripkit::oot {

/// Segments 8 to 13, which the game binds anew for each frame.
inline constexpr std::uint32_t animated_segments = 0x3F00;

/// A step is a quarter texel a frame, and the games run 20 frames a second.
inline constexpr int texels_per_second_for_a_step = 5;

/// A texture of a retail scene that the game's code picks. Releases differ in where it lies.
struct TimedTexture {
  unsigned draw_config;
  unsigned segment;
  /// Offsets in the scene file.
  std::uint32_t day;
  std::uint32_t night;
};

struct Staging {
  /// What runs before the opaque pass, and before the translucent one.
  std::array<std::vector<n64::Command>, 2> preludes;
  /// For each segment: a list that sets colours, or a texture in the scene file.
  std::array<std::vector<n64::Command>, n64::segment_count> lists;
  std::array<Address, n64::segment_count> textures{};
  n64::Scrolls scrolls{};
  /// Candidates, of which at most one for each segment is right.
  std::vector<TimedTexture> timed_textures;
};

/// The state that every scene starts from.
Staging default_staging();

/// The numbered routines of Ocarina of Time's code.
void apply_draw_config(Staging& staging, unsigned draw_config);
n64::Scrolls retail_scrolls(unsigned draw_config, bool as_adult);

/// Header command 1A, which takes their place in Majora's Mask and in many mods.
void apply_animated_materials(Staging& staging, const File& scene, Address address, Game game, Outline outline);

}  // namespace ripkit::oot
