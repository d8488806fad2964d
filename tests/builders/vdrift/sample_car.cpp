// A single-seater of the 1960s: a cigar on four free wheels.
#include <fmt/core.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/vdrift/collection.hpp"
#include "builders/vdrift/files.hpp"
#include "model/geometry.hpp"

namespace ripkit::build::vdrift {
namespace {

constexpr Rgba paint{0, 0, 0, 0};
constexpr Rgba cream{245, 240, 225, 255};
constexpr Rgba black{22, 22, 24, 255};
constexpr Rgba steel{190, 194, 200, 255};

Primitive ball(glm::vec3 centre, glm::vec3 radii) {
  const Primitive unit = surface(16, 8, [](float u, float v) {
    return glm::vec3(std::sin(pi * v) * std::sin(2 * pi * u), std::cos(pi * v),
                     std::sin(pi * v) * std::cos(2 * pi * u));
  });
  return transformed(unit, {.translation = centre, .scale = radii});
}

/// The upper half of the texture is the left side, from nose to tail; the lower half is the right, from tail to nose.
Primitive body() {
  Primitive shape;
  for (const float side : {-1.F, 1.F}) {
    Primitive half = surface(28, 10, [side](float u, float v) {
      const float along = -std::cos(pi * u) * -side;
      const float girth = std::pow(std::fmax(1 - std::pow(std::abs(along), 3.F), 0.F), 0.5F) * (1 + 0.18F * along);
      return glm::vec3(side * 0.42F * girth * std::sin(pi * v), 0.08F + 0.3F * girth * std::cos(pi * v), 2 * along);
    });
    for (Index i = 0; i < half.positions.size(); ++i) {
      half.uv_sets[0][i] = {0.5F - side * half.positions[i].z / 4, (half.uv_sets[0][i].y + (side > 0 ? 1.F : 0.F)) / 2};
    }
    append(shape, half);
  }
  return shape;
}

Buffer livery(Rgba ground, Rgba trim, const std::string& number) {
  Canvas canvas(512, 256, ground);
  for (const int side : {0, 1}) {
    const int top = 128 * side;
    const auto from_nose = [side](int x, int width) { return side == 0 ? x : 512 - x - width; };
    canvas.rectangle({0, top}, {512, 9}, trim).rectangle({from_nose(8, 22), top}, {22, 128}, trim);
    canvas.rectangle({from_nose(0, 8), top}, {8, 128}, black).rectangle({from_nose(226, 104), top}, {104, 24}, black);
    canvas.disc({from_nose(190, 0), top + 52}, 22, cream).text({from_nose(182, 16), top + 41}, number, 3, black);
    canvas.text({from_nose(236, 100), top + 44}, "RIPKIT", 3, trim);
  }
  return png_of(canvas.pixels());
}

/// A unit wheel with its outside towards -X.
Primitive spokes() {
  Primitive shape = ball({0.15F, 0, 0}, {0.2F, 0.13F, 0.13F});
  for (int spoke = 0; spoke < 8; ++spoke) {
    Primitive bar = box({0.1F, 0, -0.035F}, {0.2F, 0.49F, 0.035F});
    transform(bar, glm::rotate(glm::mat4(1), pi * static_cast<float>(spoke) / 4, {1, 0, 0}));
    append(shape, bar);
  }
  return shape;
}

Primitive running_gear() {
  Primitive shape;
  for (const float z : {-1.35F, -1.1F, 1.05F, 1.3F}) {
    append(shape, box({-0.7F, 0.03F, z - 0.015F}, {0.7F, 0.06F, z + 0.015F}));
  }
  for (const float x : {-0.3F, 0.3F}) {
    append(shape, ball({x, 0.3F, 1.55F}, {0.05F, 0.05F, 0.6F}));
  }
  return shape;
}

std::string description() {
  std::string text =
      "[body]\nmesh = body.joe\ntexture = body00.png, body-misc1.png\ncolor = 0.78, 0.09, 0.1\n\n"
      "[gear]\nmesh = gear.joe\ntexture = steel.png\n\n"
      "[driver]\nmesh = helmet.joe\ntexture = helmet.png\nposition = 0, -0.25, 0.47\n\n"
      "[glass]\nmesh = glass.joe\ntexture = glass.png\ndraw = transparent\n";
  for (const std::string id : {"fl", "fr", "rl", "rr"}) {
    const bool front = id[0] == 'f';
    const int side = id[1] == 'l' ? 1 : -1;
    text += fmt::format(
        "\n[wheel.{0}]\nmesh = spokes.joe\ntexture = steel.png\nposition = {1}, {2}, {3}\n"
        "scale = {4}, 1, 1\n\n[wheel.{0}.tire]\nsize = {5}, 15\ntexture = tire.png\n\n"
        "[wheel.{0}.brake]\nradius = 0.15\ntexture = tire.png\n",
        id, -0.76 * side, front ? 1.22 : -1.18, front ? 0 : 0.04, side, front ? "240, 50" : "340, 47");
  }
  return text;
}

}  // namespace

Files sample_car() {
  const Primitive screen = surface(10, 1, [](float u, float v) {
    const float angle = pi * (u - 0.5F);
    return glm::vec3(-(0.2F + 0.04F * v) * std::sin(angle), 0.5F - 0.2F * v, -(0.2F + 0.2F * v) * std::cos(angle));
  });
  Canvas tire(64, 48, {44, 44, 46, 255});
  tire.rectangle({0, 3}, {64, 1}, {215, 180, 70, 255}).rectangle({0, 44}, {64, 1}, {215, 180, 70, 255});
  tire.rectangle({0, 20}, {64, 1}, black).rectangle({0, 27}, {64, 1}, black);
  const std::string folder = "cars/Comet/";
  return {{folder + "Comet.car", buffer_of(description())},
          {folder + "about.txt", buffer_of("Comet\nMade by ripkit's builders. MIT licence.\n")},
          {folder + "body.joe", joe_of(body())},
          {folder + "gear.joe", joe_of(running_gear())},
          {folder + "helmet.joe", joe_of(ball({}, glm::vec3(0.15F)))},
          {folder + "glass.joe", joe_of(screen)},
          {folder + "spokes.joe", joe_of(spokes())},
          {folder + "body00.png", livery(paint, cream, "7")},
          {folder + "skins/green.png", livery({16, 84, 52, 255}, {240, 200, 40, 255}, "4")},
          {folder + "body-misc1.png", png_of(Canvas(4, 4, {255, 255, 255, 200}).pixels())},
          {folder + "helmet.png", png_of(Canvas(32, 32, cream).rectangle({9, 12}, {14, 6}, black).pixels())},
          {folder + "glass.png", png_of(Canvas(4, 4, {150, 200, 230, 110}).pixels())},
          {folder + "steel.png", png_of(Canvas(4, 4, steel).pixels())},
          {"carparts/tire.png", png_of(tire.pixels())}};
}

}  // namespace ripkit::build::vdrift
