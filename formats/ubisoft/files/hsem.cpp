#include "ubisoft/files/hsem.hpp"

#include <map>
#include <ranges>

#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "ubisoft/files/chunks.hpp"
#include "ubisoft/files/self_check.hpp"

namespace ripkit::ubisoft::hsem {
namespace {

/// How a version differs from Far Cry 4.
struct Dialect {
  ModelVersion version;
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

constexpr std::array dialects{
    Dialect{.version = {"HSEM 42.6", "Far Cry 2 or Avatar"}, .names_materials = false, .cluster_size = 110},
    Dialect{.version = {"HSEM 52.3", "Far Cry 3"}},
    Dialect{.version = {.label = "HSEM 55.6", .game = "Far Cry 4", .confirmed = true}},
    Dialect{.version = {"HSEM 58.6", "Far Cry Primal"}, .cluster_size = 0, .draw_size = 24},
    Dialect{.version = {"HSEM 71.13", "Far Cry 5 or New Dawn"},
            .pads_material_count = false,
            .repeats_triangle_count = false,
            .cluster_size = 1048,
            .palette_size = 256,
            .counts_all_buffers = true,
            .draw_size = 20,
            .ten_bit_directions = true},
};

constexpr std::array<FlagMeaning, 13> vertex_fields(bool ten_bit_directions) {
  return {{{0x0001, 12, Field::position_floats},
           {0x0002, 8, Field::position_shorts},
           {0x0004, 8, Field::unsupported},
           {0x0008, 4, Field::uv_shorts},
           {0x0800, 4, Field::uv_shorts},
           {0x1000, 4, Field::uv_shorts},
           {0x0010, 8, Field::four_weights},
           {0x0020, 8, Field::four_weights},
           {0x0040, 4, ten_bit_directions ? Field::normal_ten_bits : Field::normal_bytes},
           {0x0080, 4, Field::color},
           {0x0100, 4, ten_bit_directions ? Field::skipped : Field::tangent_bytes},
           {0x0200, 4, ten_bit_directions ? Field::skipped : Field::binormal_bytes},
           {0x0400, 4, ten_bit_directions ? Field::tangent_ten_bits : Field::skipped}}};
}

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

/// By name, in lower case.
std::map<std::string, std::shared_ptr<const GameMaterial>> read_embedded(const std::vector<Chunk>& chunks,
                                                                         Outline outline) {
  std::map<std::string, std::shared_ptr<const GameMaterial>> materials;
  for (const Chunk& chunk : chunks) {
    if (chunk.tag == "LTMD") {
      const auto material = std::make_shared<const GameMaterial>(read_embedded_material(chunk.payload));
      describe(*material, outline.child("embedded"));
      materials.emplace(lower_case(file_name(material->name)), material);
    }
  }
  return materials;
}

Bone read_bone(Reader& nodes, Index own, const std::vector<glm::mat4>& matrices) {
  Bone bone;
  nodes.skip(12, "name hash, first child and next sibling");
  if (const std::int32_t parent = nodes.i32("parent"); parent >= 0) {
    bone.parent = parent;
    if (*bone.parent >= own) {
      nodes.reject(Code::malformed, "node {} comes before its parent, {}", own, parent);
    }
  }
  const glm::quat rotation = read_rotation(nodes);
  bone.transform = from_z_up(Trs{nodes.vec3("translation"), rotation, nodes.vec3("scale")});
  if (const std::int32_t matrix = nodes.i32("bind matrix"); matrix >= 0 && !matrices.empty()) {
    if (static_cast<Index>(matrix) >= matrices.size()) {
      nodes.reject(Code::malformed, "node {} has bind matrix {}, but there are {}", own, matrix, matrices.size());
    }
    bone.inverse_bind = matrices[matrix];
  }
  nodes.skip(8);
  bone.name = read_string(nodes, "node name");
  return bone;
}

Lod read_lod(Reader& chunk, const Dialect& dialect) {
  Lod lod{chunk.f32("switch distance")};
  lod.buffers.resize(chunk.count(16, "buffer count"));
  for (VertexBuffer& buffer : lod.buffers) {
    buffer = {chunk.u32("vertex flags"), chunk.u32("stride"), chunk.u32("vertex count"), chunk.u32("vertex offset")};
  }
  lod.draws.resize(chunk.count(dialect.draw_size, "draw count"));
  for (DrawRecord& draw : lod.draws) {
    Reader record = chunk.take(dialect.draw_size);
    draw = {record.u32("buffer"), record.u32("part"), record.u32("cluster"), record.u32("first index"),
            record.u32("last vertex")};
  }
  const std::uint32_t vertex_bytes = chunk.u32("vertex block size");
  chunk.align(16);
  lod.vertices = chunk.take(vertex_bytes, "vertices");
  const std::uint32_t index_count = chunk.u32("index count");
  chunk.align(16);
  lod.indices = chunk.records(index_count, 2, "indices");
  return lod;
}

Palette read_palette(Reader slots, std::size_t bone_count) {
  Palette palette(slots.size() / 2);
  for (std::optional<std::uint16_t>& bone : palette) {
    if (const std::int16_t node = slots.i16(); node >= 0 && static_cast<Index>(node) < bone_count) {
      bone = node;
    }
  }
  return std::ranges::any_of(palette, [](const auto& bone) { return bone.has_value(); }) ? palette : Palette{};
}

Cluster read_cluster(Reader record, const Dialect& dialect, std::size_t bone_count) {
  const std::uint16_t material = record.u16("material");
  const std::uint16_t triangles = record.u16("triangle count");
  record.skip(dialect.repeats_triangle_count ? 2 : 0);
  // The field is too short for the largest clusters.
  if (const std::uint16_t indices = record.u16("index count"); indices != bits(3U * triangles, 0, 16)) {
    refuse("index count", "a cluster has {} indices for {} triangles", indices, triangles);
  }
  record.u16("stride");
  const std::uint16_t vertices = record.u16("vertex count");
  record.u16("vertex flags");
  return {material, triangles, vertices, read_palette(record.records(dialect.palette_size, 2, "palette"), bone_count)};
}

void read_clusters(Reader chunk, const Dialect& dialect, const std::vector<Lod>& lods, File& file) {
  std::vector<ModelPart>& parts = file.parts;
  std::size_t draws = 0;
  for (const Lod& lod : lods) {
    draws += lod.draws.size();
  }
  // Each cluster is drawn once, so there are as many clusters as draws.
  const std::size_t derived = (chunk.size() - std::min(chunk.size(), 4 * parts.size())) / std::max<Index>(draws, 1);
  const std::size_t size = dialect.cluster_size != 0 ? dialect.cluster_size : derived;
  const auto refuse_size = [&] { refuse("record size", "clusters of {} bytes do not fill the SULC chunk", size); };
  for (ModelPart& part : parts) {
    const std::uint32_t count = chunk.u32("cluster count");
    if (std::uint64_t{count} * size > chunk.remaining()) {
      refuse_size();
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      part.clusters.push_back(read_cluster(chunk.take(size), dialect, file.bones.size()));
    }
  }
  if (!chunk.at_end()) {
    refuse_size();
  }
}

/// The size of an entry differs between versions, but its first eight bytes do not.
void read_placements(Reader chunk, std::vector<ModelPart>& parts) {
  const std::uint32_t count = chunk.count(8, "part count");
  if (count != parts.size() || (count > 0 && chunk.remaining() % count != 0)) {
    refuse("record size", "the DIKS chunk does not hold {} equal entries", parts.size());
  }
  const std::size_t size = chunk.remaining() / std::max(count, 1U);
  for (ModelPart& part : parts) {
    if (const std::uint32_t node = chunk.take(size).at(4).u32("placement") >> 16U; node != 0xFFFF) {
      part.node = node;
    }
  }
}

std::vector<MaterialEntry> read_materials(const std::vector<Chunk>& chunks, const Dialect& dialect, Outline outline) {
  Reader chunk = require_chunk(chunks, "LTMR");
  const std::uint32_t count = chunk.count(5, "material count");
  check_limit(count, limits::xbg_materials, "materials");
  chunk.skip(dialect.pads_material_count ? 4 : 0);
  const auto embedded = read_embedded(chunks, outline);
  std::vector<MaterialEntry> materials(count);
  for (MaterialEntry& material : materials) {
    material.path = read_string(chunk, "material path");
    material.name = dialect.names_materials ? read_string(chunk, "material name") : file_stem(material.path);
    if (const auto found = embedded.find(lower_case(file_name(material.path))); found != embedded.end()) {
      material.embedded = found->second;
    }
    outline.child(material.name).set("path", material.path);
  }
  return materials;
}

std::vector<Bone> read_bones(const std::vector<Chunk>& chunks, Outline outline) {
  std::vector<glm::mat4> matrices;
  if (std::optional<Reader> chunk = find_chunk(chunks, "MB2O")) {
    const std::uint32_t count = chunk->u32("matrix count");
    matrices = read_matrices(*chunk, count);
  }
  Reader nodes = require_chunk(chunks, "EDON");
  std::vector<Bone> bones(nodes.count(73, "node count"));
  outline.set("count", bones.size());
  outline.set("bind matrices", matrices.size());
  for (Index i = 0; i < bones.size(); ++i) {
    bones[i] = read_bone(nodes, i, matrices);
    if (const Outline line = outline.child(bones[i].name); line && bones[i].parent) {
      line.set("parent", bones[*bones[i].parent].name);
    }
  }
  return bones;
}

std::vector<Lod> read_lods(const std::vector<Chunk>& chunks, const Dialect& dialect) {
  Reader chunk = require_chunk(chunks, "SDOL");
  const std::uint32_t count = chunk.u32("LOD count");
  check_limit(count, limits::xbg_lods, "levels of detail");
  chunk.skip(dialect.counts_all_buffers ? 4 : 0);
  std::vector<Lod> lods(count);
  for (Lod& lod : lods) {
    lod = read_lod(chunk, dialect);
  }
  return lods;
}

void read_parts(const std::vector<Chunk>& chunks, const Dialect& dialect, const std::vector<Lod>& lods, File& file) {
  constexpr std::size_t before_name = bounds_size + 12;
  Reader chunk = require_chunk(chunks, "DNKS");
  file.parts.resize(chunk.count(before_name + 5, "part count"));
  for (ModelPart& part : file.parts) {
    chunk.skip(before_name, "distance, bounds and LOD");
    part.name = read_string(chunk, "part name");
    file.part_names.push_back(part.name);
  }
  read_clusters(require_chunk(chunks, "SULC"), dialect, lods, file);
  read_placements(require_chunk(chunks, "DIKS"), file.parts);
}

Scales read_scales(const std::vector<Chunk>& chunks) {
  Reader positions = require_chunk(chunks, "PMCP");
  Reader uvs = require_chunk(chunks, "PMCU");
  return {glm::vec3(positions.f32("position bias")), glm::vec3(positions.f32("position scale")), uvs.f32("UV bias"),
          uvs.f32("UV scale")};
}

/// Follows each draw record to its part, cluster and buffer.
std::vector<PartDraw> draws_of(const Lod& lod, const File& file, const Dialect& dialect, Outline outline) {
  outline.set("distance", lod.distance);
  std::vector<PartDraw> draws;
  std::uint64_t indices = 0;
  std::uint64_t vertices = 0;
  for (const DrawRecord& draw : lod.draws) {
    const ModelPart& part = item_of(file.parts, draw.part, "part");
    const Cluster& cluster = item_of(part.clusters, draw.cluster, "cluster");
    const VertexBuffer& buffer = item_of(lod.buffers, draw.buffer, "buffer");
    if (cluster.triangles == 0) {
      continue;
    }
    const std::uint64_t lowest = std::uint64_t{draw.last_vertex} + 1 - cluster.vertices;
    if (lowest > draw.last_vertex) {
      refuse("indices", "a draw of {} vertices ends at vertex {}", cluster.vertices, draw.last_vertex);
    }
    VertexLayout layout = layout_of(buffer.flags, buffer.stride, vertex_fields(dialect.ten_bit_directions));
    draws.emplace_back(
        &part, DrawCall{slice(lod.vertices, buffer.offset, std::uint64_t{buffer.vertices} * buffer.stride, "vertex"),
                        slice(lod.indices, std::uint64_t{draw.first_index} * 2, cluster.triangles * 6U, "index"),
                        std::move(layout), static_cast<std::uint32_t>(lowest), draw.last_vertex,
                        cluster.palette.empty() ? nullptr : &cluster.palette, cluster.material});
    check_reuse(indices += 3U * cluster.triangles, lod.indices.size() / 2);
    check_reuse(vertices += cluster.vertices, lod.vertices.size() / 8);
    if (const Outline line = outline.child(part.name)) {
      line.set("triangles", cluster.triangles);
      line.set("vertices", cluster.vertices);
      line.set("stride", buffer.stride);
      line.set("material", item_of(file.materials, cluster.material, "material").name);
    }
  }
  return draws;
}

void read_tables(const std::vector<Chunk>& chunks, const Dialect& dialect, File& file, Outline outline) {
  file.materials = read_materials(chunks, dialect, outline.child("materials"));
  file.bones = read_bones(chunks, outline.child("bones"));
  const std::vector<Lod> lods = read_lods(chunks, dialect);
  read_parts(chunks, dialect, lods, file);
  file.lod_count = lods.size();
  for (const auto& [i, lod] : std::views::enumerate(lods)) {
    file.lods.push_back(draws_of(lod, file, dialect, outline.child(fmt::format("lod {}", i))));
  }
  if (!lods.empty()) {
    file.scales = read_scales(chunks);
    Reader box = require_chunk(chunks, "XOBB");
    file.box = {box.vec3("box minimum"), box.vec3("box maximum")};
  }
}

}  // namespace

File read(const Blob& bytes, Outline outline) {
  Reader header(bytes.bytes(), std::endian::little, outline);
  const std::string label = read_label(header, "HSEM", outline);
  // The chunks come before the dialect, so that `dump` lists those of an unknown version.
  const std::vector<Chunk> chunks = within(label, [&] { return read_chunks(bytes.bytes(), outline.child("chunks")); });
  const Dialect& dialect = dialect_of(label, dialects, outline);
  File file{ModelFile{bytes, dialect.version}};
  within(file.version.title(), [&] { read_tables(chunks, dialect, file, outline); });
  return file;
}

}  // namespace ripkit::ubisoft::hsem
