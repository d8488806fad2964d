#pragma once

#include <set>
#include <utility>

#include "hardware/n64/combiner.hpp"
#include "hardware/n64/texture_store.hpp"

namespace ripkit::n64 {

/// Something that a list asked for, in a segment that did not have it.
struct Gap {
  enum class Kind { list, vertices, texture, matrix };

  Kind kind;
  unsigned segment;
  auto operator<=>(const Gap&) const = default;

  /// For a message.
  std::string_view outcome() const {
    constexpr std::array<std::string_view, 4> outcomes{"display lists are skipped", "vertices are left out",
                                                       "textures are left white", "matrices are ignored"};
    return outcomes[std::to_underlying(kind)];
  }
};

/// A file that must be whole ends before something that is drawn.
class CutShort : public Error {
 public:
  CutShort(const Location& place, std::size_t size, std::string_view what)
      : Error(Code::truncated, fmt::format("offset {:#x}: expected {} bytes for {}, but only {} are left", place.offset,
                                           size, what, place.bytes.size())),
        file_(place.file) {}

  std::string_view file() const { return file_; }

 private:
  std::string_view file_;
};

/// What display lists have taken from memory, and what they missed.
struct Accesses {
  std::set<Gap> gaps;
  /// The most bytes of texels or palette that were loaded from each address.
  std::map<Address, std::size_t> loaded;
  /// Those of tiles that were drawn with, but cannot be decoded.
  std::set<TexelFormat> unknown_formats;

  /// Records that `place`, which was reached through `gap.segment`, lacks `size` bytes. Throws if it must be whole.
  void miss(Gap gap, const Location& place, std::size_t size) {
    constexpr std::array<std::string_view, 4> kinds{"a display list", "vertices", "a texture", "a matrix"};
    if (place.must_be_whole) {
      throw CutShort(place, size, kinds[std::to_underlying(gap.kind)]);
    }
    gaps.insert(gap);
  }

  void report_unknown_formats(Diagnostics& diagnostics) const {
    for (const TexelFormat format : unknown_formats) {
      diagnostics.warn(
          Code::unsupported,
          fmt::format("textures are left white: their tile format is {}, which ripkit does not decode", format.name()));
    }
  }

  void add_load(Address address, std::size_t size) {
    std::size_t& most = loaded[address];
    most = std::max(most, size);
  }

  void add(const Accesses& other) {
    gaps.insert_range(other.gaps);
    unknown_formats.insert_range(other.unknown_formats);
    for (const auto& [address, size] : other.loaded) {
      add_load(address, size);
    }
  }
};

/// Bounds on the time and memory that display lists take. They can loop, and multiply one another's work.
struct DrawLimits {
  std::uint64_t commands;
  std::uint64_t list_depth;
  std::uint64_t materials;
  std::uint64_t pixels;
};

/// What the interpreters that draw one mesh share. Meshes with resources of their own can be drawn in parallel.
struct DrawResources {
  DrawLimits limits;
  /// A bit for each segment that Surface::calls reports on.
  std::uint32_t watched_segments = 0;

  std::uint64_t commands_run = 0;
  TextureStore textures{limits.pixels};
  TraitsCache traits;
  Accesses accesses;
};

}  // namespace ripkit::n64
