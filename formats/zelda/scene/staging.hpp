// What the game sets up each frame before it draws a room, with every animation at its first frame.
#pragma once

#include "hardware/n64/materials.hpp"
#include "zelda/files/dialect.hpp"

namespace ripkit::zelda {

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

/// A list in a retail room that the game's code has a segment call. Releases may differ in where it lies.
struct NightList {
  unsigned segment;
  Address list;
};

/// The header layer in Ocarina of Time, and what that says of the world.
struct Occasion {
  std::size_t layer = 0;

  bool night() const { return layer == 1 || layer == 3; }
  bool adult() const { return layer == 2 || layer == 3; }
  bool cutscene() const { return layer > 3; }
};

struct Staging {
  /// What runs before the opaque pass, and before the translucent one.
  std::array<std::vector<n64::Command>, 2> preludes;
  /// For each segment: a list that sets colours, or a texture in the scene file.
  std::array<std::vector<n64::Command>, n64::segment_count> lists;
  std::array<Address, n64::segment_count> textures{};
  /// For a segment that is a texture in one pass and a list in the other: the pass that has the texture.
  std::array<std::optional<std::size_t>, n64::segment_count> texture_passes{};
  n64::Scrolls scrolls{};
  /// Candidates, of which at most one for each segment is right.
  std::vector<TimedTexture> timed_textures;
  bool night_textures = false;
  std::optional<NightList> night_list;
  /// The environment colours that a draw config starts passes with.
  std::vector<std::uint32_t> pass_colors;
};

/// The state that every scene starts from.
Staging default_staging();

/// The numbered routines of Ocarina of Time's code.
void apply_draw_config(Staging& staging, unsigned draw_config, Occasion occasion);
/// Has the segment call Staging::night_list, if a list lies there in `room`.
void bind_night_list(Staging& staging, const File& room);
/// Picks from Staging::timed_textures, given what the rooms loaded and missed without them.
void bind_timed_textures(Staging& staging, const n64::Accesses& trial, const File& scene, Bytes code);
n64::Scrolls retail_scrolls(unsigned draw_config, bool as_adult);

/// Majora's Mask and many mods have these in place of draw configs. One that cannot be read is left out with a warning.
void apply_animated_materials(Staging& staging, const File& scene, const AnimationList& list, Diagnostics& diagnostics,
                              Outline outline);

}  // namespace ripkit::zelda
