#include "render/renderer.hpp"

#include <algorithm>
#include <bit>

#include "render/frame.hpp"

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

/// Without the backdrop around the model, but for a margin. Nothing if there is only backdrop.
std::optional<Pixels> trimmed(const Pixels& picture) {
  const glm::ivec2 size(picture.width(), picture.height());
  glm::ivec2 low = size;
  glm::ivec2 high(0);
  const std::vector<Rgba> blank(size.x, backdrop);
  const auto row_at = [&](int y) { return picture.colors().subspan(blank.size() * y, blank.size()); };
  for (int y = 0; y < size.y; ++y) {
    const std::span row = row_at(y);
    if (std::ranges::equal(bytes_of(row), bytes_of(blank))) {
      continue;
    }
    low.y = std::min(low.y, y);
    high.y = y + 1;
    // Only what lies outside the bounds so far can widen them.
    for (int x = 0; x < low.x; ++x) {
      low.x = row[x] == backdrop ? low.x : x;
    }
    for (int x = size.x; x > high.x; --x) {
      high.x = row[x - 1] == backdrop ? high.x : x;
    }
  }
  if (high.y == 0) {
    return std::nullopt;
  }
  constexpr int margin = 8;
  low = glm::max(low - margin, 0);
  high = glm::min(high + margin, size);
  Pixels part(high.x - low.x, high.y - low.y);
  for (std::size_t y = 0; y < part.height(); ++y) {
    std::ranges::copy(row_at(low.y + static_cast<int>(y)).subspan(low.x, part.width()),
                      &part.colors()[y * part.width()]);
  }
  return part;
}

}  // namespace

Renderer::Renderer(const Scene& scene, std::uint32_t longest_side, Diagnostics& diagnostics)
    : scene_(scene), diagnostics_(diagnostics), draws_(draws_of(scene)), cameras_(scene, draws_), textures_([=, this] {
        return load_textures(scene_, draws_, std::bit_ceil(longest_side), diagnostics_);
      }) {}

Pixels Renderer::draw(const View& view) const {
  const Angle angle = cameras_.angle_for(view.viewpoint, diagnostics_);
  Pixels picture = draw(angle, view.width, view.height);
  // A flat model may face away.
  const auto is_backdrop = [](Rgba color) { return color == backdrop; };
  if (angle == Angle::corner && std::ranges::all_of(picture.colors(), is_backdrop)) {
    return draw(Angle::rear_corner, view.width, view.height);
  }
  return picture;
}

std::optional<Pixels> Renderer::draw_trimmed(Angle angle, std::uint32_t width, std::uint32_t height) const {
  return trimmed(draw(angle, width, height));
}

Pixels Renderer::draw(Angle angle, std::uint32_t width, std::uint32_t height) const {
  Frame frame(width, height);
  if (draws_.empty()) {
    return std::move(frame).resolve();
  }
  const Eye eye = cameras_.eye(angle, static_cast<float>(width) / static_cast<float>(height));
  Painter painter(scene_, eye, *textures_, frame);

  // What blends comes last, from far to near.
  std::vector<std::pair<float, const Draw*>> blended;
  for (const Draw& part : draws_) {
    if (painter.material_of(part).alpha_mode == AlphaMode::blend) {
      const Box box = box_of(part.primitive->positions);
      blended.emplace_back((eye.to_clip * part.world * glm::vec4((box.min + box.max) / 2.F, 1)).w, &part);
    } else {
      painter.paint(part);
    }
  }
  std::ranges::stable_sort(blended, std::greater(), [](const auto& entry) { return entry.first; });
  for (const auto& [distance, part] : blended) {
    painter.paint(*part);
  }
  return std::move(frame).resolve();
}

}  // namespace ripkit
