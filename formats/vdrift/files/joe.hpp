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

Joe read_joe(const Source& source, Outline outline = {});
Match probe_joe(const Probe& file);

}  // namespace ripkit::vdrift
