#include "vdrift/files/joe.hpp"

#include "base/content.hpp"
#include "base/reader.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::uint32_t joe_version = 3;
constexpr std::size_t header_size = 16;

JoeFrame read_frame(Reader& file, std::uint32_t triangle_count, Outline outline) {
  Reader triangles = file.records(triangle_count, JoeFrame::triangle_size, "triangles");
  // The arrays follow in another order than their counts.
  const std::uint32_t position_count = file.u32("position count");
  const std::uint32_t uv_count = file.u32("UV count");
  const std::uint32_t normal_count = file.u32("normal count");
  const JoeFrame frame{triangles.rest(), file.records(position_count, 12, "positions").rest(),
                       file.records(normal_count, 12, "normals").rest(), file.records(uv_count, 8, "UVs").rest()};
  for (; !triangles.at_end(); triangles.skip(12)) {
    const glm::u16vec3 corners = triangles.vector<3, std::uint16_t>();
    if (const unsigned highest = std::max({corners.x, corners.y, corners.z}); highest >= position_count) {
      triangles.reject(Code::malformed, "a triangle uses position {}, but there are {}", highest, position_count);
    }
  }
  outline.set("positions", position_count);
  outline.set("normals", normal_count);
  outline.set("uvs", uv_count);
  return frame;
}

/// Many real meshes lack the magic, so their size has to tell.
bool has_size_of_one_frame(const Source& source, std::uint64_t triangle_count) {
  const std::uint64_t counts_at = header_size + triangle_count * JoeFrame::triangle_size;
  const Blob bytes = source.read(counts_at, 12);
  const glm::vec<3, std::uint64_t> counts = Reader(bytes.bytes()).vector<3, std::uint32_t>();
  return source.size() == counts_at + 12 + 12 * counts.x + 8 * counts.y + 12 * counts.z;
}

}  // namespace

Joe read_joe(const Source& source, Outline outline) {
  Blob bytes = source.read();
  Reader file(bytes.bytes(), std::endian::little, outline);
  file.text(4, "magic");
  const std::uint32_t version = file.u32("version");
  outline.set("version", version);
  if (version != joe_version) {
    file.reject(Code::unsupported, "expected JOE version {}, found {}", joe_version, version);
  }
  const std::uint32_t triangle_count = file.u32("triangle count");
  const std::uint32_t frame_count = file.u32("frame count");
  outline.set("triangles", triangle_count);
  outline.set("frames", frame_count);
  if (frame_count == 0) {
    file.reject(Code::malformed, "expected at least one frame");
  }
  const JoeFrame first_frame = read_frame(file, triangle_count, outline);
  file.describe_in({});
  for (std::uint32_t later = 1; later < frame_count; ++later) {
    read_frame(file, triangle_count, {});
  }
  require_end(file);
  return {std::move(bytes), frame_count, first_frame};
}

Buffer write_joe(const Joe& original, const JoeFrame& frame) {
  const auto count = [](Bytes array, std::size_t size) { return static_cast<std::uint32_t>(array.size() / size); };
  const std::array header{Reader(original.bytes.bytes()).u32(), joe_version,
                          count(frame.triangles, JoeFrame::triangle_size), std::uint32_t{1}};
  const std::array counts{count(frame.positions, 12), count(frame.uvs, 8), count(frame.normals, 12)};
  Buffer file;
  for (const Bytes part :
       {bytes_of(header), frame.triangles, bytes_of(counts), frame.positions, frame.normals, frame.uvs}) {
    file.append_range(part);
  }
  return file;
}

Match probe_joe(const Probe& file) {
  // Early VDrift tools gave their text files this extension.
  if (!starts_with(file.head, "IDP2") && file.head.size() > 4 && looks_like_text(file.head)) {
    return Match::namesake;
  }
  Reader header = Reader(file.head).at(4);
  if (header.u32() != joe_version) {
    return Match::no;
  }
  return starts_with(file.head, "IDP2") || has_size_of_one_frame(file.source, header.u32()) ? Match::certain
                                                                                            : Match::no;
}

}  // namespace ripkit::vdrift
