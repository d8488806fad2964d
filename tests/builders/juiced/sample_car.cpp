// The sample car. Its body is a solid given by a formula, and panels, windows and lamps are projected onto that.
#include <cmath>

#include "builders/canvas.hpp"
#include "builders/juiced/collection.hpp"
#include "builders/juiced/files.hpp"
#include "builders/shapes.hpp"
#include "model/geometry.hpp"

namespace ripkit::build::juiced {
namespace {

constexpr float axle = 1.32F;
constexpr float wheel_radius = 0.345F;
constexpr float arch_radius = 0.385F;
constexpr float sill = 0.17F;
/// Where the bumpers begin.
constexpr float waist_end = 1.74F;
constexpr glm::vec2 close_range{0, 9e6F};
constexpr glm::vec2 far_range{9e6F, 1e12F};

float bump(float distance, float width) { return std::exp(-distance * distance / (width * width)); }

/// The length of (a, b) in a norm that is squarer the higher `power` is.
float norm(float a, float b, float power) {
  return std::pow(std::pow(std::abs(a), power) + std::pow(std::abs(b), power), 1 / power);
}

/// Negative inside the body.
float body(glm::vec3 p) {
  const float fenders = bump(p.z - axle, 0.62F) + bump(p.z + axle, 0.7F);
  const float nose = std::fmax(p.z - 0.9F, 0.F);
  const float deck = 0.87F - 0.025F * p.z - 0.075F * nose * nose + 0.07F * fenders * bump(std::abs(p.x) - 0.76F, 0.3F);
  const float height = (p.y - 0.4F) / (p.y > 0.4F ? deck - 0.4F : 0.42F);
  const float hull = norm(norm(p.x / (0.9F + 0.065F * fenders), p.z / 2.2F, 5.5F), height, 4.5F) - 1;
  const float along = p.z + 0.15F;
  const float cabin =
      norm(norm(p.x / 0.8F, (p.y - 0.66F) / 0.61F, 3.2F), along / (along > 0 ? 1.25F : 1.85F), 2.1F) - 1;
  constexpr float blend = 22;
  return -std::log(std::exp(-blend * hull) + std::exp(-blend * cabin) + 1e-30F) / blend;
}

/// Where the line from a point inside the body leaves it.
glm::vec3 exit_point(glm::vec3 inside, glm::vec3 direction) {
  float low = 0;
  float high = 3;
  for (int step = 0; step < 18; ++step) {
    const float middle = (low + high) / 2;
    (body(inside + direction * middle) < 0 ? low : high) = middle;
  }
  return inside + direction * low;
}

/// A surface that lies on the body, `lift` above it.
Primitive on_body(int columns, int rows, float lift, const std::function<glm::vec3(float, float)>& point) {
  Primitive shape = surface(columns, rows, point);
  for (std::size_t i = 0; i < shape.positions.size(); ++i) {
    const glm::vec3 p = shape.positions[i];
    const auto slope = [&](glm::vec3 step) { return body(p + step) - body(p - step); };
    shape.normals[i] = glm::normalize(glm::vec3(slope({0.004F, 0, 0}), slope({0, 0.004F, 0}), slope({0, 0, 0.004F})));
    shape.positions[i] += shape.normals[i] * lift;
  }
  return shape;
}

Primitive mirrored(const Primitive& shape) { return transformed(shape, {.scale = {-1, 1, 1}}); }

Primitive on_both_sides(Primitive shape) {
  append(shape, mirrored(shape));
  return shape;
}

glm::quat turn(float angle, glm::vec3 axis) { return {std::cos(angle / 2), axis * std::sin(angle / 2)}; }

/// The point `v` of the way from the centre line down to the body's lower edge, at `z` and looking along `yaw`.
glm::vec3 skin_point(float z, float yaw, float v) {
  const float across = std::abs(z) - axle;
  const float edge =
      std::abs(across) < arch_radius ? wheel_radius + std::sqrt(arch_radius * arch_radius - across * across) : sill;
  const glm::vec3 out(std::cos(yaw), 0, std::sin(yaw));
  const glm::vec3 spine(0, 0.35F, z);
  const glm::vec3 to_edge = exit_point({0, edge, z}, out) - spine;
  const float pitch = glm::mix(pi / 2, std::asin(to_edge.y / glm::length(to_edge)), 1 - std::pow(1 - v, 1.4F));
  return exit_point(spine, out * std::cos(pitch) + glm::vec3(0, std::sin(pitch), 0));
}

/// The left side shows the top half of the livery and the right side the bottom half, so that both read forwards.
Primitive with_livery(const Primitive& left) {
  Primitive whole;
  for (const bool right : {false, true}) {
    Primitive side = right ? mirrored(left) : left;
    for (std::size_t i = 0; i < side.positions.size(); ++i) {
      const glm::vec3 p = side.positions[i];
      side.uv_sets[0][i] = {0.5F + (right ? p.z : -p.z) / 5.12F, (right ? 1.F : 0.5F) - std::fmin(p.y, 1.2F) / 2.56F};
    }
    append(whole, side);
  }
  return whole;
}

/// Between the bumpers. Every `step`th station is taken, and those crowd where the arches are steep.
Primitive shell(int step) {
  std::vector<float> stations{waist_end};
  for (const float centre : {axle, -axle}) {
    stations.push_back(centre + arch_radius + 0.002F);
    for (int i = 0; i <= 14; i += step) {
      stations.push_back(centre + (arch_radius - 0.0005F) * std::cos(pi * static_cast<float>(i) / 14));
    }
    stations.push_back(centre - arch_radius - 0.002F);
    for (int i = -10; centre > 0 && i <= 10; i += step) {
      stations.push_back(-0.085F * static_cast<float>(i));
    }
  }
  stations.push_back(-waist_end);
  const int last = static_cast<int>(stations.size()) - 1;
  return with_livery(on_body(last, 28 / step, 0, [&](float u, float v) {
    return skin_point(stations.at(std::lround(u * static_cast<float>(last))), 0, v);
  }));
}

/// `end` is 1 for the front and -1 for the back.
Primitive bumper(float end) {
  return with_livery(on_body(14, 28, 0, [&](float u, float v) {
    const float yaw = pi / 2 * (end > 0 ? 1 - u : u);
    return skin_point(end * waist_end, end * yaw * yaw / (pi / 2), v);
  }));
}

/// Top left, top right, bottom left and bottom right, as seen from outside.
using Corners = std::array<glm::vec3, 4>;

/// Projects a figure from inside the body onto it. `round` goes from 0 for sharp corners to 1 for an ellipse.
Primitive patch(const Corners& corners, glm::vec3 direction, float round, glm::ivec2 cells, float lift = 0.008F) {
  return on_body(cells.x, cells.y, lift, [&](float u, float v) {
    const glm::vec2 square(2 * u - 1, 2 * v - 1);
    const glm::vec2 disc = square * glm::sqrt(1.F - glm::vec2(square.y * square.y, square.x * square.x) / 2.F);
    const glm::vec2 at = glm::mix(square, disc, round) / 2.F + 0.5F;
    return exit_point(glm::mix(glm::mix(corners[0], corners[1], at.x), glm::mix(corners[2], corners[3], at.x), at.y),
                      glm::normalize(direction));
  });
}

/// A figure seen from above, the same on both sides of the centre line. Each end is a half width and a z.
Primitive top_patch(glm::vec2 back, glm::vec2 front, float round, glm::ivec2 cells, float lift = 0.008F) {
  return patch({{{-back.x, 0.4F, back.y}, {back.x, 0.4F, back.y}, {-front.x, 0.4F, front.y}, {front.x, 0.4F, front.y}}},
               {0, 1, 0}, round, cells, lift);
}

/// A rectangle on the nose (`end` 1) or the tail (-1).
Primitive end_patch(float end, glm::vec2 xs, glm::vec2 ys, float round, float lift = 0.008F) {
  const auto corner = [&](float x, float y) { return glm::vec3(end * x, y, end * waist_end); };
  return patch({corner(xs.x, ys.y), corner(xs.y, ys.y), corner(xs.x, ys.x), corner(xs.y, ys.x)}, {0, 0, end}, round,
               {10, 4}, lift);
}

Primitive windows() {
  Primitive glass = on_both_sides(
      patch({{{0, 1.14F, 0.2F}, {0, 1.15F, -0.62F}, {0, 0.94F, 0.66F}, {0, 0.98F, -1.12F}}}, {1, 0, 0}, 0.3F, {14, 6}));
  append(glass, top_patch({0.47F, 0.3F}, {0.6F, 0.93F}, 0.25F, {14, 10}, 0.012F));
  append(glass, top_patch({0.4F, -1.55F}, {0.45F, -0.8F}, 0.3F, {10, 8}, 0.012F));
  return glass;
}

/// A pair, along the centre line.
Primitive stripes(float back, float front, int rows) {
  return on_both_sides(patch({{{0.035F, 0.4F, back}, {0.2F, 0.4F, back}, {0.035F, 0.4F, front}, {0.2F, 0.4F, front}}},
                             {0, 1, 0}, 0, {2, rows}, 0.006F));
}

Primitive ball(glm::vec3 centre, glm::vec3 radii) {
  return transformed(lathe({{0, 1}, {0.5F, 0.9F}, {0.9F, 0.5F}, {1, 0}, {0.9F, -0.5F}, {0.5F, -0.9F}, {0, -1}}, 10),
                     {.translation = centre, .scale = radii});
}

ModelPart part(const std::string& material, const Primitive& shape) { return {material, geometry_of(shape)}; }

Buffer chassis() {
  Primitive mirrors = ball({0.92F, 0.96F, 0.5F}, {0.11F, 0.05F, 0.055F});
  append(mirrors, box({0.72F, 0.915F, 0.48F}, {0.9F, 0.935F, 0.53F}));
  Primitive underside = box({-0.62F, 0.16F, -1.9F}, {0.62F, 0.68F, 1.75F});
  append(underside, box({-0.85F, 0.15F, -0.92F}, {0.85F, 0.7F, 0.92F}));
  Primitive white = stripes(-0.8F, 0.3F, 14);
  append(white, stripes(-2.16F, -1.55F, 16));
  return d8m_of({{"comet_body", geometry_of(shell(1)), close_range},
                 {"comet_body", geometry_of(shell(2)), far_range},
                 part("comet_glass", windows()),
                 part("comet_stripe", white),
                 part("comet_trim", on_both_sides(mirrors)),
                 {"comet_trim", as_strip(geometry_of(underside)), {0, 1e12F}, 0, true},
                 {"comet_trim", geometry_of(box({-0.95F, 0.1F, -2.2F}, {0.95F, 0.9F, 2.2F})), {0, 1e12F}, 3}});
}

Buffer front_bumper() {
  Primitive black = end_patch(1, {-0.46F, 0.46F}, {0.21F, 0.43F}, 0.35F);
  append(black, on_both_sides(end_patch(1, {0.53F, 0.75F}, {0.23F, 0.39F}, 0.3F)));
  append(black, transformed(lathe({{0, 0.02F}, {0.99F, 0.02F}, {1, 0}, {0, 0}}, 28),
                            {.translation = {0, 0.155F, 1.93F}, .scale = {0.8F, 1, 0.3F}}));
  const Corners lamp{{{0.52F, 0.45F, 1.62F}, {0.76F, 0.47F, 1.52F}, {0.36F, 0.33F, 1.76F}, {0.7F, 0.36F, 1.74F}}};
  return d8m_of({part("comet_primer", bumper(1)), part("comet_trim", black),
                 part("comet_headlamp", on_both_sides(patch(lamp, {0.1F, 0.62F, 1}, 0.45F, {8, 6}))),
                 part("comet_plate", end_patch(1, {-0.22F, 0.22F}, {0.27F, 0.38F}, 0, 0.016F))});
}

Buffer rear_bumper() {
  return d8m_of({part("comet_primer", bumper(-1)),
                 part("comet_trim", end_patch(-1, {-0.64F, 0.64F}, {0.21F, 0.38F}, 0.2F, 0.014F)),
                 part("comet_tail_lamp", on_both_sides(end_patch(-1, {0.28F, 0.76F}, {0.62F, 0.71F}, 0.4F))),
                 part("comet_plate", end_patch(-1, {-0.22F, 0.22F}, {0.45F, 0.56F}, 0))});
}

Buffer bonnet() {
  const Corners vent{{{0.3F, 0.4F, 1.2F}, {0.48F, 0.4F, 1.16F}, {0.28F, 0.4F, 1.56F}, {0.4F, 0.4F, 1.52F}}};
  return d8m_of({part("comet_stripe", stripes(0.93F, 2.19F, 30)),
                 part("comet_trim", on_both_sides(patch(vent, {0, 1, 0}, 0.2F, {4, 4})))});
}

Buffer spoiler() {
  Primitive wing =
      transformed(lathe({{0, 0.84F}, {1, 0.84F}, {1, 0.83F}, {1, -0.83F}, {1, -0.84F}, {0, -0.84F}}, 12),
                  {{0, 0.25F, -0.08F}, turn(0.14F, {1, 0, 0}) * turn(pi / 2, {0, 0, 1}), {0.016F, 1, 0.16F}});
  append(wing, on_both_sides(box({0.44F, -0.06F, -0.08F}, {0.46F, 0.25F, 0.03F})));
  append(wing, on_both_sides(box({0.84F, 0.19F, -0.26F}, {0.852F, 0.31F, 0.09F})));
  return d8m_of({part("comet_trim", wing)});
}

/// A left wheel. It is modelled with its face up, and then stood on its rim.
Buffer wheel() {
  const Primitive tyre = lathe({{0.262F, 0.115F},
                                {0.3F, 0.13F},
                                {0.333F, 0.118F},
                                {wheel_radius, 0.085F},
                                {wheel_radius, -0.1F},
                                {0.32F, -0.13F},
                                {0, -0.13F}},
                               32);
  Primitive rim = lathe({{0.245F, 0.03F}, {0.248F, 0.115F}, {0.256F, 0.125F}, {0.268F, 0.118F}}, 32);
  append(rim, lathe({{0, 0.125F}, {0.04F, 0.122F}, {0.06F, 0.105F}, {0.065F, 0.04F}}, 12));
  for (int spoke = 0; spoke < 10; ++spoke) {
    const int pair = spoke / 2;
    const float angle = 2 * pi * static_cast<float>(pair) / 5 + (spoke % 2 == 0 ? 0.16F : -0.16F);
    append(rim,
           transformed(box({-0.011F, 0.08F, 0.03F}, {0.011F, 0.112F, 0.25F}), {.rotation = turn(angle, {0, 1, 0})}));
  }
  const auto upright = [](const Primitive& shape) {
    return transformed(shape, {.rotation = turn(-pi / 2, {0, 0, 1})});
  };
  return d8m_of({part("comet_tyre", upright(tyre)), part("alloy", upright(rim)),
                 part("comet_trim", upright(lathe({{0, 0.03F}, {0.25F, 0.03F}}, 16))),
                 part("comet_brake", upright(lathe({{0, 0.05F}, {0.18F, 0.05F}}, 20)))});
}

Buffer exhaust() {
  const Primitive pipe = lathe({{0, -0.05F}, {0.038F, -0.05F}, {0.04F, 0.08F}, {0.05F, 0.08F}, {0.05F, -0.2F}}, 12);
  return d8m_of({part("alloy", on_both_sides(transformed(pipe, {{0.07F, 0, 0}, turn(-pi / 2, {1, 0, 0})})))});
}

/// A pixel is a centimetre. Where it is clear, the paint shows.
Pixels livery() {
  constexpr Rgba white{245, 245, 240, 255};
  constexpr Rgba navy{16, 24, 48, 255};
  Canvas canvas(512, 256, {245, 245, 240, 0});
  for (const int top : {0, 128}) {
    const bool left = top == 0;
    canvas.rectangle({160, top + 96}, {192, 7}, navy).rectangle({160, top + 93}, {192, 2}, white);
    const int number = left ? 208 : 304;
    canvas.disc({number, top + 70}, 19, white).text({number - 8, top + 60}, "7", 3, navy);
    canvas.text({left ? 236 : 182, top + 62}, "RIPKIT", 3, white);
  }
  return canvas.pixels();
}

TreeNode tree() {
  TreeNode root{"COMET", "comet_chassis"};
  root.children = {{"FBUMP"},
                   {"RBUMP"},
                   {"BONNET"},
                   {"SPOILER", "NONE", placed({0, 0.88F, -1.92F})},
                   {"SSKIRT_L"},
                   {"SSKIRT_R"},
                   {"WHEEL_FL", "NONE", placed({0.83F, wheel_radius, axle})},
                   {"WHEEL_FR", "NONE", placed({-0.83F, wheel_radius, axle})},
                   {"WHEEL_RL", "NONE", placed({0.83F, wheel_radius, -axle})},
                   {"WHEEL_RR", "NONE", placed({-0.83F, wheel_radius, -axle})},
                   {"EXHAUST_S33", "NONE", placed({0.45F, 0.27F, -2.17F})},
                   {"COMET_BRKLIGHT", "comet_brklight"},
                   {"FLARE", "", placed({0.6F, 0.65F, 2}), {}, "LIGHTFLARE = headlamp\nLIGHTFLARE_SIZE = 40"}};
  return root;
}

Files materials() {
  const auto plastic = [](const std::string& color, const std::string& shininess) {
    return pmd_of("Coloured Spec Opaque", {"Colour = " + color, "Shininess = " + shininess});
  };
  return {{"comet_body", pmd_of("Car Body", {"Car Colour = 232 72 16", R"(Paint Work = art\comet_livery.ptd)",
                                             "Scratch = (null)", "Double-sided = TRUE"})},
          {"comet_primer", plastic("128 128 128", "22.5")},
          {"comet_glass", pmd_of("Car Glass", {"Colour = 10 18 30", "Base Opacity = 0.99"})},
          {"comet_stripe", plastic("245 245 240", "128")},
          {"comet_trim", plastic("26 27 30", "22.5")},
          {"comet_tyre", plastic("34 34 36", "2")},
          {"comet_brake", plastic("84 86 92", "40")},
          {"comet_tail_lamp", plastic("130 6 12", "128")},
          {"comet_glow", pmd_of("Constant Colour", {"Colour = 255 40 30"})},
          {"comet_headlamp", pmd_of("Specular Opaque", {"Opaque Texture = comet_headlamp.ptd", "Shininess = 128"})},
          {"comet_plate", pmd_of("Standard Opaque", {"Opaque Texture = comet_plate.ptd", "Double-sided = FALSE"})}};
}

Files meshes() {
  const Primitive skirt = box({0.8F, 0.14F, -0.92F}, {0.92F, 0.2F, 0.92F});
  return {{"comet_chassis", chassis()},
          {"comet_fbump", front_bumper()},
          {"comet_rbump", rear_bumper()},
          {"comet_bonnet", bonnet()},
          {"comet_spoiler", spoiler()},
          {"comet_sskirt_l", d8m_of({part("comet_trim", skirt)})},
          {"comet_sskirt_r", d8m_of({part("comet_trim", mirrored(skirt))})},
          {"comet_brklight",
           d8m_of({part("comet_glow", on_both_sides(end_patch(-1, {0.3F, 0.74F}, {0.63F, 0.7F}, 0.4F, 0.014F)))})},
          {"wheel_comet", wheel()}};
}

constexpr std::string_view cardefs = R"(; The parts of each car
[BeginCar] comet "Comet GT"
STANDARD FBUMP comet_fbump
STANDARD RBUMP comet_rbump
STANDARD BONNET comet_bonnet
STANDARD SPOILER comet_spoiler
STANDARD SKIRT comet_sskirt
STANDARDWHEELS wheel_comet
STANDARDEXHAUST exhaust_twin
[EndCar]
)";

}  // namespace

