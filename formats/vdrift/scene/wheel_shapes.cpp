#include "vdrift/scene/wheel_shapes.hpp"

#include <numbers>

#include "model/geometry.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::uint32_t segments = 32;

struct Ring {
  float x;
  float radius;
  float v;
};

enum class Order { forward, reversed };

glm::vec2 direction_at(std::uint32_t step) {
  const double angle = 2 * std::numbers::pi * (step % segments) / segments;
  return {std::cos(angle), std::sin(angle)};
}

void add_vertex(Primitive& shape, glm::vec3 position, glm::vec3 normal, glm::vec2 uv) {
  shape.uv_sets.resize(1);
  shape.positions.push_back(from_z_up(position));
  shape.normals.push_back(from_z_up(normal));
  shape.uv_sets[0].push_back(uv);
}

void add_triangle(Primitive& shape, std::uint32_t a, std::uint32_t b, std::uint32_t c, Order order) {
  shape.indices.insert(shape.indices.end(), {a, order == Order::forward ? b : c, order == Order::forward ? c : b});
}

/// Along the axle and away from it.
glm::vec2 band_normal(Ring from, Ring to) { return unit_or({to.radius - from.radius, from.x - to.x, 0}, {0, 0, 0}); }

/// One smooth surface through all the rings.
void add_bands(Primitive& shape, const std::vector<Ring>& rings, Order order) {
  for (Index i = 0; i < rings.size(); ++i) {
    const Ring ring = rings[i];
    const glm::vec2 normal =
        (band_normal(rings[i == 0 ? 0 : i - 1], ring) + band_normal(ring, rings[std::min(i + 1, rings.size() - 1)])) *
        (order == Order::forward ? 1.F : -1.F);
    for (std::uint32_t step = 0; step <= segments; ++step) {
      const auto here = static_cast<std::uint32_t>(shape.positions.size());
      const std::uint32_t next_ring = here + segments + 1;
      const glm::vec2 outward = direction_at(step);
      add_vertex(shape, {ring.x, ring.radius * outward}, {normal.x, normal.y * outward},
                 {static_cast<float>(step) / segments, ring.v});
      if (step < segments && i + 1 < rings.size()) {
        add_triangle(shape, here, next_ring, here + 1, order);
        add_triangle(shape, next_ring, next_ring + 1, here + 1, order);
      }
    }
  }
}

void add_disc_face(Primitive& shape, float x, float radius) {
  constexpr float uv_radius = 7.F / 16;
  const auto centre = static_cast<std::uint32_t>(shape.positions.size());
  add_vertex(shape, {x, 0, 0}, {x, 0, 0}, glm::vec2(uv_radius));
  for (std::uint32_t step = 0; step < segments; ++step) {
    add_vertex(shape, {x, radius * direction_at(step)}, {x, 0, 0}, uv_radius * (1.F + direction_at(step)));
    add_triangle(shape, centre, centre + 1 + step, centre + 1 + (step + 1) % segments,
                 x > 0 ? Order::forward : Order::reversed);
  }
}

}  // namespace

TireSize tire_size(float width_mm, float aspect, float rim_inches) {
  const float width = width_mm / 1000;
  const float share = aspect <= 0 ? 0.82F : aspect <= 1 ? aspect : aspect / 100;
  return {width, rim_inches * 0.0254F / 2, width * share};
}

Primitive tire_shape(TireSize size) {
  const float half = 0.375F * size.width;
  const float bead = 1.08F * size.rim_radius;
  const float middle = size.rim_radius + size.sidewall / 2;
  const float shoulder = size.rim_radius + size.sidewall / 1.1F;
  const float tread = size.rim_radius + size.sidewall;
  Primitive shape;
  add_bands(shape,
            {{half, bead, 0},
             {1.1F * half, middle, 0.1F},
             {1.1F * half, shoulder, 0.25F},
             {half, tread, 1.F / 3},
             {-half, tread, 2.F / 3},
             {-1.1F * half, shoulder, 0.75F},
             {-1.1F * half, middle, 0.9F},
             {-half, bead, 1}},
            Order::forward);
  return shape;
}

Primitive rim_shape(TireSize size) {
  constexpr float lip = 0.01F;
  const float half = 0.375F * size.width;
  const float bead = 1.08F * size.rim_radius;
  const float barrel = size.rim_radius - lip;
  Primitive shape;
  add_bands(shape, {{half, bead, 1}, {half - lip, barrel, 0.875F}}, Order::reversed);
  add_bands(shape, {{half - lip, barrel, 0.875F}, {lip - half, barrel, 0.75F}}, Order::reversed);
  add_bands(shape, {{lip - half, barrel, 0.875F}, {-half, bead, 0.75F}}, Order::reversed);
  return shape;
}

Primitive brake_shape(float radius) {
  constexpr float half = 0.0125F;
  Primitive shape;
  add_disc_face(shape, -half, radius);
  add_disc_face(shape, half, radius);
  add_bands(shape, {{-half, radius, 0.875F}, {half, radius, 1}}, Order::reversed);
  return shape;
}

}  // namespace ripkit::vdrift
