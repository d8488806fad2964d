#pragma once

#include "base/attempt.hpp"
#include "ubisoft/files/stream.hpp"

// The mesh records of a MOEG model: what each level of detail draws.
namespace ripkit::ubisoft::moeg {

enum class Game { watch_dogs, watch_dogs_2, legion };

struct DrawRecord {
  /// Stored once for a whole mesh.
  std::uint16_t material = 0;
  /// Where vertex 0 starts, in bytes.
  std::uint64_t vertex_offset = 0;
  std::uint64_t first_index = 0;
  std::uint32_t index_count = 0;
  std::uint32_t vertex_count = 0;
  std::uint16_t lowest = 0;
  std::uint16_t highest = 0;
};

/// A named part of a mesh.
struct Range {
  DrawRecord draw;
  HashedName name;
  std::uint16_t skin = 0;
  std::uint16_t attached_bone = 0;
};

struct MeshRecord {
  Bounds bounds;
  std::uint16_t flags = 0;
  std::uint8_t stride = 0;
  std::optional<std::uint32_t> palette;
  DrawRecord whole;
  std::vector<Range> ranges;
};

using Lod = std::vector<MeshRecord>;

struct MeshTable {
  std::vector<Lod> lods;
  /// Positioned after the last record.
  Stream rest{Reader(Bytes())};
};

/// For a section that has a second reading. Gives `read(false)` or, if that fails and `has_second`, `read(true)`.
/// If neither fits, the error is that of the first.
template <typename Read>
auto read_either(bool has_second, const Read& read) {
  auto result = first_fit(std::array{false, true} | std::views::take(has_second ? 2 : 1), read);
  return result ? std::move(*result) : throw Error(result.error().front());
}

MeshTable read_records(Stream file, Game game, std::size_t lod_count);

/// Takes the first place from `file` on where all the records parse and their names match their checksums.
/// This steps over the sections in front of them, of which little is known after the first game.
std::optional<MeshTable> search_records(Stream file, Game game, std::size_t lod_count);

void describe(const Lod& lod, Outline outline);

}  // namespace ripkit::ubisoft::moeg
