#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "ripkit/source.hpp"

namespace ripkit {

/// Transparency that an image does not declare.
struct ColorKey {
  enum class Kind { automatic, none, zero16, index, rgb };

  Kind kind = Kind::automatic;
  std::uint8_t index = 0;
  std::array<std::uint8_t, 3> rgb{};
};

namespace ea {

struct Options {
  ColorKey color_key;
  /// For paletted images that bring no palette.
  std::optional<Source> palette;
  bool mips = false;
};

}  // namespace ea
}  // namespace ripkit

namespace ripkit::limits {

/// EA shapes: records in the chain of one entry; and how many times over the entries of an archive, or the members
/// of a container, may use its bytes.
inline constexpr std::uint64_t shape_records = 64;
inline constexpr std::uint64_t shape_reuse = 64;

/// The distinct polygons of a Need for Speed FRD, TRK or TRI track, or of a CFM car.
inline constexpr std::uint64_t nfs_polygons = 1'000'000;

}  // namespace ripkit::limits
