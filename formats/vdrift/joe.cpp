// JOE version 3: the meshes of VDrift and early Stunt Rally.
#include "vdrift/joe.hpp"

#include "base/content.hpp"
#include "base/reader.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::uint32_t joe_version = 3;
constexpr std::size_t header_size = 16;
constexpr std::size_t triangle_size = 18;

/// Each corner indexes three separate arrays.
struct Triangle {
  glm::u16vec3 positions, normals, uvs;
};

struct Frame {
  std::vector<Triangle> triangles;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;

  glm::vec3 normal_at(std::size_t index) const { return index < normals.size() ? normals[index] : glm::vec3(0); }

  glm::vec3 face(const Triangle& triangle) const {
    return face_normal(positions[triangle.positions.x], positions[triangle.positions.y],
                       positions[triangle.positions.z]);
  }

  glm::vec3 normal_sum(const Triangle& triangle) const {
    return normal_at(triangle.normals.x) + normal_at(triangle.normals.y) + normal_at(triangle.normals.z);
  }
};

Frame read_frame(Reader& file, std::uint32_t triangle_count) {
  Reader records = file.records(triangle_count, triangle_size, "triangles");
  // The arrays follow in another order than their counts.
  const std::uint32_t position_count = file.u32("position count");
  const std::uint32_t uv_count = file.u32("UV count");
  const std::uint32_t normal_count = file.u32("normal count");
  Frame frame{std::vector<Triangle>(triangle_count), file.array<glm::vec3>(position_count, "positions"),
              file.array<glm::vec3>(normal_count, "normals"), file.array<glm::vec2>(uv_count, "UVs")};
  for (Triangle& triangle : frame.triangles) {
    triangle.positions = records.vector<3, std::uint16_t>();
    if (const unsigned highest = std::max({triangle.positions.x, triangle.positions.y, triangle.positions.z});
        highest >= position_count) {
      records.reject(Code::malformed, "a triangle uses position {}, but there are {}", highest, position_count);
    }
    triangle.normals = records.vector<3, std::uint16_t>();
    triangle.uvs = records.vector<3, std::uint16_t>();
  }
  return frame;
}

glm::vec3 turned(glm::vec3 normal) { return {normal.x, -normal.z, normal.y}; }

bool is_sideways(glm::vec3 face, glm::vec3 normal) {
  const float face_square = glm::dot(face, face);
  const float normal_square = glm::dot(normal, normal);
  const float product = glm::dot(face, normal);
  return face_square > 1e-8F && normal_square > 1e-8F && product * product < 0.25F * face_square * normal_square;
}

/// An old converter turned positions to Z-up and forgot the normals.
bool repair_normals(Frame& frame) {
  std::size_t as_stored = 0;
  std::size_t when_turned = 0;
  for (const Triangle& triangle : frame.triangles) {
    const glm::vec3 face = frame.face(triangle);
    const glm::vec3 normal = frame.normal_sum(triangle);
    as_stored += is_sideways(face, normal) ? 1 : 0;
    when_turned += is_sideways(face, turned(normal)) ? 1 : 0;
  }
  const std::size_t tolerated = frame.triangles.size() / 4;
  if (as_stored <= tolerated || when_turned > tolerated) {
    return false;
  }
  std::ranges::transform(frame.normals, frame.normals.begin(), turned);
  return true;
}

std::size_t wind_by_normals(Frame& frame) {
  std::size_t reversed = 0;
  for (Triangle& triangle : frame.triangles) {
    if (glm::dot(frame.face(triangle), frame.normal_sum(triangle)) < 0) {
      for (glm::u16vec3* corners : {&triangle.positions, &triangle.normals, &triangle.uvs}) {
        std::swap(corners->y, corners->z);
      }
      ++reversed;
    }
  }
  return reversed;
}

/// Makes one vertex of each distinct position, normal and UV.
class Welder {
 public:
  Welder(const Frame& frame, Diagnostics& diagnostics)
      : frame_(frame), diagnostics_(diagnostics), latest_at_(frame.positions.size(), none) {
    primitive_.uv_sets.resize(frame.uvs.empty() ? 0 : 1);
    const std::size_t corners = frame.triangles.size() * 3;
    primitive_.indices.reserve(corners);
    const std::size_t likely =
        std::min(corners, std::max({frame.positions.size(), frame.normals.size(), frame.uvs.size()}));
    links_.reserve(likely);
    primitive_.positions.reserve(likely);
    primitive_.normals.reserve(likely);
    for (std::vector<glm::vec2>& uvs : primitive_.uv_sets) {
      uvs.reserve(likely);
    }
  }

  void add(const Triangle& triangle) {
    for (int corner = 0; corner < 3; ++corner) {
      if (!is_finite(frame_.positions[triangle.positions[corner]])) {
        diagnostics_.warn(Code::repaired, "triangles with a position that is not a number are left out");
        return;
      }
    }
    for (int corner = 0; corner < 3; ++corner) {
      primitive_.indices.push_back(vertex_for(triangle, corner));
    }
  }

  Primitive take() { return std::move(primitive_); }