Files sample_car() {
  Canvas lamp(64, 32, {22, 26, 34, 255});
  lamp.rectangle({0, 25}, {64, 4}, {235, 245, 255, 255});
  for (const int x : {20, 44}) {
    lamp.disc({x, 13}, 10, {150, 165, 185, 255}).disc({x, 13}, 7, {250, 252, 255, 255});
  }
  Canvas plate(128, 32, {240, 238, 225, 255});
  plate.rectangle({0, 0}, {12, 32}, {20, 60, 170, 255}).text({20, 5}, "COMET", 3, {20, 20, 24, 255});
  Files files{{"cars/comet/models/comet_stock.boh", boh_of(tree())},
              {"cars/comet/textures/comet_livery.ddt", ddt_of(livery(), Encoding::dxt5)},
              {"cars/comet/textures/comet_headlamp.ddt", ddt_of(lamp.pixels(), Encoding::argb)},
              {"cars/comet/textures/comet_plate.ddt", ddt_of(plate.pixels(), Encoding::dxt1)},
              {"carmesh/exhaust_twin.d8m", exhaust()},
              {"carmesh/mats/alloy.pmd", pmd_of("Coloured Spec Opaque", {"Colour = 214 218 224", "Shininess = 128"})},
              {"scripts/cardefs.txt", buffer_of(cardefs)}};
  for (const auto& [name, bytes] : meshes()) {
    files["cars/comet/mesh/" + name + ".d8m"] = bytes;
  }
  for (const auto& [name, bytes] : materials()) {
    files["cars/comet/mesh/mats/" + name + ".pmd"] = bytes;
  }
  return files;
}

}  // namespace ripkit::build::juiced
