#include "vdrift/scene/joe_mesh.hpp"

#include "base/reader.hpp"
#include "model/geometry.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::vdrift {
namespace {

struct Frame {
  std::vector<JoeTriangle> triangles;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;

  glm::vec3 normal_at(std::size_t index) const { return index < normals.size() ? normals[index] : glm::vec3(0); }

  glm::vec3 face(const JoeTriangle& triangle) const {
    return face_normal(positions[triangle.positions.x], positions[triangle.positions.y],
                       positions[triangle.positions.z]);
  }

  glm::vec3 normal_sum(const JoeTriangle& triangle) const {
    return normal_at(triangle.normals.x) + normal_at(triangle.normals.y) + normal_at(triangle.normals.z);
  }
};

template <typename Vector>
std::vector<Vector> vectors_in(Bytes bytes) {
  return Reader(bytes).array<Vector>(bytes.size() / sizeof(Vector), {});
}

Frame decoded(const JoeFrame& stored) {
  Frame frame{std::vector<JoeTriangle>(stored.triangles.size() / JoeFrame::triangle_size),
              vectors_in<glm::vec3>(stored.positions), vectors_in<glm::vec3>(stored.normals),
              vectors_in<glm::vec2>(stored.uvs)};
  Reader indices(stored.triangles);
  for (JoeTriangle& triangle : frame.triangles) {
    for (glm::u16vec3* corners : {&triangle.positions, &triangle.normals, &triangle.uvs}) {
      *corners = indices.vector<3, std::uint16_t>();
    }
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

NormalFit fit_of(const Frame& frame) {
  std::size_t as_stored = 0;
  std::size_t when_turned = 0;
  for (const JoeTriangle& triangle : frame.triangles) {
    const glm::vec3 face = frame.face(triangle);
    const glm::vec3 normal = frame.normal_sum(triangle);
    as_stored += is_sideways(face, normal) ? 1 : 0;
    when_turned += is_sideways(face, turned(normal)) ? 1 : 0;
  }
  const std::size_t tolerated = frame.triangles.size() / 4;
  if (as_stored <= tolerated) {
    return NormalFit::as_stored;
  }
  return when_turned <= tolerated ? NormalFit::when_turned : NormalFit::neither;
}

/// An old converter turned positions to Z-up and forgot the normals.
bool repair_normals(Frame& frame) {
  if (fit_of(frame) != NormalFit::when_turned) {
    return false;
  }
  std::ranges::transform(frame.normals, frame.normals.begin(), turned);
  return true;
}

std::size_t wind_by_normals(Frame& frame) {
  std::size_t reversed = 0;
  for (JoeTriangle& triangle : frame.triangles) {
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
    chain_.reserve(likely);
    primitive_.positions.reserve(likely);
    primitive_.normals.reserve(likely);
    for (std::vector<glm::vec2>& uvs : primitive_.uv_sets) {
      uvs.reserve(likely);
    }
  }

  void add(const JoeTriangle& triangle) {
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
  /// Bounds the walk along a chain, which keeps the time linear. Giving up only costs a duplicate vertex.
  static constexpr int longest_search = 64;

  struct ChainEntry {
    glm::u16vec2 normal_and_uv;
    std::uint32_t earlier;
  };

  std::uint32_t vertex_for(const JoeTriangle& triangle, int corner) {
    const glm::u16vec2 key(triangle.normals[corner], triangle.uvs[corner]);
    std::uint32_t& latest = latest_at_[triangle.positions[corner]];
    std::uint32_t known = latest;
    for (int step = 0; known != none && step < longest_search; ++step, known = chain_[known].earlier) {
      if (chain_[known].normal_and_uv == key) {
        return known;
      }
    }
    const auto vertex = static_cast<std::uint32_t>(chain_.size());
    chain_.push_back({key, latest});
    glm::vec3 normal = stored_normal(key.x);
    if (normal == glm::vec3(0)) {
      normal = unit_or(frame_.face(triangle), {0, 0, 1});  // a face normal is not shared with other triangles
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
  std::vector<ChainEntry> chain_;
  Primitive primitive_;
};

}  // namespace

NormalFit fit_of_normals(const JoeFrame& frame) { return fit_of(decoded(frame)); }

Primitive primitive_of(const Joe& joe, Winding winding, Diagnostics& diagnostics, Outline outline) {
  if (joe.frame_count > 1) {
    warn_unconfirmed(diagnostics, "a JOE with several frames");
    diagnostics.note(Code::left_out, fmt::format("of {} frames the first is used, as in the game", joe.frame_count));
  }
  Frame frame = decoded(joe.first_frame);
  outline.set("normals repaired", repair_normals(frame));
  if (winding == Winding::by_normals) {
    outline.set("triangles reversed", wind_by_normals(frame));
  }
  Welder welder(frame, diagnostics);
  for (const JoeTriangle& triangle : frame.triangles) {
    welder.add(triangle);
  }
  return welder.take();
}

}  // namespace ripkit::vdrift
