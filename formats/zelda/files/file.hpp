#pragma once

#include <optional>

#include "hardware/n64/segments.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {

using n64::Address;

enum class Game { ocarina, majora };

/// The games define no unit. This one makes the adult Link 1.7 m tall.
inline constexpr float metres_per_unit = 0.025F;

inline constexpr unsigned scene_segment = 2;
inline constexpr unsigned room_segment = 3;

/// A file, and the segment through which its own pointers reach it.
struct File {
  /// What its textures are named after.
  std::string label;
  Blob blob;
  unsigned segment = 0;
  /// The same bytes, with the path that edits go to. Null if they go nowhere.
  std::shared_ptr<const Source> source;

  /// Takes off Yaz0.
  static File read(std::string label, const Source& stored, unsigned segment = 0) {
    const auto plain = std::make_shared<const Source>(plain_source(stored));
    return {std::move(label), plain->read(), segment, plain};
  }

  Bytes bytes() const { return blob.bytes(); }
  n64::Location location() const {
    return {bytes(), label, 0, segment == scene_segment || segment == room_segment, source ? &source : nullptr};
  }

  bool holds(Address address, std::size_t size = 1) const {
    return n64::segment_of(address) == segment && n64::offset_of(address) + size <= blob.size();
  }

  /// Whether an address lies in the file or at its very end.
  bool reaches(Address address) const { return holds(address, 0); }

  Reader at(Address address, std::string_view what) const {
    if (n64::segment_of(address) != segment) {
      fail(Code::malformed, "expected {} in segment {}, but the pointer is {:08X}", what, segment, address);
    }
    return Reader(bytes(), std::endian::big).at(n64::offset_of(address), what);
  }

  /// The pointer to an empty list may be anything.
  Reader records(Address address, std::size_t count, std::size_t size, std::string_view what) const {
    return count == 0 ? Reader({}) : at(address, what).records(count, size, what);
  }
};

inline std::string hex(std::uint64_t value, int digits = 4) { return fmt::format("0x{:0{}X}", value, digits); }

/// Runs `read`. If that meets the end of the data, the error says that the file is cut off.
auto read_whole(const auto& read) {
  try {
    return read();
  } catch (const Error& error) {
    if (error.code() == Code::truncated) {
      fail(Code::truncated, "{}: the file is cut off", error.what());
    }
    throw;
  }
}

}  // namespace ripkit::zelda
