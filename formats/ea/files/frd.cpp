// An FRD has no offsets, so it is read straight through.
#include "ea/files/frd.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "ea/files/directory.hpp"

namespace ripkit::ea {
namespace {

constexpr std::string_view frd_magic = "\x35\x01\xEF\xBE";
constexpr std::size_t frd_polygon_size = 14;

std::vector<FrdVertex> read_frd_vertices(Reader& file, std::uint32_t count) {
  Reader positions = file.records(count, 12, "vertices");
  Reader colors = file.records(count, 4, "vertex colours");
  std::vector<FrdVertex> vertices(count);
  for (FrdVertex& vertex : vertices) {
    vertex.position = positions.vec3();
    const glm::u8vec4 bgra = colors.vector<4, std::uint8_t>();
    vertex.color = {bgra[2], bgra[1], bgra[0], bgra[3]};
  }
  return vertices;
}

void read_frd_polygons(Reader& file, std::uint32_t count, std::vector<FrdPolygon>& polygons) {
  for (Reader records = file.records(count, frd_polygon_size, "polygons"); !records.at_end();) {
    const glm::u16vec4 vertices = records.vector<4, std::uint16_t>();
    const std::uint16_t texture = records.u16();
    records.skip(2);
    const std::uint8_t flags = records.u8();
    records.skip(1);
    polygons.push_back({vertices, texture, (flags & 0x10U) != 0, (flags & 0x04U) != 0});
  }
}

FrdBlock read_frd_block(Reader& file) {
  file.vec3("centre");
  file.skip(48, "outline");
  const std::uint32_t vertex_count = file.u32("vertex count");
  file.skip(20, "vertex counts by detail");
  FrdBlock block{.vertices = read_frd_vertices(file, vertex_count)};
  file.skip(1200, "neighbours");
  file.u32("first road position");
  Reader counts = file.take(28, "record counts");
  for (const std::size_t size : {8, 8, 12, 20, 20, 16}) {
    file.records(counts.u32(), size, "road data");
  }
  for (Reader lights = file.records(counts.u32(), 16, "lights"); !lights.at_end();) {
    const glm::vec3 position = read_fixed_point(lights);
    block.lights.push_back({position, lights.u32()});
  }
  return block;
}

void read_frd_list(Reader& file, std::vector<FrdPolygon>& polygons) {
  const std::uint32_t count = file.u32("polygon count");
  if (count > 0 && file.u32("polygon count again") != count) {
    file.reject(Code::malformed, "expected the polygon count {} again", count);
  }
  read_frd_polygons(file, count, polygons);
}

void read_frd_layer(Reader& file, std::vector<FrdPolygon>& polygons) {
  if (file.u32("polygons in layer") == 0) {
    return;
  }
  for (std::uint32_t left = file.count(4, "object count"); left > 0; --left) {
    if (file.u32("object type") == 1) {
      read_frd_polygons(file, file.u32("polygon count"), polygons);
    }
  }
}

void read_frd_polygon_set(Reader& file, FrdBlock& block) {
  for (std::vector<FrdPolygon>& terrain : std::views::reverse(block.terrain)) {
    read_frd_list(file, terrain);
    read_frd_list(file, terrain);
  }
  read_frd_list(file, block.lanes);
  for (int layer = 0; layer < 4; ++layer) {
    read_frd_layer(file, block.scenery);
  }
}

FrdObject read_frd_object(Reader& file) {
  constexpr std::uint32_t moving = 3;
  constexpr std::uint32_t standing = 4;
  const std::uint32_t type = file.u32("object type");
  if (type != moving && type != standing) {
    file.reject(Code::unsupported, "a placed object has the unknown type {}", type);
  }
  FrdObject object;
  if (type == moving) {
    file.skip(28);
    object.placement = read_motion(file);
  } else {
    file.skip(8);
    object.placement = standing_at(file.vec3("position"));
    file.skip(4);
  }
  object.vertices = read_frd_vertices(file, file.u32("vertex count"));
  read_frd_polygons(file, file.u32("polygon count"), object.polygons);
  return object;
}

FrdTexture read_frd_texture(Reader& file) {
  FrdTexture texture{};
  file.vector<2, std::uint16_t>("size");
  file.skip(4);
  for (glm::vec2& uv : texture.uvs) {
    uv = file.vec2("uv");
  }
  texture.additive = (file.u32("flags") & 2U) != 0;
  texture.is_lane = file.u8("is lane") == 1;
  texture.picture = file.u16("picture");
  return texture;
}

Frd read_frd_tables(Reader& file, std::uint64_t block_count, Outline outline) {
  const auto read_part = [&](std::string_view kind, std::uint64_t number, const auto& read) {
    const std::string name = fmt::format("{} {}", kind, number);
    file.describe_in(outline.verbose() ? outline.child(name) : Outline());
    within(name, read);
    file.describe_in(outline);
  };
  Frd frd;
  for (std::uint64_t i = 0; i < block_count; ++i) {
    read_part("block", i, [&] { frd.blocks.push_back(read_frd_block(file)); });
  }
  for (std::uint64_t i = 0; i < block_count; ++i) {
    read_part("polygon set", i, [&] { read_frd_polygon_set(file, frd.blocks[i]); });
  }
  for (std::uint64_t group = 0; group <= 4 * block_count; ++group) {
    for (std::uint32_t left = file.count(36, "placed object count"); left > 0; --left) {
      read_part("object", frd.objects.size(), [&] { frd.objects.push_back(read_frd_object(file)); });
    }
  }
  outline.set("placed objects", frd.objects.size());
  for (std::uint32_t left = file.count(47, "texture count"); left > 0; --left) {
    read_part("texture", frd.textures.size(), [&] { frd.textures.push_back(read_frd_texture(file)); });
  }
  outline.set("textures", frd.textures.size());
  return frd;
}

}  // namespace

Match probe_frd(const Probe& file) {
  return starts_with(file.head, frd_magic) ? Match::certain : namesake_if_text(file);
}

Frd read_frd(const ReadContext& context) {
  const Blob bytes = context.source.read();
  Reader file(bytes.bytes(), std::endian::little, context.outline);
  const bool has_magic = starts_with(file.bytes(28, "header"), frd_magic);
  const std::uint64_t block_count = std::uint64_t{file.u32("last block")} + 1;
  // High Stakes has a count of road positions here, eight to a block, where this game has a float.
  if ((std::uint64_t{Reader(file).u32()} + 7) / 8 == block_count) {
    fail(Code::unsupported, "a track of Need for Speed: High Stakes, whose layout ripkit does not read");
  }
  context.outline.set("blocks", block_count);
  std::expected<Frd, Error> frd = attempt([&] { return read_frd_tables(file, block_count, context.outline); });
  // Few files have shown the magic, so one without it is taken if its tables fill it exactly.
  if (!has_magic && !(frd && file.at_end())) {
    fail(Code::unsupported, "an FRD of unknown layout: it has neither the magic nor the tables of Need for Speed III");
  }
  if (!frd) {
    throw Error(frd.error());
  }
  if (!file.at_end()) {
    context.diagnostics.warn(
        Code::malformed, fmt::format("offset {:#x}: {} after the textures, where the file should end", file.offset(),
                                     counted(file.remaining(), "byte")));
  }
  return std::move(*frd);
}

}  // namespace ripkit::ea
