#include "zelda/files/motion.hpp"

#include <glm/ext/vector_uint3_sized.hpp>
#include <map>

#include "ripkit/families/zelda.hpp"

namespace ripkit::zelda {
namespace {

constexpr std::size_t index_row_size = 6;
constexpr std::size_t key_value_size = 2;

Reader reader_over(const File& file, Extent extent) {
  return Reader(file.bytes(), std::endian::big).at(extent.start).take(extent.end - extent.start);
}

/// Headers whose own fields are possible. Where their values and indices end is not known yet.
std::vector<AnimationHeader> find_header_candidates(const File& file) {
  std::vector<AnimationHeader> candidates;
  const Reader whole(file.bytes(), std::endian::big);
  for (std::size_t at = 0; at + AnimationHeader::size <= whole.size(); at += 4) {
    const Address values = whole.at(at + 4).u32();
    if (!file.holds(values)) {
      continue;
    }
    Reader fields = whole.at(at);
    const std::int16_t frames = fields.i16();
    const std::uint16_t first_padding = fields.u16();
    fields.skip(4);
    const Address indices = fields.u32();
    const std::uint16_t constants = fields.u16();
    if (frames >= 1 && first_padding == 0 && fields.u16() == 0 && file.holds(indices)) {
      candidates.push_back(
          {at, static_cast<std::size_t>(frames), {n64::offset_of(values)}, {n64::offset_of(indices)}, constants});
    }
  }
  return candidates;
}

/// Whether it has from 1 to 255 limbs, and each index stays within the values on every frame.
bool is_sound(const File& file, const AnimationHeader& header) {
  if (header.values.start >= header.values.end || header.indices.start + 2 * index_row_size > header.indices.end ||
      header.limb_count() > UINT8_MAX) {
    return false;
  }
  const std::size_t value_count = (header.values.end - header.values.start) / key_value_size;
  Reader indices = reader_over(file, header.indices).records(header.limb_count() + 1, index_row_size, "indices");
  while (!indices.at_end()) {
    const std::size_t index = indices.u16();
    if (index + (index < header.constants ? 1 : header.frames) > value_count) {
      return false;
    }
  }
  return true;
}

Motion::Track read_track(const Reader& values, glm::u16vec3 indices, std::uint16_t constants, std::size_t frames) {
  Motion::Track track(std::max({indices.x, indices.y, indices.z}) < constants ? 1 : frames);
  for (std::size_t frame = 0; frame < track.size(); ++frame) {
    for (int axis = 0; axis < 3; ++axis) {
      track[frame][axis] = values.at((indices[axis] + (indices[axis] < constants ? 0 : frame)) * key_value_size).i16();
    }
  }
  return track;
}

}  // namespace

std::size_t AnimationHeader::limb_count() const { return (indices.end - indices.start) / index_row_size - 1; }

std::vector<AnimationHeader> find_animation_headers(const File& file) {
  std::vector<AnimationHeader> headers;
  std::vector<AnimationHeader> others;
  // Nothing gives the number of limbs. The indices follow the values, and run up to the header.
  std::map<std::size_t, Extent> index_tables;
  for (AnimationHeader header : find_header_candidates(file)) {
    header.values.end = header.indices.start;
    header.indices.end = header.offset;
    if (!index_tables.contains(header.indices.start) && is_sound(file, header)) {
      index_tables.emplace(header.indices.start, header.indices);
      headers.push_back(header);
    } else {
      others.push_back(header);
    }
  }
  // Optimisers let animations share their indices. The values of such a one run up to its header.
  for (AnimationHeader header : others) {
    if (const auto shared = index_tables.find(header.indices.start); shared != index_tables.end()) {
      header.indices = shared->second;
      header.values.end = header.offset;
      if (is_sound(file, header)) {
        headers.push_back(header);
      }
    }
  }
  check_limit(headers.size(), limits::oot_object_records, "animations");
  std::ranges::sort(headers, {}, &AnimationHeader::offset);
  return headers;
}

void describe(const AnimationHeader& header, Outline outline) {
  outline.set("offset", header.offset);
  outline.set("frames", header.frames);
  outline.set("limbs", header.limb_count());
  outline.field(header.offset + 4, "value offset", header.values.start);
  outline.field(header.offset + 8, "index offset", header.indices.start);
  outline.field(header.offset + 12, "constant values", header.constants);
}

Motion read_motion(const File& file, const AnimationHeader& header, std::size_t most_frames) {
  const Reader values = reader_over(file, header.values);
  Reader rows = reader_over(file, header.indices);
  Motion motion{std::min(header.frames, most_frames)};
  const auto next_track = [&] {
    return read_track(values, rows.vector<3, std::uint16_t>(), header.constants, motion.frames);
  };
  motion.root = next_track();
  motion.rotations.resize(header.limb_count());
  std::ranges::generate(motion.rotations, next_track);
  return motion;
}

bool is_link_motion(Bytes bytes) {
  constexpr std::size_t file_alignment = 16;
  Reader frames(bytes);
  while (frames.remaining() >= link_frame_size) {
    // A frame ends with a zero and the face.
    if (frames.take(link_frame_size).at(link_frame_size - 2).u8() != 0) {
      return false;
    }
  }
  return frames.position() > 0 && frames.remaining() < file_alignment &&
         std::ranges::all_of(frames.rest(), [](std::uint8_t byte) { return byte == 0; });
}

Motion read_link_motion(Bytes bytes) {
  Motion motion{.frames = bytes.size() / link_frame_size, .rotations = std::vector<Motion::Track>(link_limb_count)};
  for (Reader frames(bytes, std::endian::big); frames.remaining() >= link_frame_size;) {
    Reader frame = frames.take(link_frame_size);
    motion.root.push_back(frame.vector<3, std::int16_t>());
    for (Motion::Track& track : motion.rotations) {
      track.push_back(frame.vector<3, std::int16_t>());
    }
  }
  return motion;
}

std::vector<Extent> find_link_motions(Bytes gameplay_keep) {
  constexpr unsigned link_motion_segment = 7;
  std::vector<Extent> longest;
  std::vector<Extent> run;
  for (Reader headers(gameplay_keep, std::endian::big); headers.remaining() >= 8;) {
    const std::int16_t frames = headers.i16();
    const std::uint16_t padding = headers.u16();
    const Address address = headers.u32();
    if (frames < 1 || padding != 0 || n64::segment_of(address) != link_motion_segment) {
      if (run.size() > longest.size()) {
        longest.swap(run);
      }
      run.clear();
    } else {
      check_limit(run.size() + 1, limits::oot_object_records, "animations");
      run.push_back({n64::offset_of(address), n64::offset_of(address) + frames * link_frame_size});
    }
  }
  return run.size() > longest.size() ? run : longest;
}

}  // namespace ripkit::zelda
