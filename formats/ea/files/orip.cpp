#include "ea/files/orip.hpp"

#include "ea/files/placement.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

struct OripTables {
  std::vector<glm::ivec3> vertices;
  std::vector<glm::ivec2> texels;
  std::vector<std::string> pictures;
  /// Indices of vertices and of texels, in one list.
  Reader corners;
};

template <typename Point, typename Stored>
std::array<Point, 4> look_up_corners(Reader indices, unsigned count, const std::vector<Stored>& stored,
                                     std::string_view what) {
  std::array<Point, 4> points{};
  for (unsigned k = 0; k < count; ++k) {
    points[k] = Point(item_at(stored, indices.u32(), what));
  }
  return points;
}

void read_orip_polygon(Reader& record, const OripTables& tables, std::vector<OripPolygon>& polygons) {
  const unsigned count = record.u8("type") & 7U;
  const std::uint8_t flags = record.u8("flags");
  const std::uint8_t texture = record.u8("texture");
  record.skip(1);
  const std::uint64_t first_vertex = record.u32("first vertex corner");
  const std::uint64_t first_texel = record.u32("first UV corner");
  if (count != 3 && count != 4) {
    return;
  }
  const auto indices_at = [&](std::uint64_t first) {
    return tables.corners.at(tables.corners.position() + 4 * first, "corners");
  };
  OripPolygon polygon{count, (flags & 1U) != 0, (flags & 2U) != 0, item_at(tables.pictures, texture, "texture")};
  polygon.positions = look_up_corners<glm::vec3>(indices_at(first_vertex), count, tables.vertices, "vertex");
  if ((flags & 0x10U) != 0) {
    polygon.texels = look_up_corners<glm::vec2>(indices_at(first_texel), count, tables.texels, "UV");
  }
  polygons.push_back(std::move(polygon));
}

}  // namespace

std::vector<OripPolygon> read_orip(const Source& source, Outline outline) {
  const Blob bytes = source.read();
  Reader file(bytes.bytes(), std::endian::little, outline);
  file.expect("ORIP", "magic");
  file.seek(16);
  const std::uint32_t vertex_count = file.u32("vertex count");
  file.skip(4);
  Reader vertices = file.at(file.u32("vertex offset"), "vertices");
  const std::uint32_t texel_count = file.u32("UV count");
  Reader texels = file.at(file.u32("UV offset"), "UVs");
  const std::uint32_t polygon_count = file.u32("polygon count");
  check_limit(polygon_count, limits::nfs_polygons, "polygons");
  Reader records = file.at(file.u32("polygon offset"), "polygons").records(polygon_count, 12, "polygons");
  outline.set("name", file.text(12, "name"));
  const std::uint32_t texture_count = file.u32("texture count");
  Reader textures = file.at(file.u32("texture offset"), "textures").records(texture_count, 20, "textures");
  file.seek(80);
  OripTables tables{.corners = file.at(file.u32("corner offset"), "corners")};
  outline.set("vertices", vertex_count);
  outline.set("polygons", polygon_count);

  tables.vertices = vertices.array<glm::ivec3>(vertex_count, "vertices");
  tables.texels = texels.array<glm::ivec2>(texel_count, "UVs");
  while (!textures.at_end()) {
    tables.pictures.emplace_back(textures.take(20).at(8).text(4, "picture"));
  }
  std::vector<OripPolygon> polygons;
  while (!records.at_end()) {
    read_orip_polygon(records, tables, polygons);
  }
  return polygons;
}

}  // namespace ripkit::ea
