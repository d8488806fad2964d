#include "hardware/n64/primitives.hpp"

#include "base/color.hpp"
#include "model/geometry.hpp"

namespace ripkit::n64 {
namespace {

/// From 0 to 1.
glm::vec4 shade_of(const Vertex& vertex, const std::optional<Lighting>& lighting) {
  glm::vec3 shade(vertex.color.r, vertex.color.g, vertex.color.b);
  if (vertex.lit && lighting) {
    shade = lighting->ambient;
    for (const Lighting::Light& light : lighting->lights) {
      shade += light.color * std::max(0.F, glm::dot(vertex.normal, light.direction));
    }
  } else if (vertex.lit) {
    shade = glm::vec3(255);
  }
  return glm::vec4(shade, vertex.color.a) / 255.F;
}

void apply_estimate(std::span<glm::vec4> shades, const Formula& formula, const SurfaceShading::Estimate& estimate) {
  Combiner combiner(formula);
  combiner.texel(0) = Strip::filled(estimate.texels[0]);
  combiner.texel(1) = Strip::filled(estimate.texels[1]);
  for (std::size_t start = 0; start < shades.size(); start += Strip::length) {
    const std::size_t count = std::min(Strip::length, shades.size() - start);
    for (std::size_t i = 0; i < count; ++i) {
      combiner[Input::shade].set(i, glm::min(shades[start + i], 1.F));
    }
    const Strip& results = combiner.run();
    for (std::size_t i = 0; i < count; ++i) {
      shades[start + i] = results.at(i) / estimate.divisor;
    }
  }
}

/// The hardware's shade has 8 bits, so a table is exact.
glm::vec3 linear_shade(glm::vec3 shade) {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (std::size_t level = 0; level < values.size(); ++level) {
      values[level] = to_linear(static_cast<float>(level) / 255);
    }
    return values;
  }();
  const glm::ivec3 levels(glm::clamp(shade, 0.F, 1.F) * 255.F + 0.5F);
  return {table[levels.r], table[levels.g], table[levels.b]};
}

std::vector<glm::vec4> colors_of(const Batch& batch, const SurfaceShading& shading,
                                 const std::optional<Lighting>& lighting) {
  std::vector<glm::vec4> colors(batch.vertices.size());
  std::ranges::transform(batch.vertices, colors.begin(),
                         [&](const Vertex& vertex) { return shade_of(vertex, lighting); });
  if (shading.estimate) {
    apply_estimate(colors, batch.surface.formula, *shading.estimate);
  }
  for (glm::vec4& color : colors) {
    color = {shading.shades_color ? linear_shade(color) : glm::vec3(1), shading.shades_alpha ? color.a : 1};
  }
  return colors;
}

}  // namespace

Primitive primitive_of(Batch batch, const SurfaceShading& shading, const std::optional<Lighting>& lighting,
                       Placement placement) {
  const auto gather = [&](auto& attribute, const auto& value_of) {
    attribute.resize(batch.vertices.size());
    std::ranges::transform(batch.vertices, attribute.begin(), value_of);
  };
  Primitive primitive{.indices = std::move(batch.indices), .material = shading.material};
  gather(primitive.positions, [&](const Vertex& vertex) { return vertex.position * placement.metres_per_unit; });
  if (batch.surface.lit) {
    gather(primitive.normals, &Vertex::normal);
  }
  if (shading.mapping) {
    gather(primitive.uv_sets.emplace_back(),
           [&](const Vertex& vertex) { return vertex.st * shading.mapping->scale + shading.mapping->offset; });
  }
  if (shading.shades_color || shading.shades_alpha) {
    primitive.colors = colors_of(batch, shading, lighting);
  }
  if (batch.surface.decal && placement.decal_lift != 0) {
    const std::vector<glm::vec3> normals = computed_normals(primitive);
    for (std::size_t i = 0; i < normals.size(); ++i) {
      primitive.positions[i] += normals[i] * placement.decal_lift * placement.metres_per_unit;
    }
  }
  return primitive;
}

}  // namespace ripkit::n64
