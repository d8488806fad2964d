// roads.trk: the Bezier patches that VDrift's physics, timing and drivers follow.
#include "vdrift/roads.hpp"

#include <ranges>

#include "base/fail.hpp"
#include "base/typed_text.hpp"
#include "model/geometry.hpp"
#include "vdrift/words.hpp"

namespace ripkit::vdrift {
namespace {

/// Four rows from front to back, each from left to right.
using Patch = std::array<std::array<glm::vec3, 4>, 4>;
using Road = std::vector<Patch>;

constexpr std::uint32_t steps = 4;

std::vector<Road> read_roads(std::string_view text, Outline outline) {
  Words words(text);
  std::vector<Road> roads;
  for (std::int64_t left = words.count("the number of roads"); left > 0; --left) {
    const std::int64_t patch_count = words.count("the number of patches");
    outline.child(fmt::format("road {}", roads.size())).set("patches", patch_count);
    for (Road& road = roads.emplace_back(); std::ssize(road) < patch_count;) {
      for (auto& row : road.emplace_back()) {
        for (glm::vec3& point : row) {
          point = from_road_axes(
              {words.number("a coordinate"), words.number("a coordinate"), words.number("a coordinate")});
        }
      }
    }
  }
  if (!words.at_end()) {
    words.word("");
    words.reject(Code::malformed, "expected the end of the file after the last road");
  }
  return roads;
}

glm::vec3 bezier(const std::array<glm::vec3, 4>& points, float t) {
  const float s = 1 - t;
  return s * s * s * points[0] + 3 * s * s * t * points[1] + 3 * s * t * t * points[2] + t * t * t * points[3];
}

Primitive surface_of(const Road& road) {
  Primitive surface;
  for (const Patch& patch : road) {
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

}  // namespace

void add_roads(std::string_view text, std::optional<Index> parent, Scene& scene, Outline outline) {
  const std::vector<Road> roads = read_roads(text, outline);
  const Index material = scene.add(Material{.name = "road", .base_color = {1, 0.3F, 0.02F, 1}, .double_sided = true});
  for (const auto& [i, road] : std::views::enumerate(roads)) {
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

Match probe_roads(const Probe& file) {
  const std::string_view head = chars_of(file.head);
  const bool only_numbers = head.find_first_not_of("0123456789+-.eE \t\r\n\xEF\xBB\xBF") == std::string_view::npos;
  return only_numbers && !head.empty() ? Match::possible : Match::no;
}

Asset parse_roads(Context& context) {
  Scene scene;
  add_roads(typed_text_of(context.source.read().bytes()), std::nullopt, scene, context.outline);
  return {.scene = std::move(scene)};
}

}  // namespace ripkit::vdrift
