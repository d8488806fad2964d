#pragma once

#include <optional>

#include "base/reader.hpp"
#include "ripkit/scene.hpp"

// Vertices, which both containers make of the same fields under different flags.
namespace ripkit::ubisoft {

enum class Field {
  position_floats,
  position_shorts,
  uv_floats,
  uv_shorts,
  four_weights,
  two_weights,
  /// Takes no bytes: the position's w is the palette slot.
  rigid_skin,
  normal_bytes,
  normal_ten_bits,
  normal_floats,
  color,
  tangent_bytes,
  tangent_ten_bits,
  binormal_bytes,
  skipped,
  unsupported,
};

struct FlagMeaning {
  std::uint32_t flag;
  std::uint32_t size;
  Field field;
};

struct VertexLayout {
  struct Entry {
    Field field;
    std::uint32_t offset;
  };

  std::uint32_t stride = 0;
  /// The position comes first.
  std::vector<Entry> entries;

  bool is_skinned() const;
};

/// `meanings` are in the order of storage. Throws unless the fields add up to `stride`.
VertexLayout layout_of(std::uint32_t flags, std::uint32_t stride, std::span<const FlagMeaning> meanings);

/// How stored integers become positions and UVs: times the scale, plus the bias.
struct Scales {
  glm::vec3 position_bias{0};
  glm::vec3 position_scale{1};
  float uv_bias = 0;
  float uv_scale = 1;
  /// Whether positions that are stored as floats are scaled too.
  bool scales_floats = false;

  /// How far rounding may take a position from where it was modelled, with room to spare.
  float tolerance() const { return 4 * std::abs(position_scale.x) + 2e-4F; }
};

/// The bone of each slot that a vertex may name.
using Palette = std::vector<std::optional<std::uint16_t>>;

struct DrawCall {
  /// From vertex 0 to at least the highest.
  Reader vertices;
  /// Just this draw's.
  Reader indices;
  VertexLayout layout;
  std::uint32_t lowest = 0;
  std::uint32_t highest = 0;
  /// Without one the result is unskinned.
  const Palette* palette = nullptr;
  std::optional<Index> material;
};

/// Part of a vertex or index block, which `kind` names.
Reader slice(const Reader& block, std::uint64_t offset, std::uint64_t size, std::string_view kind);

}  // namespace ripkit::ubisoft
