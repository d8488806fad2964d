#pragma once

#include "ubisoft/scene/lod_buffers.hpp"
#include "ubisoft/scene/piece.hpp"

namespace ripkit::ubisoft::moeg {

/// Turns the mesh records of one level of detail into pieces, which are not decoded yet.
class PieceMaker {
 public:
  PieceMaker(const File& file, const Buffers& buffers) : file_(file), buffers_(buffers) {}

  /// A piece for each range, or one for a mesh that has none.
  std::vector<Piece> pieces_of(const MeshRecord& mesh, const VertexLayout& layout);
  DrawCall call_for(const DrawRecord& draw, const VertexLayout& layout, const Palette* palette);

 private:
  const File& file_;
  Buffers buffers_;
  std::uint64_t indices_drawn_ = 0;
};

/// As the vertex flags and the header's scales say. Checks each mesh's bounds and the weights, but not the normals.
std::vector<Piece> decode_lod(const File& file, const LodView& level, Diagnostics& diagnostics);

/// Nobody has established where Legion keeps its vertices and indices, or how it encodes them. The result tries each
/// layout that has been proposed and takes the first to pass its checks. If none does, the error says why each failed.
DecodeLod link_legion(const File& file, const Link& mip);

DecodeLod link_geometry(const File& file, const LinkContext& context);

}  // namespace ripkit::ubisoft::moeg
