#pragma once

#include <functional>

#include "ubisoft/files/moeg_records.hpp"

// Where the vertices and indices of each level of detail lie: in the model, or for the best ones in an .xbgmip file.
namespace ripkit::ubisoft::moeg {

struct Buffers {
  Reader vertices;
  Reader indices;
};

/// One for each level of detail, and empty for those that are not in the file.
using BufferList = std::vector<std::optional<Buffers>>;

enum class Order { vertices_first, indices_first };

/// The mesh records of a model, and the buffers in it that their offsets refer to.
struct Placement {
  std::vector<Lod> lods;
  BufferList buffers;
  Order order = Order::vertices_first;
  /// Empty if the model does not store it.
  std::string_view mip_path;

  /// How many of the best levels of detail are in the .xbgmip file.
  std::size_t external_count() const { return std::ranges::find_if_not(buffers, std::logical_not{}) - buffers.begin(); }
};

/// For the first two games.
Placement read_placement(const MeshTable& records, Game game);
/// Finds each level's two blocks by the sizes that its records imply.
Placement search_placement(const MeshTable& records, Order order);
/// 32 bytes, all the indices, then all the vertices, mesh after mesh. The offsets in the records are rewritten to suit.
Placement read_packed_placement(const MeshTable& records);

struct MipFile {
  Blob bytes;
  BufferList buffers;
};

/// `external` are the records of the levels that the model lacks. Buffers too small for theirs are left empty.
MipFile read_mip(const Blob& bytes, std::span<const Lod> external, Game game, Order order);

}  // namespace ripkit::ubisoft::moeg
