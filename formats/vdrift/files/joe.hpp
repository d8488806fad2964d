#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

struct JoeFrame {
  static constexpr std::size_t triangle_size = 18;

  /// Nine u16 each: three positions, three normals, three UVs. Only the positions are known to be in range.
  Bytes triangles;
  // Floats, in the game's axes.
  Bytes positions, normals, uvs;
};

/// JOE version 3: the meshes of VDrift and early Stunt Rally.
struct Joe {
  /// The whole file, which `first_frame` points into.
  Blob bytes;
  std::uint32_t frame_count;
  JoeFrame first_frame;
};

/// Each corner indexes three separate arrays.
struct JoeTriangle {
  glm::u16vec3 positions, normals, uvs;
};

/// The game refuses a mesh with more.
inline constexpr std::size_t most_joe_triangles = 32000;

/// A file of the one `frame`, with the magic that `original` has or lacks.
Buffer write_joe(const Joe& original, const JoeFrame& frame);

Joe read_joe(const Source& source, Outline outline = {});
Match probe_joe(const Probe& file);

}  // namespace ripkit::vdrift
