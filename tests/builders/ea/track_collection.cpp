// The sample is a road round a lake, with a blimp that flies over it.
#include "builders/ea/track_collection.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "builders/canvas.hpp"
#include "builders/ea/tracks.hpp"
#include "builders/shapes.hpp"

namespace ripkit::build::ea {
namespace {

enum LakePicture : std::uint8_t { lake_water, lake_grass, lake_road, lake_fir, lake_banner, lake_blimp };

constexpr unsigned frd_two_sided = 0x10;

Buffer lake_pictures() {
  constexpr Rgba chalk{236, 236, 228, 255};
  constexpr Rgba scarlet{208, 44, 36, 255};
  Canvas road(64, 64, {76, 78, 84, 255});
  road.rectangle({0, 0}, {5, 64}, chalk).rectangle({59, 0}, {5, 64}, chalk).rectangle({31, 16}, {2, 32}, chalk);
  road.rectangle({0, 0}, {5, 32}, scarlet).rectangle({59, 0}, {5, 32}, scarlet);
  Canvas fir(32, 64, {0, 0, 0, 0});
  fir.rectangle({14, 50}, {4, 14}, {96, 66, 40, 255});
  for (int y = 0; y < 54; ++y) {
    const int half = 1 + y / 6 + y % 18 / 3;
    fir.rectangle({16 - half, y}, {half, 1}, {52, 124, 64, 255}).rectangle({16, y}, {half, 1}, {34, 94, 52, 255});
  }
  Canvas banner(96, 48, {0, 0, 0, 0});
  banner.rectangle({0, 0}, {3, 48}, chalk).rectangle({93, 0}, {3, 48}, chalk).rectangle({3, 0}, {90, 20}, scarlet);
  Canvas blimp(64, 32, chalk);
  blimp.rectangle({0, 7}, {64, 2}, scarlet).rectangle({0, 23}, {64, 2}, scarlet).rectangle({0, 0}, {5, 32}, scarlet);
  return compress(0x10, archive_of({picture_entry("lake", Canvas(8, 8, {64, 132, 196, 255}).pixels()),
                                    picture_entry("lawn", Canvas(32, 32, {104, 160, 72, 255}).grain(8).pixels()),
                                    picture_entry("road", road.pixels()), picture_entry("tree", fir.pixels()),
                                    picture_entry("flag", banner.text({19, 3}, "START", 2, chalk).pixels()),
                                    picture_entry("ship", blimp.pixels())}));
}

/// `turn` goes once round the lake from 0 to 1, and `out` is in metres from the middle of the road. In glTF's axes.
glm::vec3 lake_point(float turn, float out, float height = 0) {
  const float angle = 2 * pi * turn;
  const float radius = 36 + 5 * std::cos(2 * angle) + out;
  return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

/// The corners are in glTF's axes, clockwise from the picture's top left.
TrackFace add_frd_quad(std::vector<FrdFile::Vertex>& vertices, const std::array<glm::vec3, 4>& corners,
                       unsigned texture, unsigned flags = 0) {
  const auto first = static_cast<unsigned>(vertices.size());
  for (const glm::vec3 corner : corners) {
    // Rounding keeps the bytes the same with any maths library.
    const glm::vec3 position = glm::round(corner * 64.F) / 64.F + 0.F;
    const auto light = static_cast<std::uint8_t>(std::clamp(228 + 10 * position.y, 170.F, 255.F));
    vertices.push_back({{position.x, position.y, 0 - position.z}, {light, light, light, 255}});
  }
  return {glm::uvec4(0, 1, 2, 3) + first, texture, flags};
}

/// The stretch from `start` to `end`, with `steps` quads along it at the best level of detail.
FrdFile::Block lake_block(float start, float end, int steps) {
  struct Band {
    /// Each is a distance from the middle of the road, and a height.
    glm::vec2 inner;
    glm::vec2 outer;
    LakePicture picture;
  };
  constexpr std::array bands{Band{{-16, -1.5F}, {-6, 0}, lake_grass}, Band{{-6, 0}, {6, 0}, lake_road},
                             Band{{6, 0}, {11, 0.5F}, lake_grass}, Band{{11, 0.5F}, {20, 3}, lake_grass}};
  FrdFile::Block block;
  for (int lod = 0; lod < 3; ++lod) {
    TrackFaces& list = block.lists.at(4 - 2 * lod);
    const int count = steps >> lod;
    for (int step = 0; step < count; ++step) {
      const float from = std::lerp(start, end, static_cast<float>(step) / static_cast<float>(count));
      const float to = std::lerp(start, end, static_cast<float>(step + 1) / static_cast<float>(count));
      for (const auto& [inner, outer, picture] : bands) {
        list.push_back(add_frd_quad(block.vertices,
                                    {lake_point(to, inner.x, inner.y), lake_point(to, outer.x, outer.y),
                                     lake_point(from, outer.x, outer.y), lake_point(from, inner.x, inner.y)},
                                    picture));
      }
      const glm::vec3 middle(0, -1.5F, 0);
      list.push_back(add_frd_quad(block.vertices,
                                  {middle, lake_point(to, -16, middle.y), lake_point(from, -16, middle.y), middle},
                                  lake_water));
    }
  }
  for (const glm::vec3 foot : {lake_point(start, 13, 1), lake_point(std::lerp(start, end, 0.45F), 17, 2)}) {
    const glm::vec3 up(0, 9 + foot.y, 0);
    for (const glm::vec3 side : {glm::vec3(2.5F, 0, 0), glm::vec3(0, 0, 2.5F)}) {
      block.layers[0].push_back(add_frd_quad(
          block.vertices, {foot - side + up, foot + side + up, foot + side, foot - side}, lake_fir, frd_two_sided));
    }
  }
  return block;
}

/// Its nose is at the game's +Z. Each of its quads gets a texture entry for its own part of the picture.
FrdFile::Object blimp_for(FrdFile& track) {
  const auto hull = [](glm::vec2 uv) {
    const float radius = 3 * std::sin(pi * uv.x);
    return glm::vec3(-radius * std::sin(2 * pi * uv.y), radius * std::cos(2 * pi * uv.y), -8 * std::cos(pi * uv.x));
  };
  FrdFile::Object blimp;
  for (int cell = 0; cell < 64; ++cell) {
    FrdFile::Texture texture{lake_blimp};
    std::array<glm::vec3, 4> corners{};
    for (std::size_t k = 0; k < 4; ++k) {
      texture.uvs[k] = (glm::vec2(cell % 8, cell / 8) + texture.uvs[k]) / 8.F;
      corners[k ^ 1U] = hull(texture.uvs[k]);  // a placed object swaps its vertices in pairs
    }
    blimp.faces.push_back(add_frd_quad(blimp.vertices, corners, static_cast<unsigned>(track.textures.size())));
    track.textures.push_back(texture);
  }
  for (int key = 0; key <= 32; ++key) {
    const float angle = pi * static_cast<float>(key) / 16;
    const glm::vec4 rotation(0, std::sin(angle / 2), 0, std::cos(angle / 2));
    blimp.keys.push_back({glm::round(glm::vec3(-20 * std::cos(angle), 20, 20 * std::sin(angle)) * 64.F) / 64.F,
                          glm::i16vec4(glm::round(rotation * 16384.F))});
  }
  blimp.delay = 32;
  return blimp;
}

Files lake_track(int block_count, int steps) {
  FrdFile track;
  for (unsigned picture = 0; picture < lake_blimp; ++picture) {
    track.textures.push_back({picture});
  }
  const auto turn_at = [&](int block) { return static_cast<float>(block) / static_cast<float>(block_count); };
  for (int block = 0; block < block_count; ++block) {
    track.blocks.push_back(lake_block(turn_at(block), turn_at(block + 1), steps));
  }
  FrdFile::Block& first = track.blocks.front();
  const std::array gate{lake_point(0, -7, 7), lake_point(0, 7, 7), lake_point(0, 7), lake_point(0, -7)};
  first.layers[2] = {add_frd_quad(first.vertices, gate, lake_banner),
                     add_frd_quad(first.vertices, {gate[1], gate[0], gate[3], gate[2]}, lake_banner)};
  track.objects.push_back(blimp_for(track));
  return {{"lake.frd", track.bytes()}, {"lake0.qfs", lake_pictures()}};
}

Files track_samples() { return lake_track(10, 4); }
Files track_workload(int size) { return lake_track(120 * size, 48); }

Files track_seeds() {
  const Pixels pixels = Canvas(2, 2, {9, 9, 9, 255}).pixels();
  const auto pictures = [&](const std::string& name) { return archive_of({picture_entry(name, pixels)}); };
  const std::vector<glm::vec3> square{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}};
  const std::vector<TrackKey> path{TrackKey{}, TrackKey{{1, 2, 3}}};
  const TrackFaces faces(1);

  FrdFile frd{.blocks = std::vector<FrdFile::Block>(1)};
  FrdFile::Block& block = frd.blocks.front();
  for (const glm::vec3 corner : square) {
    block.vertices.push_back({corner});
  }
  block.lists = {faces, {}, faces, {}, faces, faces, TrackFaces{{.texture = 1}}};
  block.layers[0] = faces;
  block.lights = {square[1]};
  frd.objects = {{block.vertices, faces, path}, {block.vertices, faces, {path[1]}}};
  frd.textures = {{.flags = 2}, {.is_lane = true}};

  const TrkObjects scenery{{{square, faces}}, {{0, path}, {0, {path[1]}}}};
  const TrkFile trk{{{.vertices = square, .shared = 1, .lists = {faces, {}, faces, {}, faces}, .scenery = scenery}}};
  const ColFile col{{glm::uvec2(0, 0x210)}, scenery, square};

  const Buffer model = orip_of({{"rsid", {{0, 0, 0}, {9, 0, 0}, {9, 9, 0}}, 2, {{0, 0}, {2, 0}, {2, 2}}},
                                {"", {{9, 0, 1}, {9, 0, 9}, {9, 9, 9}, {9, 9, 1}}, 1}});
  const Buffer paint = archive_of({picture_entry("rsid", pixels), picture_entry("tyr1", pixels)});
  const TriFile tri{{{.mode = 0}, {.mode = 2, .has_fence = true}}, {{1}, {4}, {6}}, {{0, 0}, {1, 1}, {2, 2}, {-1}}};
  const Buffer fam = wwww_of(
      {wwww_of({pictures("A000")}), wwww_of({pictures("0000")}), pictures("horz"), wwww_of({wwww_of({model, paint})})});
  return {{"a.frd", frd.bytes()},        {"a0.qfs", pictures("0000")},
          {"sfx.fsh", pictures("lin0")}, {"a.trk", trk.bytes()},
          {"a.col", col.bytes()},        {"a.cfm", wwww_of({model, paint, model, paint})},
          {"a.tri", tri.bytes()},        {"a_001.fam", fam}};
}

}  // namespace

Collection track_collection() { return {"nfs-tracks", track_samples, track_workload, track_seeds}; }

}  // namespace ripkit::build::ea
