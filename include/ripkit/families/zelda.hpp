#pragma once

#include <cstdint>
#include <vector>

#include "ripkit/source.hpp"

namespace ripkit::zelda {

struct Options {
  bool bake_lighting = true;
  /// More animations for skeletons: raw ones of Link, or other objects.
  std::vector<Source> animations;
};

}  // namespace ripkit::zelda

namespace ripkit::limits {

/// Display lists that call one another, which is the microcode's own limit; the commands that the lists of one scene
/// may run, as a base and for each byte of its files; and the materials and texture pixels of one scene, baked ones
/// included. Each room has an equal share of the scene's commands and pixels, and the commands for its own bytes.
inline constexpr std::uint64_t oot_list_depth = 18;
inline constexpr std::uint64_t oot_commands = 200'000;
inline constexpr std::uint64_t oot_commands_per_byte = 1;
inline constexpr std::uint64_t oot_materials = 16'384;
inline constexpr std::uint64_t oot_pixels = std::uint64_t{8192} * 8192;

/// The skeletons, the animations and the loose lists of one object, each; and the vertices and the influences of one
/// skin limb.
inline constexpr std::uint64_t oot_object_records = 4096;
inline constexpr std::uint64_t oot_skin_records = 16'384;
/// The models of an object have equal shares of this many scenes' commands and pixels, and none more than one scene's.
inline constexpr std::uint64_t oot_object_scenes = 8;
/// Actors that are dropped onto the floor, times the polygons of the collision.
inline constexpr std::uint64_t oot_floor_tests = 100'000'000;

}  // namespace ripkit::limits
