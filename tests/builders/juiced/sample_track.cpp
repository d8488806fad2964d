// The sample track: a short circuit on an island, small enough to be seen whole.
#include <cmath>
#include <random>

#include "builders/canvas.hpp"
#include "builders/juiced/collection.hpp"
#include "builders/juiced/files.hpp"
#include "builders/shapes.hpp"
#include "model/geometry.hpp"

namespace ripkit::build::juiced {
namespace {

constexpr float half_width = 4.5F;
constexpr glm::vec2 island{66, 48};
constexpr Rgba white{240, 240, 236, 255};
constexpr Rgba orange{232, 72, 16, 255};
constexpr Rgba navy{16, 28, 60, 255};

/// The first few are positions among the textures too.
enum Id : std::uint32_t {
  tarmac,
  grass,
  kerb,
  chequer,
  banner,
  facade,
  crowd,
  bush,
  concrete,
  steel,
  red,
  leaves,
  pine,
  bark,
  sand,
  sea,
  wire,
  sky,
  glow
};

Pixels tarmac_texture() {
  Canvas canvas(128, 128, {66, 68, 74, 255});
  canvas.grain(6).rectangle({3, 0}, {3, 128}, white).rectangle({122, 0}, {3, 128}, white);
  return canvas.rectangle({63, 0}, {2, 56}, white).pixels();
}

Pixels chequer_texture() {
  Canvas canvas(64, 16, white);
  for (int i = 0; i < 64; ++i) {
    canvas.rectangle({i % 16 * 4, i / 16 * 4}, {4, 4}, (i + i / 16) % 2 == 0 ? white : Rgba{20, 20, 22, 255});
  }
  return canvas.pixels();
}

Pixels facade_texture() {
  Canvas canvas(64, 128, {226, 224, 218, 255});
  for (int i = 0; i < 32; ++i) {
    const Rgba pane = i * 7 % 11 == 0 ? Rgba{255, 214, 130, 255} : Rgba{52, 96, 140, 255};
    canvas.rectangle({4 + i % 4 * 15, 4 + i / 4 * 16}, {12, 9}, pane);
  }
  return canvas.pixels();
}

Pixels crowd_texture() {
  constexpr std::array<Rgba, 5> shirts{orange, white, navy, {250, 200, 40, 255}, {40, 140, 210, 255}};
  Canvas canvas(256, 16, {70, 76, 92, 255});
  for (int i = 0; i < 32; ++i) {
    canvas.rectangle({i * 8 + 1, 7}, {6, 9}, shirts.at((i * i + i / 3) % 5))
        .disc({i * 8 + 4, 4}, 3, {224, 172, 130, 255});
  }
  return canvas.pixels();
}

TrackTextures textures() {
  Canvas lawn(64, 64, {96, 156, 66, 255});
  lawn.rectangle({0, 0}, {32, 64}, {88, 146, 60, 255}).grain(4);
  Canvas sign(256, 64, navy);
  sign.rectangle({0, 56}, {256, 8}, orange).text({36, 8}, "RIPKIT", 6, white);
  Canvas shrub(32, 32, {52, 116, 52, 0});
  shrub.disc({10, 22}, 10, {44, 104, 48, 255})
      .disc({22, 23}, 9, {52, 116, 52, 255})
      .disc({16, 14}, 9, {66, 134, 58, 255});
  const auto opaque = [](const Pixels& pixels) { return ddt_of(pixels, Encoding::dxt1); };
  return track_textures_of({{opaque(tarmac_texture()), opaque(lawn.pixels()),
                             opaque(Canvas(16, 16, white).rectangle({0, 0}, {16, 8}, {210, 36, 30, 255}).pixels()),
                             opaque(chequer_texture())},
                            {opaque(sign.pixels()), opaque(facade_texture()), opaque(crowd_texture()),
                             ddt_of(shrub.pixels(), Encoding::dxt5)}});
}

Buffer route_table() {
  const auto coloured = [](std::uint32_t rgb) { return RouteMaterial{27, {}, {0xFF000000 | rgb, 0U, 0U, 4.F}}; };
  return route_table_of({{11, {tarmac}, {4.F}},
                         {3, {grass}},
                         {3, {kerb}},
                         {3, {chequer}},
                         {14, {banner}},
                         {10, {facade}},
                         {3, {crowd}},
                         {31, {bush}},
                         coloured(0xB4B4B2),
                         coloured(0x3C424E),
                         coloured(0xE84810),
                         coloured(0x6AA83C),
                         coloured(0x2C7044),
                         coloured(0x6A4A30),
                         coloured(0xE2CE9A),
                         coloured(0x3A9AC8),
                         {2, {}, {0xFF505458U}},
                         {41, {}},
                         {2, {}, {0xFFFFE8A0U}}});
}

/// The middle of the road, `lap` of the way round: a closed B-spline.
glm::vec3 centre_line(float lap) {
  constexpr std::array<glm::vec2, 13> points{{{-20, 26},
                                              {0, 26},
                                              {20, 26},
                                              {46, 28},
                                              {58, 2},
                                              {44, -30},
                                              {22, -26},
                                              {16, 2},
                                              {-6, 0},
                                              {-14, -30},
                                              {-46, -34},
                                              {-58, -4},
                                              {-46, 28}}};
  const float along = (lap + 1) * points.size();
  const auto point = [&](int i) { return points.at((static_cast<int>(along) + i) % points.size()); };
  const float t = along - std::floor(along);
  const float s = 1 - t;
  const glm::vec2 at = (s * s * s * point(0) + (3 * t * t * t - 6 * t * t + 4) * point(1) +
                        (3 * s * s * s - 6 * s * s + 4) * point(2) + t * t * t * point(3)) /
                       6.F;
  return {at.x, 0, at.y};
}

glm::vec3 heading(float lap) { return glm::normalize(centre_line(lap + 0.001F) - centre_line(lap - 0.001F)); }

/// `left` is the distance from the middle of the road, towards the infield.
glm::vec3 beside_road(float lap, float left, float height = 0) {
  return centre_line(lap) + glm::cross(glm::vec3(0, 1, 0), heading(lap)) * left + glm::vec3(0, height, 0);
}

/// A band round the whole lap, between two distances from the middle.
Primitive band(float from, float to, float height, float repeats) {
  return tiled(surface(1, 180, [&](float u, float v) { return beside_road(v, glm::mix(from, to, u), height); }),
               {1, repeats});
}

/// A ring of the island's outline, from `inner` to `outer`, each a share of its size and a height.
Primitive shore(glm::vec2 inner, glm::vec2 outer) {
  Primitive shape = surface(72, 1, [&](float u, float v) {
    const glm::vec2 ring = glm::mix(inner, outer, v);
    const glm::vec2 way(std::sin(2 * pi * u), std::cos(2 * pi * u));
    const glm::vec2 at = way * island * ring.x / std::pow(std::pow(way.x, 4.F) + std::pow(way.y, 4.F), 0.25F);
    return glm::vec3(at.x, ring.y, at.y);
  });
  for (std::size_t i = 0; i < shape.positions.size(); ++i) {
    shape.uv_sets[0][i] = glm::vec2(shape.positions[i].x, shape.positions[i].z) / 10.F;
  }
  return shape;
}

LayerMesh mesh(Id id, const Primitive& shape, std::vector<Matrix> instances = {}) {
  return {geometry_of(shape), id, std::move(instances)};
}

Buffer ground() {
  LayerMesh road = mesh(tarmac, band(-half_width, half_width, 0.12F, 40));
  road.geometry = as_strip(road.geometry);
  Primitive kerbs = band(half_width, half_width + 0.9F, 0.12F, 110);
  append(kerbs, band(-half_width - 0.9F, -half_width, 0.12F, 110));
  Primitive water = shore({1, -1}, {1.2F, -1});
  append(water, shore({1.2F, -1}, {1.2F, -3}));
  Primitive dome = lathe({{0, 200}, {140, 140}, {200, 0}}, 12);
  reverse_winding(dome);
  for (glm::vec3& normal : dome.normals) {
    normal = -normal;
  }
  return d8g_of(
      {{Group::list,
        {mesh(grass, shore({0, 0}, {1, 0})), mesh(sand, shore({1, 0}, {1.07F, -1.1F})), mesh(sea, water),
         mesh(kerb, kerbs), mesh(chequer, quad({6, 0.2F, 26 + half_width}, {0, 0, -2 * half_width}, {2.2F, 0, 0})),
         mesh(sky, dome)}},
       {Group::strip, {road}}});
}

/// A board with the banner on both faces, which look along Z.
Primitive board(float half_length, float bottom, float top, float half_depth) {
  Primitive faces = quad({-half_length, top, half_depth}, {2 * half_length, 0, 0}, {0, bottom - top, 0});
  append(faces, quad({half_length, top, -half_depth}, {-2 * half_length, 0, 0}, {0, bottom - top, 0}));
  return faces;
}

Primitive frame(float half_length, float bottom, float top) {
  Primitive shape = box({-half_length - 0.2F, bottom - 0.2F, -0.2F}, {half_length + 0.2F, top + 0.2F, 0.2F});
  for (const float x : {-half_length, half_length}) {
    append(shape, box({x - 0.2F, 0, -0.2F}, {x + 0.2F, bottom, 0.2F}));
  }
  return shape;
}

/// It faces +Z.
void add_grandstand(std::vector<LayerMesh>& meshes, const Matrix& place) {
  Primitive steps;
  Primitive people;
  for (float row = 0; row < 5; ++row) {
    append(steps, box({-13, 0, -row * 1.1F - 1.1F}, {13, row + 1.1F, -row * 1.1F}));
    append(people, quad({-12.8F, row + 1.1F, 0.05F - row * 1.1F}, {25.6F, 0, 0}, {0, -1, 0}));
  }
  for (const float x : {-12.5F, -4.2F, 4.2F, 12.5F}) {
    append(steps, box({x - 0.2F, 5, -5.4F}, {x + 0.2F, 8, -5}));
  }
  meshes.insert(meshes.end(), {mesh(concrete, steps, {place}), mesh(crowd, people, {place}),
                               mesh(red, box({-13.5F, 8, -6}, {13.5F, 8.4F, -2.5F}), {place})});
}

Buffer buildings() {
  const std::vector<Matrix> signs{placed({7, 0, 26}, pi / 2), placed({30, 0, 10}, 0.3F), placed({-51, 0, -32}, 0.7F)};
  std::vector<LayerMesh> meshes{mesh(banner, board(6.4F, 5, 8.2F, 0.26F), signs),
                                mesh(steel, frame(6.4F, 5, 8.2F), signs)};
  add_grandstand(meshes, placed({-14, 0, 17}));
  const std::vector<Matrix> towers{placed({4, 0, -34}, 0, {1, 1.35F, 1}), placed({-5, 0, -40}, 0, {0.8F, 0.9F, 0.8F}),
                                   placed({14, 0, -39}, 0, {0.9F, 1, 0.8F}),
                                   placed({4, 0, -22}, 0, {0.9F, 0.7F, 0.9F})};
  meshes.push_back(mesh(facade, box({-4, 0, -4}, {4, 18, 4}), towers));
  Primitive roof = box({-4.2F, 17.9F, -4.2F}, {4.2F, 18.5F, 4.2F});
  append(roof, box({-2, 18.5F, -2}, {1, 19.8F, 1}));
  meshes.push_back(mesh(steel, roof, towers));
  std::vector<Matrix> posts;
  std::vector<glm::vec3> cable;
  for (float x = -28; x <= 28; x += 14) {
    posts.push_back(placed({x, 0, 33}));
    cable.insert(cable.end(), {{-100 * x, 640, 3300}, {-100 * (x + 7), 590, 3300}});
  }
  cable.pop_back();
  Primitive post = box({-0.12F, 0, -0.12F}, {0.12F, 7, 0.12F});
  append(post, box({-0.25F, 6.85F, -2}, {0.25F, 7.05F, 0.12F}));
  meshes.push_back(mesh(concrete, post, posts));
  return d8g_of({{Group::list, meshes}, {Group::line_strip, {{points(cable, {}), wire}}}});
}

bool is_clear(glm::vec3 at) {
  for (float lap = 0; lap < 1; lap += 0.01F) {
    if (glm::distance(at, centre_line(lap)) < half_width + 4) {
      return false;
    }
  }
  const bool built_on = (at.z > 6 && std::abs(at.x) < 39) || (std::abs(at.x - 4) < 17 && at.z < -14);
  return !built_on && std::pow(at.x / island.x, 4.F) + std::pow(at.z / island.y, 4.F) < 0.85F;
}

/// Four vertices in one place, which TEXCOORD1 spreads into a card.
Geometry sprite(glm::vec2 size) {
  Writer vertices;
  for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
    vertices.put(glm::vec3(0)).put(uv).put(glm::vec2(uv.x - 0.5F, 1 - uv.y) * size);
  }
  return {{{0, 2, 0}, {12, 1, 5}, {20, 1, 5, 1}}, 28, vertices.data(), {0, 1, 2, 2, 1, 3}};
}

Buffer trees() {
  std::minstd_rand random(5);
  const auto between = [&](float low, float high) {
    return glm::mix(low, high, static_cast<float>(random() % 1000) / 999);
  };
  std::array<std::vector<Matrix>, 3> places;
  for (float x = -64; x < 64; x += 5) {
    for (float z = -46; z < 46; z += 5) {
      const glm::vec3 at{x + between(-1.6F, 1.6F), 0, z + between(-1.6F, 1.6F)};
      const float size = between(0.75F, 1.25F);
      if (const std::size_t kind = random() % 4; kind < places.size() && is_clear(at)) {
        places.at(kind).push_back(placed(at, kind == 2 ? 0 : x, glm::vec3(size)));
      }
    }
  }
  const Primitive trunk = lathe({{0.25F, 2.5F}, {0.35F, 0}}, 6);
  const Primitive crown = lathe({{0, 6.2F}, {1.3F, 5.8F}, {2.2F, 4.7F}, {2.3F, 3.4F}, {1.5F, 2.3F}, {0, 2}}, 9);
  LayerMesh conifer =
      mesh(pine, lathe({{0, 8}, {1.4F, 5.2F}, {0.7F, 5.3F}, {1.9F, 3.2F}, {1.1F, 3.3F}, {2.3F, 1.3F}, {0, 1.4F}}, 9),
           places[1]);
  LayerMesh distant = mesh(pine, lathe({{0, 8}, {2.2F, 1.3F}}, 4), places[1]);
  conifer.range.y = distant.range.x = 1e8F;
  return d8g_of({{Group::list,
                  {mesh(leaves, crown, places[0]),
                   conifer,
                   distant,
                   mesh(bark, trunk, places[0]),
                   mesh(bark, trunk, places[1]),
                   {sprite({260, 240}), bush, places[2]}}}});
}

Buffer cones(float first_lap, float last_lap, float drift) {
  const Primitive cone = lathe({{0, 1.2F}, {0.08F, 1.2F}, {0.36F, 0.1F}, {0.55F, 0.1F}, {0.55F, 0}}, 8);
  PropNode row{1, identity};
  for (float i = 0; i <= 6; ++i) {
    row.children.push_back({0, placed(beside_road(glm::mix(first_lap, last_lap, i / 6), 3.8F - drift * i, 0.12F))});
  }
  return dlh_of({{"cone", 1, d8m_of({{red, geometry_of(cone)}}), 1, "MASS = 2"}, {"cones", 2}}, {row});
}

}  // namespace

