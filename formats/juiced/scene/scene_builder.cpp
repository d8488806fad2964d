#include "juiced/scene/scene_builder.hpp"

#include "base/color.hpp"
#include "base/parallel.hpp"
#include "codec/image_file.hpp"
#include "juiced/scene/primitives.hpp"
#include "model/attributes.hpp"
#include "model/paint.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

using enum MaterialClass::Trait;

/// The game's glass has a base opacity of 0 and shows by its reflections, which a stock viewer may lack.
constexpr float least_glass_opacity = 0.4F;

float roughness_of(const GameMaterial& source) {
  if (source.kind.is(paint)) {
    return 0.3F;
  }
  if (source.kind.is(glass)) {
    return 0.05F;
  }
  if (source.kind.is(chrome)) {
    return 0.1F;
  }
  return source.shininess.value_or(0) > 0 ? roughness_of_exponent(*source.shininess) : 0.9F;
}

glm::vec4 color_of(const GameMaterial& source) {
  if (!source.kind.is(glass)) {
    return source.kind.parameters.color ? linear_of(source.color) : glm::vec4(1);
  }
  const float opacity = source.opacity > least_glass_opacity ? std::min(source.opacity, 1.F) : least_glass_opacity;
  return source.base_texture ? glm::vec4(1) : linear_of(source.color, opacity);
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
  for (const PrimitivePlan& planned : plan.primitives) {
    Primitive& primitive = decoded.mesh.primitives.emplace_back(primitive_of(planned.part->shape, decoded.diagnostics));
    primitive.material = planned.material.index;
    if (planned.material.shows_vertex_colors) {
      show_stored_colors(primitive);
    }
    if (spread_sprites(primitive)) {
      decoded.sprite_materials.push_back(planned.material.index);
    }
  }
  return decoded;
}

std::size_t vertices_of(const MeshPlan& plan) {
  std::size_t count = 0;
  for (const PrimitivePlan& planned : plan.primitives) {
    count += planned.part->shape.vertices.count;
  }
  return count;
}

}  // namespace

Texture SceneBuilder::texture_of(const GameTexture& texture, const Image& shown) {
  add_source(texture.image);
  return {images_.add(shown), texture.sampler};
}

/// A car's texture is an overlay, whose alpha says how much of the paint it covers.
void SceneBuilder::apply_paint(const GameMaterial& source, Material& material) {
  const Rgb color = context_.options.paint.value_or(source.color);
  if (!source.base_texture) {
    material.base_color = linear_of(color);
    shows_repaint_ = context_.options.paint.has_value();
    return;
  }
  const Image painted = derive(source.base_texture->image, hex_of(color),
                               [color](Pixels overlay) { return laid_over(std::move(overlay), color); });
  check_limit(paint_jobs_ += images_.has(painted) ? 0 : 1, limits::juiced_paint_jobs, "paint jobs");
  if (context_.options.paint && !shows_repaint_ && !images_.has(painted)) {
    shows_repaint_ = lets_paint_through([&] { return ripkit::decode(source.base_texture->image.load()); });
  }
  material.base_color = glm::vec4(1);
  material.base_texture = texture_of(*source.base_texture, painted);
}

SceneMaterial SceneBuilder::add_material(const GameMaterial& source) {
  const MaterialClass& kind = source.kind;
  Material material{
      .name = source.name,
      .base_color = color_of(source),
      .metallic = kind.is(chrome) ? 1.F : 0.F,
      .roughness = roughness_of(source),
      .alpha_mode = kind.alpha_mode,
      .double_sided = kind.is(two_sided) ? !source.single_sided : source.double_sided && !kind.is(one_sided),
      .unlit = kind.is(unlit)};
  if (kind.is(paint)) {
    apply_paint(source, material);
  } else if (source.base_texture && !kind.is(untextured)) {
    material.base_texture = texture_of(*source.base_texture, source.base_texture->image);
    material.base_texture->uv_scale = 1.F / source.cells;
  }
  if (source.specular_texture) {
    material.specular_texture = texture_of(*source.specular_texture, source.specular_texture->image);
  }
  if (!kind.name.empty()) {
    material.extras.emplace_back("class", kind.name);
  }
  if (source.additive) {
    material.extras.emplace_back("additive", true);
  }
  return {scene_.add(std::move(material)), kind.is(sky), kind.is(vertex_colors)};
}

std::vector<SceneMesh> SceneBuilder::add_meshes(std::span<const MeshPlan> plans) {
  std::vector<DecodedMesh> meshes(plans.size());
  parallel_in_batches(
      plans.size(), vertices_worth_a_thread, [&](Index i) { return vertices_of(plans[i]); },
      [&](Index i) { meshes[i] = decode(plans[i]); });
  std::vector<SceneMesh> added;
  for (auto& [mesh, sprite_materials, diagnostics] : meshes) {
    context_.diagnostics.merge(diagnostics);
    for (const Index material : sprite_materials) {
      scene_.materials[material].double_sided = true;
    }
    added.push_back({mesh.primitives.empty() ? std::nullopt : std::optional(scene_.add(std::move(mesh))),
                     !sprite_materials.empty()});
  }
  return added;
}

Index SceneBuilder::add_node(Node node, const SceneMesh& content) {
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
