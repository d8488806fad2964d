#include "zelda/scene/nodes.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <map>

#include "base/color.hpp"
#include "model/geometry.hpp"
#include "zelda/files/names.hpp"
#include "zelda/scene/extras.hpp"

namespace ripkit::zelda {
namespace {

glm::vec3 in_metres(glm::vec3 units) { return units * metres_per_unit; }

glm::vec4 linear_color(std::uint32_t rgb, float alpha = 1) {
  return {to_linear(glm::vec3(bits(rgb, 16, 8), bits(rgb, 8, 8), bits(rgb, 0, 8)) / 255.F), alpha};
}

/// What a surface does to the player comes before what it is made of.
std::uint32_t color_of(const SurfaceType& type) {
  constexpr std::array<std::uint32_t, 16> by_material{0xA58A66, 0xE3CF94, 0x9A9DA3, 0xD98C8C, 0x8CC8E0, 0x3F74B8,
                                                      0x3F7F3A, 0xE8561C, 0x6DB356, 0xB98545, 0x8C5E32, 0x705238,
                                                      0xCDF0F5, 0xA33B4E, 0xE0E0E0, 0xC0C0C0};
  constexpr std::uint32_t respawns = 5;
  constexpr std::uint32_t voids = 12;
  if (type.exit() != 0) {
    return 0xE040E0;
  }
  if (type.floor_property() == respawns || type.floor_property() == voids) {
    return 0x302040;
  }
  return type.wall() > 1 ? 0xF5D020 : by_material[type.material()];
}

Material material_of(const SurfaceType& type, std::size_t number, std::uint32_t flags) {
  constexpr std::array<std::string_view, 4> flag_names{"ignored_by_camera", "ignored_by_actors",
                                                       "ignored_by_projectiles", "conveyor"};
  Material material{.name = fmt::format("surface_{}_{}", number, material_name(type)),
                    .base_color = linear_color(color_of(type)),
                    .extras = facts_of(type)};
  for (unsigned bit = 0; bit < flag_names.size(); ++bit) {
    if (bits(flags, bit, 1) != 0) {
      material.extras.emplace_back(flag_names[bit], true);
    }
  }
  material.name += flags != 0 ? fmt::format("_flags{}", flags) : "";
  return material;
}

/// The game goes by the normal alone, and Fast64 does not keep the corners in step with it.
std::array<glm::vec3, 3> counter_clockwise(const Polygon& polygon) {
  const auto [a, b, c] = polygon.corners;
  return glm::dot(face_normal(a, b, c), polygon.normal) < 0 ? std::array{a, c, b} : polygon.corners;
}

Node node_with(Scene& scene, const std::string& name, Primitive primitive, Object extras = {}) {
  return {.name = name, .mesh = scene.add(Mesh{name, {std::move(primitive)}}), .extras = std::move(extras)};
}

}  // namespace

glm::quat turn_of(glm::vec3 degrees) {
  const glm::vec3 angles = glm::radians(degrees);
  return glm::angleAxis(angles.y, glm::vec3(0, 1, 0)) * glm::angleAxis(angles.x, glm::vec3(1, 0, 0)) *
         glm::angleAxis(angles.z, glm::vec3(0, 0, 1));
}

Node node_of(const Actor& actor, Game game, std::string_view suffix, Object extras) {
  const std::string_view name = actor_name(game, actor.id);
  return {.name = fmt::format("{}.{}", name.empty() ? "actor_" + hex(actor.id) : name, suffix),
          .transform = Trs{in_metres(actor.position), turn_of(actor.rotation)},
          .extras = std::move(extras)};
}

Node node_of(const FixedCamera& camera, float aspect) {
  // The game's camera looks along +Z, and glTF's along -Z.
  const glm::quat turn = turn_of(to_degrees({camera.angles.x, camera.angles.y, 0})) * turn_of({0, 180, 0});
  return {.name = fmt::format("camera_{}", camera.index),
          .transform = Trs{in_metres(camera.position), turn},
          .camera = Camera{glm::radians(std::min(camera.vertical_degrees, 179.F)), aspect},
          .extras = {{"setting", camera.setting}}};
}

void add_group(Scene& scene, Index parent, std::string name, std::vector<Node> children) {
  if (children.empty()) {
    return;
  }
  const Index group = scene.add(Node{.name = std::move(name), .parent = parent});
  for (Node& child : children) {
    child.parent = group;
    scene.add(std::move(child));
  }
}

void add_collision(Scene& scene, Index parent, const Collision& collision) {
  std::map<std::pair<std::size_t, std::uint32_t>, Primitive> by_surface;
  for (const Polygon& polygon : collision.polygons) {
    Primitive& primitive = by_surface[{polygon.type, polygon.flags}];
    for (const glm::vec3 corner : counter_clockwise(polygon)) {
      primitive.indices.push_back(static_cast<std::uint32_t>(primitive.positions.size()));
      primitive.positions.push_back(in_metres(corner));
    }
  }
  Mesh mesh{"collision"};
  for (auto& [surface, primitive] : by_surface) {
    primitive.normals = computed_normals(primitive);
    primitive.material = scene.add(material_of(collision.types[surface.first], surface.first, surface.second));
    mesh.primitives.push_back(std::move(primitive));
  }
  scene.add(Node{.name = "collision", .parent = parent, .mesh = scene.add(std::move(mesh))});
}

void add_water(Scene& scene, Index parent, const std::vector<WaterBox>& boxes) {
  const Index material = scene.add(Material{.name = "water",
                                            .base_color = linear_color(0x2F7FE0, 0.5F),
                                            .alpha_mode = AlphaMode::blend,
                                            .double_sided = true,
                                            .unlit = true});
  std::vector<Node> nodes;
  for (const WaterBox& box : boxes) {
    const glm::vec3 corner = in_metres(box.corner);
    const glm::vec3 x = in_metres({box.size[0], 0, 0});
    const glm::vec3 z = in_metres({0, 0, box.size[1]});
    Primitive quad{.indices = {0, 1, 2, 0, 2, 3},
                   .positions = {corner, corner + z, corner + x + z, corner + x},
                   .material = material};
    nodes.push_back(node_with(scene, fmt::format("water_{}", nodes.size()), std::move(quad), facts_of(box)));
  }
  add_group(scene, parent, "water", std::move(nodes));
}

void add_paths(Scene& scene, Index parent, const std::vector<Path>& paths) {
  const Index material = scene.add(Material{.name = "path", .base_color = linear_color(0xFF3030), .unlit = true});
  std::vector<Node> nodes;
  for (const Path& path : paths) {
    Primitive line{.topology = Topology::line_strip, .material = material};
    for (const glm::vec3 point : path) {
      line.indices.push_back(static_cast<std::uint32_t>(line.positions.size()));
      line.positions.push_back(in_metres(point - glm::vec3(path.front())));
    }
    // At its first point, so that a path of one point, which has no line, still shows.
    nodes.push_back(node_with(scene, fmt::format("path_{}", nodes.size()), std::move(line)));
    nodes.back().transform = Trs{in_metres(path.front())};
  }
  add_group(scene, parent, "paths", std::move(nodes));
}

}  // namespace ripkit::zelda
