// Skeletal animations, in an object and in Link's raw form.
#pragma once

#include <glm/ext/vector_int3_sized.hpp>

#include "zelda/files/extents.hpp"
#include "zelda/files/file.hpp"

namespace ripkit::zelda {

inline constexpr std::size_t link_limb_count = 21;
inline constexpr std::size_t link_frame_size = 134;

struct AnimationHeader {
  static constexpr std::size_t size = 16;

  std::size_t offset = 0;
  std::size_t frames = 0;
  Extent values;
  Extent indices;
  /// An index below this names a value that holds for all frames.
  std::uint16_t constants = 0;

  std::size_t limb_count() const;
};

/// The keys of an animation. Each track has one that holds throughout, or one for each frame.
struct Motion {
  using Track = std::vector<glm::i16vec3>;

  std::size_t frames = 1;
  /// In the place of the first limb's own position.
  Track root;
  /// For each limb, the angles about X, Y and Z.
  std::vector<Track> rotations;
};

/// Every sound one, in the order of the file.
std::vector<AnimationHeader> find_animation_headers(const File& file);
void describe(const AnimationHeader& header, Outline outline);

/// No more than the first `most_frames`.
Motion read_motion(const File& file, const AnimationHeader& header, std::size_t most_frames = SIZE_MAX);

/// Whether these are whole frames of Link, with nothing but padding after them.
bool is_link_motion(Bytes bytes);
Motion read_link_motion(Bytes bytes);
/// Where Link's animations lie in the file that holds them all, as gameplay_keep lists them.
std::vector<Extent> find_link_motions(Bytes gameplay_keep);

}  // namespace ripkit::zelda