 private:
  static constexpr std::uint32_t none = 0xFFFFFFFF;
  /// Keeps the time linear. Giving up only costs a repeated vertex.
  static constexpr int longest_search = 64;

  struct Link {
    glm::u16vec2 normal_and_uv;
    std::uint32_t earlier;
  };

  std::uint32_t vertex_for(const Triangle& triangle, int corner) {
    const glm::u16vec2 key(triangle.normals[corner], triangle.uvs[corner]);
    std::uint32_t& latest = latest_at_[triangle.positions[corner]];
    std::uint32_t known = latest;
    for (int step = 0; known != none && step < longest_search; ++step, known = links_[known].earlier) {
      if (links_[known].normal_and_uv == key) {
        return known;
      }
    }
    const auto vertex = static_cast<std::uint32_t>(links_.size());
    links_.push_back({key, latest});
    glm::vec3 normal = stored_normal(key.x);
    if (normal == glm::vec3(0)) {
      normal = unit_or(frame_.face(triangle), {0, 0, 1});  // of this triangle alone, so not shared
    } else {
      latest = vertex;
    }
    primitive_.positions.push_back(from_z_up(frame_.positions[triangle.positions[corner]]));
    primitive_.normals.push_back(from_z_up(normal));
    if (!frame_.uvs.empty()) {
      primitive_.uv_sets[0].push_back(stored_uv(key.y));
    }
    return vertex;
  }

  glm::vec3 stored_normal(std::size_t index) {
    if (index < frame_.normals.size() && is_finite(frame_.normals[index])) {
      return frame_.normals[index];
    }
    diagnostics_.warn(Code::repaired, "normals that are missing or not numbers are replaced by those of their faces");
    return glm::vec3(0);
  }

  glm::vec2 stored_uv(std::size_t index) {
    if (index < frame_.uvs.size() && is_finite(frame_.uvs[index])) {
      return frame_.uvs[index];
    }
    diagnostics_.warn(Code::repaired, "UVs that are missing or not numbers are replaced by 0, 0");
    return glm::vec2(0);
  }

  const Frame& frame_;
  Diagnostics& diagnostics_;
  /// The vertices at one position form a chain.
  std::vector<std::uint32_t> latest_at_;
  std::vector<Link> links_;
  Primitive primitive_;
};

/// Many real meshes lack the magic, so their size has to tell.
bool has_size_of_one_frame(const Source& source, std::uint64_t triangle_count) {
  const std::uint64_t counts_at = header_size + triangle_count * triangle_size;
  const Blob bytes = source.read(counts_at, 12);
  const glm::vec<3, std::uint64_t> counts = Reader(bytes.bytes()).vector<3, std::uint32_t>();
  return source.size() == counts_at + 12 + 12 * counts.x + 8 * counts.y + 12 * counts.z;
}

}  // namespace

Primitive read_joe(Bytes bytes, Winding winding, Diagnostics& diagnostics, Outline outline) {
  Reader file(bytes, std::endian::little, outline);
  file.u32("magic");
  if (const std::uint32_t version = file.u32("version"); version != joe_version) {
    file.reject(Code::unsupported, "expected JOE version {}, found {}", joe_version, version);
  }
  const std::uint32_t triangle_count = file.u32("triangle count");
  const std::uint32_t frame_count = file.u32("frame count");
  outline.set("triangles", triangle_count);
  outline.set("frames", frame_count);
  if (frame_count == 0) {
    file.reject(Code::malformed, "expected at least one frame");
  }
  Frame frame = read_frame(file, triangle_count);
  outline.set("positions", frame.positions.size());
  outline.set("normals", frame.normals.size());
  outline.set("uvs", frame.uvs.size());
  file.describe_in({});
  for (std::uint32_t later = 1; later < frame_count; ++later) {
    read_frame(file, triangle_count);
  }
  require_end(file);
  if (frame_count > 1) {
    warn_unconfirmed(diagnostics, "a JOE with several frames");
    diagnostics.note(Code::left_out, fmt::format("of {} frames the first is used, as in the game", frame_count));
  }
  outline.set("normals repaired", repair_normals(frame));
  if (winding == Winding::by_normals) {
    outline.set("triangles reversed", wind_by_normals(frame));
  }
  Welder welder(frame, diagnostics);
  for (const Triangle& triangle : frame.triangles) {
    welder.add(triangle);
  }
  return welder.take();
}

Material plain_material() { return {.name = "plain", .base_color = {0.8F, 0.8F, 0.8F, 1}, .double_sided = true}; }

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

Asset parse_joe(Context& context) {
  Primitive primitive =
      read_joe(context.source.read().bytes(), Winding::by_normals, context.diagnostics, context.outline);
  const std::string name(file_stem(context.source.name()));
  Scene scene;
  primitive.material = scene.add(plain_material());
  Mesh mesh{name};
  mesh.primitives.push_back(std::move(primitive));
  scene.add(Node{.name = name, .mesh = scene.add(std::move(mesh))});
  turn_around(scene);
  return {.scene = std::move(scene)};
}

}  // namespace ripkit::vdrift
