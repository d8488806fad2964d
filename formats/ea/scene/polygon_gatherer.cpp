#include "ea/scene/polygon_gatherer.hpp"

#include <bit>
#include <ranges>

#include "base/color.hpp"
#include "base/fail.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

glm::vec4 linear_light(Rgba color) {
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> levels{};
    for (std::size_t i = 0; i < levels.size(); ++i) {
      levels[i] = to_linear(static_cast<float>(i) / 255);
    }
    return levels;
  }();
  return {linear[color.r], linear[color.g], linear[color.b], 1};
}

/// The top bits are the well mixed ones.
std::uint64_t hash_of_vertex(glm::vec3 position, glm::vec2 uv, Index material) {
  std::uint64_t hash = material;
  for (const float number : {position.x, position.y, position.z, uv.x, uv.y}) {
    hash = (std::rotl(hash, 32) ^ std::bit_cast<std::uint32_t>(number)) * 0x9E3779B97F4A7C15;
  }
  return hash;
}

}  // namespace

void PolygonGatherer::add(const GameQuad& quad, Index material) {
  check_limit(++polygon_count_, limits::nfs_polygons, "polygons");
  const auto [known, is_new] = primitives_.try_emplace(material);
  Primitive& primitive = known->second;
  if (is_new) {
    primitive.material = material;
    primitive.uv_sets.resize(1);
  }
  const std::array<glm::vec3, 4>& points = quad.positions;
  for (const std::size_t second : {1, 2}) {
    const std::size_t third = second + 1;
    if (points[0] == points[second] || points[0] == points[third] || points[second] == points[third]) {
      continue;
    }
    for (const std::size_t corner : {std::size_t{0}, quad.reversed ? third : second, quad.reversed ? second : third}) {
      primitive.indices.push_back(vertex_for(quad, corner, primitive));
    }
  }
}

std::optional<Index> PolygonGatherer::finish_mesh(std::string name) {
  if (primitives_.empty()) {
    return std::nullopt;
  }
  Mesh mesh{std::move(name)};
  for (Primitive& primitive : primitives_ | std::views::values) {
    mesh.primitives.push_back(std::move(primitive));
  }
  primitives_.clear();
  return scene_.add(std::move(mesh));
}

std::uint32_t PolygonGatherer::vertex_for(const GameQuad& quad, std::size_t corner, Primitive& primitive) {
  const glm::vec3 position = z_mirrored(quad.positions[corner]);
  const glm::vec2 uv = quad.uvs[corner];
  const std::optional<glm::vec4> color =
      quad.colors.transform([&](const auto& all) { return linear_light(all[corner]); });
  std::vector<glm::vec2>& uvs = primitive.uv_sets.front();
  std::uint32_t& vertex = recent_[hash_of_vertex(position, uv, *primitive.material) >> (64 - hash_bits)];
  if (vertex < uvs.size() && primitive.positions[vertex] == position && uvs[vertex] == uv &&
      (!color || primitive.colors[vertex] == *color)) {
    return vertex;
  }
  vertex = static_cast<std::uint32_t>(uvs.size());
  primitive.positions.push_back(position);
  uvs.push_back(uv);
  if (color) {
    primitive.colors.push_back(*color);
  }
  return vertex;
}

}  // namespace ripkit::ea
