#pragma once

#include "ubisoft/files/moeg.hpp"
#include "ubisoft/scene/piece.hpp"
#include "ubisoft/scene/vertex.hpp"

namespace ripkit::ubisoft::moeg {

/// Turns the mesh records of one level of detail into pieces.
class MeshDecoder {
 public:
  MeshDecoder(const File& file, const Buffers& buffers) : file_(file), buffers_(buffers) {}

  /// A piece for each range, or one for a mesh that has none. Applies the checks of indices and buffers.
  std::vector<Piece> decode(const MeshRecord& mesh, const VertexLayout& layout, const Scales& scales);
  Primitive decode(const DrawRecord& draw, const VertexLayout& layout, const Scales& scales);
  /// As the vertex flags and the header's scales say, with each mesh held to its bounds.
  std::vector<Piece> decode(const Lod& lod, Strictness bounds, Diagnostics& diagnostics);

  const VertexTally& tally() const { return tally_; }

 private:
  /// Pieces that still lack their vertices, and the call for each.
  struct Pending {
    std::vector<Piece> pieces;
    std::vector<DrawCall> calls;
  };

  const Palette* palette_of(const MeshRecord& mesh) const;
  DrawCall call_for(const DrawRecord& draw, const VertexLayout& layout, const Palette* palette);
  void add(const MeshRecord& mesh, const VertexLayout& layout, Pending& pending);
  std::vector<Piece> complete(Pending pending, const Scales& scales);

  const File& file_;
  Buffers buffers_;
  VertexTally tally_;
  std::uint64_t indices_drawn_ = 0;
};

}  // namespace ripkit::ubisoft::moeg
