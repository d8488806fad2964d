#include "vdrift/scene/joe_writer.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "base/fail.hpp"
#include "model/surface.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/scene/joe_mesh.hpp"

namespace ripkit::vdrift {
namespace {

static_assert(sizeof(JoeTriangle) == JoeFrame::triangle_size);

/// The reverse of from_z_up().
glm::vec3 in_game_axes(glm::vec3 vector) { return {vector.x, -vector.z, vector.y}; }

/// One array of a frame, which holds each value once.
template <typename Vector>
class SharedValues {
 public:
  /// Meaningless once there are too many, which checked_bytes() tells.
  std::uint16_t index_of(Vector value) {
    value += 0.F;  // makes 0 of -0
    const auto [known, is_new] = indices_.try_emplace(std::bit_cast<Key>(value), values_.size());
    if (is_new) {
      values_.push_back(value);
    }
    return static_cast<std::uint16_t>(known->second);
  }

  Bytes checked_bytes(std::string_view what) const {
    constexpr std::size_t most = std::size_t{1} << 16U;
    if (values_.size() > most) {
      fail(Code::unfit, "it has {} different {}, but a JOE holds at most {}", values_.size(), what, most);
    }
    return bytes_of(values_);
  }

 private:
  using Key = std::array<std::uint32_t, sizeof(Vector) / sizeof(float)>;

  std::vector<Vector> values_;
  std::map<Key, std::size_t> indices_;
};

class FrameBuilder {
 public:
  explicit FrameBuilder(bool with_uvs) : with_uvs_(with_uvs) {}

  void add(const Primitive& shape) {
    for (std::size_t i = 0; shape.topology == Topology::triangles && i < shape.indices.size(); i += 3) {
      const std::span<const std::uint32_t> corners(&shape.indices[i], 3);
      const glm::vec3 flat =
          unit_or(face_normal(shape.positions[corners[0]], shape.positions[corners[1]], shape.positions[corners[2]]),
                  {0, 1, 0});
      JoeTriangle& triangle = triangles_.emplace_back();
      for (int corner = 0; const std::uint32_t vertex : corners) {
        triangle.positions[corner] = positions_.index_of(in_game_axes(shape.positions[vertex]));
        triangle.normals[corner] =
            normals_.index_of(in_game_axes(shape.normals.empty() ? flat : shape.normals[vertex]));
        if (with_uvs_) {
          triangle.uvs[corner] = uvs_.index_of(shape.uv_sets.empty() ? glm::vec2(0) : shape.uv_sets[0][vertex]);
        }
        ++corner;
      }
    }
  }

  /// Points into the builder.
  JoeFrame frame() const {
    return {bytes_of(triangles_), positions_.checked_bytes("positions"), normals_.checked_bytes("normals"),
            uvs_.checked_bytes("UVs")};
  }

 private:
  bool with_uvs_;
  std::vector<JoeTriangle> triangles_;
  SharedValues<glm::vec3> positions_, normals_;
  SharedValues<glm::vec2> uvs_;
};

bool lacks_uvs(const Draw& draw) { return draw.primitive->uv_sets.empty(); }

void require_fit(const Joe& original, std::span<const Draw> draws) {
  if (original.frame_count > 1) {
    fail(Code::unsupported, "the original has {} frames; no real file has confirmed such a JOE, so it is not written",
         original.frame_count);
  }
  if (const std::size_t count = count_triangles(draws); count == 0 || count > most_joe_triangles) {
    fail(Code::unfit, "it has {} triangles, but the game takes from 1 to {}", count, most_joe_triangles);
  }
  if (const Box box = box_of(draws);
      glm::any(glm::greaterThan(glm::max(-box.min, box.max), glm::vec3(limits::coordinate)))) {
    fail(Code::unfit, "a position is past the limit of {:g} m", limits::coordinate);
  }
  const bool had_uvs = std::ranges::any_of(original.first_frame.uvs, [](std::uint8_t byte) { return byte != 0; });
  if (const auto bare = std::ranges::find_if(draws, lacks_uvs); had_uvs && bare != draws.end()) {
    fail(Code::unfit, "'{}' has no UVs, but the original has; unwrap it, and export it with UVs", bare->node->name);
  }
}

void check_normals(const JoeFrame& frame, Diagnostics& diagnostics) {
  constexpr std::string_view fault =
      "the normals of more than a quarter of the triangles lie sideways, so the game would turn them all; "
      "recalculate them";
  const NormalFit fit = fit_of_normals(frame);
  if (fit == NormalFit::when_turned) {
    fail(Code::unfit, "{}", fault);
  }
  // Some real meshes are like this, and must stay editable.
  if (fit == NormalFit::neither) {
    diagnostics.warn(Code::approximated, std::string(fault));
  }
}

}  // namespace

Splice joe_splice(const std::string& path, const Joe& original, std::span<const Draw> draws, Diagnostics& diagnostics) {
  require_fit(original, draws);
  FrameBuilder builder(/*with_uvs=*/!std::ranges::all_of(draws, lacks_uvs));
  for (const Draw& draw : draws) {
    if (draw.primitive->normals.empty()) {
      diagnostics.note(Code::default_used, "triangles without normals get flat ones");
    }
    builder.add(placed(draw));
  }
  const JoeFrame frame = builder.frame();
  check_normals(frame, diagnostics);
  Extent whole{path, 0, original.bytes.size()};
  return {std::move(whole), Blob::own(write_joe(original, frame))};
}

}  // namespace ripkit::vdrift
