#include "juiced/scene_builder.hpp"

#include "base/color.hpp"
#include "base/parallel.hpp"
#include "codec/image_file.hpp"
#include "model/attributes.hpp"
#include "model/paint.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

using enum MaterialClass::Trait;

/// The game's glass has a base opacity of 0 and shows by its reflections, which a stock viewer may lack.
constexpr float least_glass_opacity = 0.4F;

float roughness_of(const Surface& surface, const MaterialClass& kind) {
  if (kind.is(paint)) {
    return 0.3F;
  }
  if (kind.is(glass)) {
    return 0.05F;
  }
  if (kind.is(chrome)) {
    return 0.1F;
  }
  return surface.shininess.value_or(0) > 0 ? roughness_of_exponent(*surface.shininess) : 0.9F;
}

glm::vec4 color_of(const Surface& surface, const MaterialClass& kind) {
  if (!kind.is(glass)) {
    return kind.parameters.color ? linear_of(surface.color) : glm::vec4(1);
  }
  const float opacity = surface.opacity > least_glass_opacity ? std::min(surface.opacity, 1.F) : least_glass_opacity;
  return surface.base_texture ? glm::vec4(1) : linear_of(surface.color, opacity);
}

struct DecodedMesh {
  Mesh mesh;
  /// Those of its billboards.
  std::vector<Index> sprite_materials;
  Diagnostics diagnostics;
};

DecodedMesh decode(const MeshPlan& plan) {
  DecodedMesh decoded;
  decoded.mesh.name = plan.name;
  for (const Piece& piece : plan.pieces) {
    Primitive& primitive = decoded.mesh.primitives.emplace_back(primitive_of(piece.part->shape, decoded.diagnostics));
    primitive.material = piece.look.material;
    if (piece.look.is(vertex_colors)) {
      show_stored_colors(primitive);
    }
    if (spread_sprites(primitive)) {
      decoded.sprite_materials.push_back(piece.look.material);
    }
  }
  return decoded;
}

std::size_t vertices_of(const MeshPlan& plan) {
  std::size_t count = 0;
  for (const Piece& piece : plan.pieces) {
    count += piece.part->shape.vertices.count;
  }
  return count;
}

}  // namespace

Texture SceneBuilder::texture_of(const GameTexture& texture, const Image& shown) {
  add_source(texture.image);
  return {images_.add(shown), texture.sampler};
}

/// A car's texture is an overlay, whose alpha says how much of the paint it covers.
void SceneBuilder::apply_paint(const Surface& surface, Material& material) {
  const Rgb color = context_.options.paint.value_or(surface.color);
  if (!surface.base_texture) {
    material.base_color = linear_of(color);
    shows_repaint_ = context_.options.paint.has_value();
    return;
  }
  const Image painted = derive(surface.base_texture->image, hex_of(color),
                               [color](Pixels overlay) { return laid_over(std::move(overlay), color); });
  check_limit(paint_jobs_ += images_.has(painted) ? 0 : 1, limits::juiced_paint_jobs, "paint jobs");
  if (context_.options.paint && !shows_repaint_ && !images_.has(painted)) {
    shows_repaint_ = lets_paint_through([&] { return ripkit::decode(surface.base_texture->image.load()); });
  }
  material.base_color = glm::vec4(1);
  material.base_texture = texture_of(*surface.base_texture, painted);
}

Look SceneBuilder::add_material(const Surface& surface) {
  const MaterialClass kind = surface.kind != nullptr ? *surface.kind : MaterialClass{};
  Material material{
      .name = surface.name,
      .base_color = color_of(surface, kind),
      .metallic = kind.is(chrome) ? 1.F : 0.F,
      .roughness = roughness_of(surface, kind),
      .alpha_mode = kind.alpha_mode,
      .double_sided = kind.is(two_sided) ? !surface.single_sided : surface.double_sided && !kind.is(one_sided),
      .unlit = kind.is(unlit)};
  if (kind.is(paint)) {
    apply_paint(surface, material);
  } else if (surface.base_texture && !kind.is(untextured)) {
    material.base_texture = texture_of(*surface.base_texture, surface.base_texture->image);
    material.base_texture->uv_scale = 1.F / surface.cells;
  }
  if (surface.specular_texture) {
    material.specular_texture = texture_of(*surface.specular_texture, surface.specular_texture->image);
  }
  if (surface.kind != nullptr) {
    material.extras.emplace_back("class", kind.name);
  }
  if (surface.additive) {
    material.extras.emplace_back("additive", true);
  }
  return {scene_.add(std::move(material)), surface.kind};
}

std::vector<Placeable> SceneBuilder::add_meshes(std::span<const MeshPlan> plans) {
  std::vector<DecodedMesh> meshes(plans.size());
  parallel_in_batches(
      plans.size(), vertices_worth_a_thread, [&](Index i) { return vertices_of(plans[i]); },
      [&](Index i) { meshes[i] = decode(plans[i]); });
  std::vector<Placeable> placeables;
  for (auto& [mesh, sprite_materials, diagnostics] : meshes) {
    context_.diagnostics.merge(diagnostics);
    for (const Index material : sprite_materials) {
      scene_.materials[material].double_sided = true;
    }
    placeables.push_back({mesh.primitives.empty() ? std::nullopt : std::optional(scene_.add(std::move(mesh))),
                          !sprite_materials.empty()});
  }
  return placeables;
}

Index SceneBuilder::add_node(Node node, const Placeable& content) {
  check_limit(scene_.nodes.size() + 1, limits::nodes, "nodes");
  node.mesh = content.mesh;
  if (content.billboard) {
    node.extras.emplace_back("billboard", true);
  }
  return scene_.add(std::move(node));
}

Scene SceneBuilder::finish(bool is_car) {
  if (shows_repaint_ || (is_car && context_.options.paint)) {
    report_paint(shows_repaint_,
                 paint_jobs_ > 0 ? "the car's paint work is opaque everywhere, and hides the paint"
                                 : "none of the car's materials is of a class that takes paint",
                 context_.diagnostics);
  }
  if (context_.outline) {
    Facing facing;
    for (const Mesh& mesh : scene_.meshes) {
      for (const Primitive& primitive : mesh.primitives) {
        facing.add(primitive);
      }
    }
    context_.outline.set("percent of faces that agree with their normals", std::lround(100 * facing.share()));
  }
  return std::move(scene_);
}

}  // namespace ripkit::juiced
