#include "ea/files/tri.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint32_t tri_version = 0x11;
constexpr std::size_t tri_chunk_table = 44;
constexpr std::size_t tri_row_table = 2444;
constexpr std::size_t tri_prop_header = 90644;
constexpr std::size_t tri_prop_magic = 90652;
constexpr std::size_t tri_chunk_size = 288;
/// The table of rows has a fixed size.
constexpr std::size_t tri_most_chunks = 600;

TriPropKind read_tri_kind(Reader record) {
  TriPropKind kind{};
  record.u8("flags");
  kind.type = record.u8("type");
  kind.ids[0] = record.u8("id");
  kind.ids[1] = record.u8("second id");
  const glm::vec3 size = read_fixed_point(record, "widths and height");
  kind.widths = {size.x, size.y};
  kind.height = size.z;
  return kind;
}

std::vector<TriProp> read_tri_props(Reader records) {
  std::vector<TriProp> props;
  while (!records.at_end()) {
    const std::int32_t row = records.i32("row");
    if (row < 0) {
      break;
    }
    const std::uint8_t kind = records.u8("kind");
    const float angle = static_cast<float>(records.u8("angle")) / 256;
    records.skip(4);
    props.push_back({static_cast<std::uint32_t>(row), kind, angle, read_short_point(records, 256)});
  }
  return props;
}

TriRow read_tri_row(Reader record, Reader& points) {
  TriRow row{};
  record.seek(7);
  row.mode = record.u8("mode");
  row.position = read_fixed_point(record, "position");
  record.seek(24);
  row.heading = static_cast<float>(bits(record.u16("heading"), 0, 14)) / 0x4000;
  for (std::size_t i = 0; i < row.points.size(); ++i) {
    const glm::vec3 origin = i == 0 ? row.position : row.points[i == 6 ? 0 : i - 1];
    row.points[i] = origin + read_short_point(points, 128);
  }
  return row;
}

void read_tri_chunk(Reader record, Reader rows, Tri& tri) {
  record.expect("TRKD", "chunk magic");
  record.seek(13);
  TriChunk& chunk = tri.chunks.emplace_back();
  chunk.has_fence = record.u8("fence") != 0;
  for (std::uint8_t& texture : chunk.textures) {
    texture = record.u8("texture");
  }
  while (!rows.at_end()) {
    tri.rows.push_back(read_tri_row(rows.take(36), record));
  }
}

}  // namespace

Match probe_tri(const Probe& file) {
  Reader head(file.head);
  if (head.u32() != tri_version) {
    return Match::no;
  }
  if (file.source.size() >= tri_prop_magic + 4 && starts_with(file.source.read(tri_prop_magic, 4).bytes(), "SJBO")) {
    return Match::certain;
  }
  // One that is damaged still starts with the offsets of its chunks.
  head.seek(tri_chunk_table);
  return head.vector<2, std::uint32_t>() == glm::uvec2(0, tri_chunk_size) ? Match::possible : Match::no;
}

Tri read_tri(const ReadContext& context) {
  const Outline outline = context.outline;
  const Blob bytes = context.source.read();
  Reader file(bytes.bytes(), std::endian::little, outline);
  if (const std::uint32_t version = file.u32("version"); version != tri_version) {
    file.reject(Code::unsupported, "a TRI of version {}, where The Need for Speed has {}", version, tri_version);
  }
  Tri tri{.is_circuit = file.u16("loop chunk") != 0};
  const std::uint16_t chunk_count = file.u16("chunk count");
  if (chunk_count > tri_most_chunks) {
    file.reject(Code::malformed, "{} chunks, where the table of rows has room for {}", chunk_count, tri_most_chunks);
  }
  outline.set("circuit", tri.is_circuit);
  outline.set("chunks", chunk_count);
  Reader rows = file.at(tri_row_table, "rows");

  file.seek(tri_prop_header, "props");
  const std::uint32_t kind_count = file.u32("prop kind count");
  const std::uint32_t prop_count = file.u32("prop count");
  file.expect("SJBO", "prop magic");
  file.skip(8);
  for (Reader kinds = file.records(kind_count, 16, "prop kinds"); !kinds.at_end();) {
    tri.kinds.push_back(read_tri_kind(kinds.take(16)));
  }
  tri.props = read_tri_props(file.records(prop_count, 16, "props"));
  outline.set("props", tri.props.size());

  for (unsigned i = 0; i < chunk_count; ++i) {
    const std::string name = fmt::format("chunk {}", i);
    const Outline own = outline.verbose() ? outline.child(name) : Outline();
    file.describe_in(own);
    rows.describe_in(own);
    within(name, [&] {
      const Reader record = file.take(tri_chunk_size, "chunk");
      read_tri_chunk(record, rows.records(TriChunk::row_count, 36, "rows"), tri);
    });
  }
  return tri;
}

}  // namespace ripkit::ea
