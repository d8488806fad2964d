#include "ripkit/render.hpp"

#include <algorithm>
#include <bit>

#include "model/pixels.hpp"
#include "render/camera.hpp"
#include "render/frame.hpp"
#include "render/textures.hpp"

namespace ripkit {
namespace {

class Painter {
 public:
  Painter(const Scene& scene, const Eye& eye, const Mipmaps& textures, Frame& frame)
      : scene_(scene), eye_(eye), textures_(textures), frame_(frame) {}

  const Material& material_of(const Draw& draw) const {
    static const Material plain;
    return draw.primitive->material ? scene_.materials[*draw.primitive->material] : plain;
  }

  void paint(const Draw& draw) {
    const Material& material = material_of(draw);
    const Surface surface{material, mipmap_of(material.base_texture), mipmap_of(material.emissive_texture)};
    prepare_corners(draw, material);
    const std::vector<std::uint32_t>& indices = draw.primitive->indices;
    if (draw.primitive->topology == Topology::triangles) {
      paint_triangles(draw, surface);
      return;
    }
    for (Index i = 1; i < indices.size(); i += draw.primitive->topology == Topology::lines ? 2 : 1) {
      frame_.draw_line({corners_[indices[i - 1]], corners_[indices[i]]}, surface);
    }
  }

 private:
  const Mipmap* mipmap_of(const std::optional<Texture>& texture) const {
    return texture && textures_[texture->image] ? &*textures_[texture->image] : nullptr;
  }

  void prepare_corners(const Draw& draw, const Material& material) {
    const Primitive& primitive = *draw.primitive;
    const glm::mat4 to_clip = eye_.to_clip * draw.world;
    const std::optional<Texture>& mapping = material.base_texture ? material.base_texture : material.emissive_texture;
    corners_.resize(primitive.positions.size());
    for (Index i = 0; i < corners_.size(); ++i) {
      corners_[i] = {to_clip * glm::vec4(primitive.positions[i], 1),
                     primitive.colors.empty() ? material.base_color : material.base_color * primitive.colors[i],
                     mapping ? primitive.uv_sets[mapping->uv_set][i] * mapping->uv_scale : glm::vec2(0)};
    }
  }

  void paint_triangles(const Draw& draw, const Surface& surface) {
    const Primitive& primitive = *draw.primitive;
    const glm::mat3 turn = normal_matrix(draw.world);
    const bool mirrored = mirrors(draw.world);
    for (Index i = 0; i < primitive.indices.size(); i += 3) {
      const std::span at = std::span(primitive.indices).subspan(i, 3);
      std::array triangle{corners_[at[0]], corners_[at[1]], corners_[at[2]]};
      const bool from_front = is_counter_clockwise(triangle) != mirrored;
      if (!from_front && !surface.material.double_sided) {
        continue;
      }
      for (Index corner = 0; corner < 3 && !surface.material.unlit; ++corner) {
        const glm::vec3 normal =
            primitive.normals.empty()
                ? face_normal(primitive.positions[at[0]], primitive.positions[at[1]], primitive.positions[at[2]])
                : primitive.normals[at[corner]];
        const float light = brightness(unit_or(turn * (from_front ? normal : -normal), eye_.light), eye_.light);
        triangle[corner].color *= glm::vec4(light, light, light, 1);
      }
      frame_.draw_triangle(triangle, surface);
    }
  }

  /// Holds for corners behind the eye too. From differences, because a small triangle's corners are nearly equal.
  static bool is_counter_clockwise(const std::array<Corner, 3>& triangle) {
    const auto ray = [&](Index i) {
      return glm::vec3(triangle[i].position.x, triangle[i].position.y, triangle[i].position.w);
    };
    return glm::dot(ray(0), face_normal(ray(0), ray(1), ray(2))) < 0;
  }

  const Scene& scene_;
  const Eye& eye_;
  const Mipmaps& textures_;
  Frame& frame_;
  std::vector<Corner> corners_;
};

}  // namespace

Pixels render(const Scene& scene, const View& view, Diagnostics& diagnostics) {
  check_image_size(view.width, view.height);
  Frame frame(view.width, view.height);
  const std::vector<Draw> draws = draws_of(scene);
  if (draws.empty()) {
    return frame.resolve();
  }
  const Eye eye = place_eye(scene, draws, view, diagnostics);
  const Mipmaps textures = load_textures(scene, draws, std::bit_ceil(std::max(view.width, view.height)), diagnostics);
  Painter painter(scene, eye, textures, frame);

  // What blends comes last, from far to near.
  std::vector<std::pair<float, const Draw*>> blended;
  for (const Draw& draw : draws) {
    if (painter.material_of(draw).alpha_mode == AlphaMode::blend) {
      const Box box = box_of(draw.primitive->positions);
      blended.emplace_back((eye.to_clip * draw.world * glm::vec4((box.min + box.max) / 2.F, 1)).w, &draw);
    } else {
      painter.paint(draw);
    }
  }
  std::ranges::stable_sort(blended, std::greater(), [](const auto& entry) { return entry.first; });
  for (const auto& [distance, draw] : blended) {
    painter.paint(*draw);
  }
  return frame.resolve();
}

}  // namespace ripkit
