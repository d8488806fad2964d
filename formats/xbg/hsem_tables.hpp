#pragma once

#include "xbg/chunks.hpp"
#include "xbg/fields.hpp"
#include "xbg/model.hpp"
#include "xbg/vertex.hpp"

// The chunks of an HSEM model, as they are stored.
namespace ripkit::xbg::hsem {

/// How a version differs from Far Cry 4.
struct Dialect {
  VersionNumber version;
  std::string_view game;
  bool confirmed = false;
  bool pads_material_count = true;
  bool names_materials = true;
  bool repeats_triangle_count = true;
  /// 0 where it is unknown, and has to follow from the size of the chunk.
  std::size_t cluster_size = 174;
  std::size_t palette_size = 48;
  bool counts_all_buffers = false;
  std::size_t draw_size = 28;
  bool ten_bit_directions = false;
};

/// Throws for an unknown version.
const Dialect& dialect_of(VersionNumber version);

/// What a part draws with one material and one palette.
struct Cluster {
  std::uint16_t material = 0;
  std::uint16_t triangles = 0;
  std::uint16_t vertices = 0;
  Reader palette;
};

struct Part {
  std::string_view name;
  std::optional<Index> node;
  std::vector<Cluster> clusters;
};

struct VertexBuffer {
  std::uint32_t flags, stride, vertices, offset;
};

struct DrawRecord {
  std::uint32_t buffer, part, cluster, first_index, last_vertex;
};

struct Lod {
  float distance = 0;
  std::vector<VertexBuffer> buffers;
  std::vector<DrawRecord> draws;
  Reader vertices{{}};
  Reader indices{{}};
};

std::vector<MaterialEntry> read_materials(const std::vector<Chunk>& chunks, const Dialect& dialect, Outline outline);
std::vector<Bone> read_bones(const std::vector<Chunk>& chunks, Outline outline);
std::vector<Lod> read_lods(const std::vector<Chunk>& chunks, const Dialect& dialect);
std::vector<Part> read_parts(const std::vector<Chunk>& chunks, const Dialect& dialect, const std::vector<Lod>& lods);
Scales read_scales(const std::vector<Chunk>& chunks);
VertexLayout layout_of(const VertexBuffer& buffer, const Dialect& dialect);

}  // namespace ripkit::xbg::hsem