Files sample_track() {
  const std::string track = "tracks/Harbour/harbour";
  const std::vector<RouteEntry> common{{"ground.lyr"}, {"buildings.lyr"}, {"trees.lyr"}, {"night.lyr", 3}};
  std::vector<Route> routes{{"circuit", common}, {"sprint", common}};
  routes[0].entries.push_back({"chicane.dlh"});
  routes[1].entries.push_back({"closure.dlh"});
  const TrackTextures pictures = textures();
  Files files{
      {track + ".tdf", tdf_of("harbour", routes)},
      {track + ".d8t", pictures.d8t},
      {track + "_ground.d8g", ground()},
      {track + "_buildings.d8g", buildings()},
      {track + "_trees.d8g", trees()},
      {track + "_night.d8g", d8g_of({{Group::list, {mesh(glow, box({3.5F, 25, -34.5F}, {4.5F, 28, -33.5F}))}}})},
      {track + "_chicane.dlh", cones(0.1F, 0.15F, 0.4F)},
      {track + "_closure.dlh", cones(0.8F, 0.81F, 1.25F)}};
  for (const Route& route : routes) {
    files[track + "_" + route.name + ".d8m"] = route_table();
    files[track + "_" + route.name + ".d8w"] = pictures.d8w;
  }
  return files;
}

}  // namespace ripkit::build::juiced
