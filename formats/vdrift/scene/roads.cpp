// The road surface, as a layer of a track or on its own.
#include <ranges>

#include "base/fail.hpp"
#include "base/typed_text.hpp"
#include "model/geometry.hpp"
#include "vdrift/scene/documents.hpp"
#include "vdrift/scene/track.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::uint32_t steps = 4;

glm::vec3 bezier(const std::array<glm::vec3, 4>& points, float t) {
  const float s = 1 - t;
  return s * s * s * points[0] + 3 * s * s * t * points[1] + 3 * s * t * t * points[2] + t * t * t * points[3];
}

Primitive surface_of(const Road& road) {
  Primitive surface;
  for (Patch patch : road) {
    for (glm::vec3& point : patch | std::views::join) {
      point = from_road_axes(point);
    }
    for (std::uint32_t column = 0; column <= steps; ++column) {
      const float across = static_cast<float>(column) / steps;
      const std::array line{bezier(patch[0], across), bezier(patch[1], across), bezier(patch[2], across),
                            bezier(patch[3], across)};
      for (std::uint32_t row = 0; row <= steps; ++row) {
        const auto here = static_cast<std::uint32_t>(surface.positions.size());
        const std::uint32_t right = here + steps + 1;
        surface.positions.push_back(bezier(line, static_cast<float>(row) / steps));
        if (column < steps && row < steps) {
          surface.indices.insert(surface.indices.end(), {here, here + 1, right, right, here + 1, right + 1});
        }
      }
    }
  }
  surface.normals = computed_normals(surface);
  return surface;
}

bool is_loop(const Road& road) {
  const auto meets = [&](Index corner) {
    return glm::distance(road.back()[0][corner], road.front()[3][corner]) < 0.1F;
  };
  return road.size() > 2 && meets(0) && meets(3);
}

class LoneRoads final : public Document {
 public:
  explicit LoneRoads(const ReadContext& context) : roads_(read_roads(typed_text_of(context.source.read().bytes()))) {}

  Asset build(const BuildContext& context) const override {
    Scene scene;
    add_roads(roads_, std::nullopt, scene, context.outline);
    return {.scene = std::move(scene)};
  }

 private:
  std::vector<Road> roads_;
};

}  // namespace

void add_roads(const std::vector<Road>& roads, std::optional<Index> parent, Scene& scene, Outline outline) {
  const Index material = scene.add(Material{.name = "road", .base_color = {1, 0.3F, 0.02F, 1}, .double_sided = true});
  for (const auto& [i, road] : std::views::enumerate(roads)) {
    outline.child(fmt::format("road {}", i)).set("patches", road.size());
    if (road.empty()) {
      continue;
    }
    const std::string name = fmt::format("road.{}", i);
    Mesh mesh{name};
    mesh.primitives.emplace_back(surface_of(road)).material = material;
    scene.add(Node{.name = name,
                   .parent = parent,
                   .mesh = scene.add(std::move(mesh)),
                   .extras = {{"patches", road.size()}, {"loop", is_loop(road)}}});
  }
}

std::unique_ptr<Document> read_lone_roads(const ReadContext& context) { return read_as<LoneRoads>(context); }

}  // namespace ripkit::vdrift
