#pragma once

#include "ripkit/format.hpp"
#include "xbg/moeg_records.hpp"

// Where the vertices and indices of each level of detail lie: in the model, or for the best ones in an .xbgmip file.
namespace ripkit::xbg::moeg {

struct Buffers {
  Reader vertices;
  Reader indices;
};

/// One for each level of detail, and empty for those that are not in the file.
using BufferList = std::vector<std::optional<Buffers>>;

struct Embedded {
  BufferList buffers;
  /// Empty if the model does not spell it out.
  std::string_view mip_path;
};

enum class Order { vertices_first, indices_first };

/// Finds each level's two blocks, from `file` on, by the sizes that its records imply.
BufferList search_buffers(Reader file, std::span<const Lod> lods, Order order);

/// For the first two games.
Embedded read_embedded(const Records& records, Game game);

/// A level of detail that can be decoded.
struct LodBuffers {
  Index lod;
  Buffers buffers;
  /// Keeps an .xbgmip file alive.
  Blob storage;
};

/// The level that was asked for. If its .xbgmip file is missing or damaged, the best in the model, with a warning.
LodBuffers open_level(const Embedded& embedded, std::span<const Lod> lods, Index wanted, Game game, Order order,
                      const Context& context);

}  // namespace ripkit::xbg::moeg
