#include "ea/files/trk.hpp"

#include <ranges>

namespace ripkit::ea {
namespace {

constexpr std::uint32_t trk_version = 22;
constexpr std::uint32_t col_version = 11;
constexpr float trk_unit = 256;

namespace section_id {
constexpr std::uint16_t textures = 2;
constexpr std::uint16_t objects = 7;
constexpr std::uint16_t models = 8;
constexpr std::uint16_t centre_line = 15;
constexpr std::uint16_t more_objects = 18;
}  // namespace section_id

/// Takes the pieces that a table of offsets points to. They may not add up to more than the whole, so no table can
/// make the same bytes be read over and over.
class SizedPieces {
 public:
  explicit SizedPieces(const Reader& whole) : whole_(whole), left_(whole.size()) {}

  /// The piece starts with its size.
  Reader at(std::uint64_t position, std::string_view what) {
    Reader start = whole_.at(position, what);
    const Reader piece = start.take(Reader(start).u32(), what);
    if (piece.size() > left_) {
      start.reject(Code::malformed, "a {} overlaps others", what);
    }
    left_ -= piece.size();
    return piece;
  }

 private:
  Reader whole_;
  std::uint64_t left_;
};

struct TrkSection {
  std::uint16_t id;
  std::uint16_t count;
  Reader records;
};

/// The `count` offsets in `table` count from `base`.
std::vector<TrkSection> read_trk_sections(const Reader& whole, Reader table, std::uint32_t count, std::uint64_t base) {
  SizedPieces pieces(whole);
  std::vector<TrkSection> sections;
  for (const std::uint32_t offset : table.array<std::uint32_t>(count, "section offsets")) {
    Reader section = pieces.at(base + offset, "section");
    section.u32("section size");
    const std::uint16_t id = section.u16("section id");
    const std::uint16_t records = section.u16("record count");
    sections.push_back({id, records, section});
  }
  return sections;
}

void read_trk_polygons(Reader& reader, std::uint16_t count, std::size_t vertex_count,
                       std::vector<TrkPolygon>& polygons) {
  for (Reader records = reader.records(count, 8, "polygons"); !records.at_end();) {
    const std::uint16_t texture = records.u16();
    records.skip(2);
    const glm::u8vec4 vertices = records.vector<4, std::uint8_t>();
    if (const unsigned last = std::max({vertices.x, vertices.y, vertices.z, vertices.w}); last >= vertex_count) {
      records.reject(Code::malformed, "there is no vertex {}: the list has {}", last, vertex_count);
    }
    polygons.push_back({texture, vertices});
  }
}

void read_trk_vertices(Reader& reader, std::uint16_t count, glm::vec3 origin, std::vector<glm::vec3>& vertices) {
  for (Reader records = reader.records(count, 6, "vertices"); !records.at_end();) {
    vertices.push_back(origin + read_short_point(records, trk_unit));
  }
}

TrkModel read_trk_model(Reader& section) {
  Reader record = section.take(Reader(section).u32());
  record.u32("model size");
  const std::uint16_t vertex_count = record.u16("vertex count");
  const std::uint16_t polygon_count = record.u16("polygon count");
  TrkModel model;
  read_trk_vertices(record, vertex_count, glm::vec3(0), model.vertices);
  read_trk_polygons(record, polygon_count, vertex_count, model.polygons);
  return model;
}

void read_trk_object(Reader& section, std::vector<TrkObject>& objects, Diagnostics& diagnostics) {
  Reader record = section.take(Reader(section).u16());
  record.u16("object size");
  const std::uint8_t type = record.u8("object type");
  const std::uint8_t model = record.u8("model");
  if (type == 1 || type == 4) {
    objects.push_back({model, standing_at(read_fixed_point(record, "position"))});
  } else if (type == 3) {
    objects.push_back({model, read_motion(record)});
  } else {
    diagnostics.warn(Code::unsupported, fmt::format("left out: objects of the unknown type {}", type));
  }
}

TrkScenery read_trk_scenery(const std::vector<TrkSection>& sections, Diagnostics& diagnostics) {
  TrkScenery scenery;
  for (TrkSection section : sections) {
    if (section.id == section_id::models) {
      for (unsigned i = 0; i < section.count; ++i) {
        scenery.models.push_back(read_trk_model(section.records));
      }
    } else if (section.id == section_id::objects || section.id == section_id::more_objects) {
      for (unsigned i = 0; i < section.count; ++i) {
        read_trk_object(section.records, scenery.objects, diagnostics);
      }
    }
  }
  for (const TrkObject& object : scenery.objects) {
    item_at(scenery.models, object.model, "model");
  }
  return scenery;
}

TrkBlock read_trk_block(Reader block, const std::vector<glm::vec3>& centres, Diagnostics& diagnostics) {
  block.u32("block size");
  block.seek(8);
  const std::uint16_t section_count = block.u16("section count");
  block.seek(12);
  const std::uint32_t number = block.u32("block number");
  const glm::vec3 centre = item_at(centres, number, "block centre");
  block.seek(64);
  const std::uint64_t table = std::uint64_t{64} + block.u32("section table offset");
  const std::uint16_t shared_count = block.u16("vertices shared with the next block");
  block.seek(74);
  const std::uint16_t own_count = block.u16("own vertices");
  Reader counts = block.take(12, "polygon counts");

  TrkBlock result;
  read_trk_vertices(block, shared_count, centres[(number + 1) % centres.size()], result.vertices);
  read_trk_vertices(block, own_count, centre, result.vertices);
  for (std::vector<TrkPolygon>& terrain : std::views::reverse(result.terrain)) {
    read_trk_polygons(block, counts.u16(), result.vertices.size(), terrain);
    read_trk_polygons(block, counts.u16(), result.vertices.size(), terrain);
  }
  if (section_count > 0) {
    const std::vector<TrkSection> sections =
        read_trk_sections(block, block.at(table, "section table"), section_count, 0);
    result.scenery = read_trk_scenery(sections, diagnostics);
  }
  return result;
}

std::vector<ColTexture> read_col_textures(TrkSection section) {
  if (section.count > 0 && section.records.remaining() == std::size_t{8} * section.count) {
    fail(Code::unsupported, "it belongs to Need for Speed III, and not to II");
  }
  std::vector<ColTexture> textures;
  for (Reader records = section.records.records(section.count, 10, "textures"); !records.at_end();) {
    const std::uint16_t picture = records.u16("picture");
    const std::uint16_t flags = records.u16("flags");
    records.skip(6);
    // Bits 9, 10 and 11 stand for one, two and three quarters.
    textures.push_back({picture, static_cast<unsigned>(std::bit_width(bits(flags, 9, 3))), (flags & 0x10U) != 0});
  }
  return textures;
}

}  // namespace

Match probe_trk(const Probe& file) {
  // The fibre tracks of TrackVis start with "TRACK".
  const bool has_magic = starts_with(file.head, "TRAC") && Reader(file.head).at(4).u32() < 256;
  return has_magic && !starts_with(file.head, "TRACK") ? Match::certain : Match::no;
}

std::vector<TrkBlock> read_trk(const ReadContext& context) {
  const Blob bytes = context.source.read();
  Reader file(bytes.bytes(), std::endian::little, context.outline);
  file.expect("TRAC", "magic");
  if (const std::uint32_t version = file.u32("version"); version != trk_version) {
    file.reject(Code::unsupported, "a TRK of version {}, where Need for Speed II has {}", version, trk_version);
  }
  file.skip(16);
  const std::uint32_t group_count = file.u32("group count");
  const std::uint32_t block_count = file.u32("block count");
  context.outline.set("blocks", block_count);
  const std::vector<std::uint32_t> groups = file.array<std::uint32_t>(group_count, "group offsets");
  std::vector<glm::vec3> centres;
  for (Reader records = file.records(block_count, 12, "block centres"); !records.at_end();) {
    centres.push_back(read_fixed_point(records));
  }

  SizedPieces pieces(file);
  std::vector<TrkBlock> blocks;
  for (const std::uint64_t start : groups) {
    Reader group = file.at(start + 4, "group");
    const std::uint32_t count = group.u32("blocks in group");
    group.skip(4);
    for (const std::uint32_t offset : group.array<std::uint32_t>(count, "block offsets")) {
      const std::string name = fmt::format("block {}", blocks.size());
      within(name, [&] {
        Reader block = pieces.at(start + offset, "block");
        block.describe_in(context.outline.verbose() ? context.outline.child(name) : Outline());
        blocks.push_back(read_trk_block(block, centres, context.diagnostics));
      });
    }
  }
  if (blocks.size() != block_count) {
    fail(Code::malformed, "the groups hold {} blocks, but the header declares {}", blocks.size(), block_count);
  }
  return blocks;
}

Col read_col(const ReadContext& context) {
  const Blob bytes = context.source.read();
  Reader file(bytes.bytes(), std::endian::little, context.outline);
  file.expect("COLL", "magic");
  if (const std::uint32_t version = file.u32("version"); version != col_version) {
    file.reject(Code::unsupported, "a COL of version {}, where Need for Speed II has {}", version, col_version);
  }
  file.u32("size");
  const std::uint32_t section_count = file.u32("section count");
  const std::vector<TrkSection> sections = read_trk_sections(file, file, section_count, file.position());
  Col col;
  for (TrkSection section : sections) {
    if (section.id == section_id::textures) {
      col.textures = read_col_textures(section);
    } else if (section.id == section_id::centre_line) {
      for (Reader points = section.records.records(section.count, 36, "centre line"); !points.at_end();) {
        col.centre_line.push_back(read_fixed_point(points));
        points.skip(24);
      }
    }
  }
  col.scenery = read_trk_scenery(sections, context.diagnostics);
  context.outline.set("textures", col.textures.size());
  context.outline.set("models", col.scenery.models.size());
  context.outline.set("objects", col.scenery.objects.size());
  return col;
}

}  // namespace ripkit::ea
