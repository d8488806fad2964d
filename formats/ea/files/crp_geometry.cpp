#include "ea/files/crp_geometry.hpp"

#include <unordered_map>

namespace ripkit::ea {
namespace {

enum class CrpTopology : std::uint16_t { strip = 1, triangles = 3, quads = 4 };

struct CrpStreamKind {
  std::string_view tag;
  std::uint32_t element_size;
};

/// By the number that a stream gives: positions, normals, UVs and colours.
constexpr std::array<CrpStreamKind, 4> crp_stream_kinds{{{"vt", 16}, {"nm", 16}, {"uv", 8}, {"df", 4}}};

/// A run of elements in one of the article's items, and the element that each corner takes.
struct CrpStream {
  Reader item;
  std::uint32_t element_size;
  std::uint64_t start;
  std::uint16_t length;
  /// Without one, corner k takes element k.
  std::optional<Bytes> list;

  std::uint32_t element_of(std::uint32_t corner) const { return list ? (*list)[corner] : corner; }
  std::uint64_t offset_of(std::uint32_t corner) const {
    return start + std::uint64_t{element_of(corner)} * element_size;
  }
  Reader at(std::uint32_t corner) const { return item.at(offset_of(corner), "a vertex"); }
};

using CrpStreams = std::array<std::optional<CrpStream>, crp_stream_kinds.size()>;

/// `primitive` stands at its number of streams.
CrpStreams read_crp_streams(Reader primitive, std::uint32_t corners, const CrpTree& tree, const CrpArticle& article) {
  constexpr std::uint32_t most_streams = 16;
  constexpr std::uint16_t no_list = 0xFFFF;
  const std::uint32_t stream_count = primitive.u32("streams");
  if (stream_count > most_streams) {
    primitive.reject(Code::malformed, "a primitive has {} streams", stream_count);
  }
  const std::uint32_t list_count = primitive.u32("index lists");
  Reader records = primitive.records(stream_count, 16, "streams");
  const Reader lists = primitive.records(list_count, 8, "index lists");
  const Reader indices = primitive.take(primitive.remaining());
  CrpStreams streams;
  while (!records.at_end()) {
    records.skip(4);
    const std::uint32_t start = records.u32();
    const std::uint16_t length = records.u16();
    const std::uint16_t kind = records.u16();
    const std::uint16_t index = records.u16();
    const std::uint16_t list = records.u16();
    // Only in a track is the fourth kind known to be colours.
    if (kind >= (tree.is_track ? 4 : 3)) {
      continue;
    }
    const auto [tag, element_size] = crp_stream_kinds[kind];
    const CrpItem* item = article.find(tag, index);
    if (item == nullptr || start % element_size != 0) {
      records.reject(Code::malformed, "a primitive uses byte {} of item {} {}, where no element starts", start, tag,
                     index);
    }
    streams[kind] = CrpStream{tree.open(*item, tag), element_size, start, length};
    if (list != no_list) {
      const std::uint32_t offset = lists.at(8U * list + 4, "an index list").u32("offset of an index list");
      streams[kind]->list = indices.at(offset, "indices").bytes(corners, "indices");
    }
  }
  if (!streams.front()) {
    primitive.reject(Code::malformed, "a primitive has no positions");
  }
  return streams;
}

/// No real track has been seen, so a track must agree with all that a car is known to agree with.
void check_track_streams(const CrpStreams& streams, std::uint32_t corners) {
  for (const std::optional<CrpStream>& stream : streams) {
    if (!stream) {
      continue;
    }
    if (stream->item.size() % stream->element_size != 0 || stream->length % stream->element_size != 0) {
      stream->item.reject(Code::unsupported, "the elements of a stream do not have {} bytes", stream->element_size);
    }
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
      if (stream->element_of(corner) >= stream->length / stream->element_size) {
        stream->item.reject(Code::unsupported, "corner {} lies past the {} bytes of its stream", corner,
                            stream->length);
      }
    }
  }
}

void add_crp_vertex(const CrpStreams& streams, std::uint32_t corner, const std::optional<Reader>& damage,
                    Primitive& geometry) {
  const auto& [positions, normals, uvs, colors] = streams;
  geometry.positions.push_back(positions->at(corner).vec3("position"));
  if (damage) {
    geometry.positions.back() += damage->at(positions->offset_of(corner), "damage").vec3("damage");
  }
  if (normals) {
    geometry.normals.push_back(normals->at(corner).vec3("normal"));
  }
  if (uvs) {
    geometry.uv_sets.resize(1);
    geometry.uv_sets.front().push_back(uvs->at(corner).vec2("UV"));
  }
  if (colors) {
    const glm::vec4 bgra(colors->at(corner).vector<4, std::uint8_t>("colour"));
    geometry.colors.emplace_back(glm::vec3(bgra.z, bgra.y, bgra.x) / 255.F, 1);
  }
}

/// Gives the vertex of each corner. Corners that agree in every stream share one.
std::vector<std::uint32_t> add_crp_vertices(const CrpStreams& streams, std::uint32_t corners,
                                            const std::optional<Reader>& damage, Primitive& geometry) {
  std::unordered_map<std::uint64_t, std::uint32_t> known;
  std::vector<std::uint32_t> vertices;
  for (std::uint32_t corner = 0; corner < corners; ++corner) {
    std::uint64_t elements = 0;
    for (const std::optional<CrpStream>& stream : streams) {
      elements = elements << 16U | (stream ? stream->element_of(corner) : 0);
    }
    const auto [vertex, is_new] = known.try_emplace(elements, static_cast<std::uint32_t>(known.size()));
    if (is_new) {
      add_crp_vertex(streams, corner, damage, geometry);
    }
    vertices.push_back(vertex->second);
  }
  return vertices;
}

std::vector<std::uint32_t> crp_triangles(CrpTopology topology, std::vector<std::uint32_t> corners) {
  if (topology == CrpTopology::triangles) {
    return corners;
  }
  std::vector<std::uint32_t> indices;
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    if (corners[a] != corners[b] && corners[b] != corners[c] && corners[a] != corners[c]) {
      indices.insert(indices.end(), {corners[a], corners[b], corners[c]});
    }
  };
  for (std::size_t i = 0; i + 2 < corners.size(); i += topology == CrpTopology::quads ? 4 : 1) {
    if (topology == CrpTopology::quads) {
      add(i, i + 1, i + 2);
      add(i, i + 2, i + 3);
    } else {
      add(i + i % 2, i + 1 - i % 2, i + 2);
    }
  }
  return indices;
}

