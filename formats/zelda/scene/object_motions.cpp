#include "zelda/scene/object_motions.hpp"

#include "base/text.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

/// Nothing points at it, but it is among the first files, and ends with the last animation.
const RomFile* find_link_frames(const RomFiles& files, std::size_t end_of_last) {
  constexpr std::size_t rows_to_try = 12;
  constexpr std::size_t most_padding = 0x100;
  for (const auto& [start, file] : files.all()) {
    const std::size_t size = file.range.end - start;
    if (*file.row < rows_to_try && size >= end_of_last && size <= end_of_last + most_padding) {
      return &file;
    }
  }
  return nullptr;
}

}  // namespace

void MotionCollector::charge(std::size_t frames) {
  const std::uint64_t keys = keys_ + frames * (skeleton_.limbs.size() + 1);
  check_limit(keys, key_limit_, "animation keys");
  keys_ = keys;
}

void MotionCollector::add_raw(std::string name, Bytes frames) {
  charge(frames.size() / link_frame_size);
  motions_.push_back({std::move(name), read_link_motion(frames), true});
}

void MotionCollector::add_object(const ObjectFile& object, std::string_view prefix) {
  for (const AnimationHeader& header : object.animations) {
    if (header.limb_count() == skeleton_.limbs.size()) {
      charge(header.frames);
      motions_.push_back({fmt::format("{}_{:X}", prefix, header.offset), read_motion(object.file, header)});
    }
  }
}

void MotionCollector::add_file(const Source& file, Diagnostics& diagnostics) {
  const std::size_t before = motions_.size();
  const std::string stem(file_stem(file.name()));
  const ObjectFile object = read_object(stem, file);
  const Blob& bytes = object.file.blob;
  const auto reject = [&](std::string_view why) {
    diagnostics.warn(Code::bad_companion, fmt::format("--animation {} is left out: {}", file.name(), why));
  };
  if (!object.animations.empty()) {
    add_object(object, stem);
  } else if (has_object_content(bytes)) {
    reject("it is an object without animations");
  } else if (!is_link_motion(bytes.bytes())) {
    reject(fmt::format("it is neither an object nor a raw animation of Link, which has frames of {} bytes",
                       link_frame_size));
  } else if (is_player(skeleton_)) {
    add_raw(stem, bytes.bytes());
  }
  if (motions_.size() > before) {
    diagnostics.mark_applied("--animation");
  }
}

void MotionCollector::add_link(const Rom& rom, const ObjectFile& gameplay_keep) {
  const std::vector<Extent> extents = find_link_motions(gameplay_keep.file.bytes());
  const RomFile* file =
      extents.empty() ? nullptr : find_link_frames(rom.files, std::ranges::max(extents, {}, &Extent::end).end);
  if (file == nullptr) {
    fail(Code::missing_companion, "the ROM has no file that fits the list in gameplay_keep");
  }
  const Blob frames = read_plain(rom.files.open(*file));
  for (const Extent& extent : extents) {
    add_raw(fmt::format("link_{:X}", extent.start),
            Reader(frames.bytes()).at(extent.start).bytes(extent.end - extent.start));
  }
}

}  // namespace ripkit::zelda
