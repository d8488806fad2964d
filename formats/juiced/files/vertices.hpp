// Interleaved vertices behind a Direct3D 9 declaration.
#pragma once

#include "base/reader.hpp"

namespace ripkit::juiced {

inline constexpr std::size_t element_size = 8;
/// Direct3D's own limit.
inline constexpr std::size_t most_elements = 64;

/// Those of D3DDECLTYPE that the layouts without a declaration use.
enum class ElementType : std::uint8_t { float2 = 1, float3 = 2, d3dcolor = 4 };

/// Those of D3DDECLUSAGE that are exported.
enum class Usage : std::uint8_t { position = 0, normal = 3, texcoord = 5, color = 10 };

struct Element {
  std::uint32_t offset;
  ElementType type;
  Usage usage;
  std::uint8_t usage_index = 0;
};

struct VertexBlock {
  std::vector<Element> elements;
  std::uint32_t stride = 0;
  std::uint32_t count = 0;
  Bytes data;
  /// Of `data` in its file.
  std::uint64_t offset = 0;
};

/// How the list of elements is written. The release PC game has only the first.
enum class Declaration {
  /// A count that includes the end record.
  counted,
  /// A count, and no end record.
  unterminated,
  /// A count of 0, then elements up to an end record.
  zero_count,
  /// Elements up to an end record.
  uncounted,
  /// Sixteen slots, each for one usage.
  xbox,
};

/// Throws unless there is a position and every element lies within the stride.
VertexBlock read_vertex_block(Reader& file, Declaration form);

/// As stored, for each vertex; empty if the block has no such element. `Length` is 2, 3 or 4.
template <int Length>
std::vector<glm::vec<Length, float>> attribute_of(const VertexBlock& block, Usage usage, unsigned usage_index = 0);

void describe(const VertexBlock& block, Outline outline);

}  // namespace ripkit::juiced