CrpTopology read_crp_topology(Reader& primitive, std::uint32_t corners) {
  const std::uint16_t type = primitive.u16("type");
  const CrpTopology topology{type};
  if (topology != CrpTopology::strip && topology != CrpTopology::triangles && topology != CrpTopology::quads) {
    primitive.reject(Code::unsupported, "primitives of type {} are not read", type);
  }
  // The number of a type is also how many corners it takes at a time.
  if (corners % type != 0 || corners > 0xFFFF) {
    primitive.reject(Code::malformed, "a primitive of type {} cannot have {} corners", type, corners);
  }
  return topology;
}

}  // namespace

CrpPrimitive read_crp_primitive(const CrpTree& tree, const CrpArticle& article, const CrpItem& item,
                                const CrpItem* damage) {
  Reader header = tree.open(item, "a primitive");
  const CrpTopology topology = read_crp_topology(header, item.count);
  header.seek(4, "material");
  CrpPrimitive primitive{.material = header.u16("material"), .is_unconfirmed = topology != CrpTopology::triangles};
  if (!tree.materials.contains(primitive.material)) {
    header.reject(Code::malformed, "there is no material {}", primitive.material);
  }
  const CrpStreams streams = read_crp_streams(header.at(40, "streams"), item.count, tree, article);
  if (tree.is_track) {
    check_track_streams(streams, item.count);
  }
  const std::optional<Reader> offsets = damage != nullptr ? std::optional(tree.open(*damage, "damage")) : std::nullopt;
  primitive.geometry.indices =
      crp_triangles(topology, add_crp_vertices(streams, item.count, offsets, primitive.geometry));
  return primitive;
}

glm::mat4 read_crp_transform(const CrpTree& tree, const CrpArticle& article, unsigned level) {
  glm::mat4 matrix(1);
  if (const CrpItem* item = article.find("tr", level)) {
    Reader columns = tree.open(*item, "a transform");
    for (int i = 0; i < 4; ++i) {
      matrix[i] = {glm::vec3(columns.vec4("a transform")), matrix[i].w};
    }
  }
  return matrix;
}

}  // namespace ripkit::ea
