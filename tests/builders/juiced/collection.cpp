#include "builders/juiced/collection.hpp"

#include <fmt/core.h>

#include "builders/canvas.hpp"
#include "builders/juiced/files.hpp"
#include "builders/shapes.hpp"

namespace ripkit::build::juiced {
namespace {

Files samples() {
  Files files = sample_car();
  // The car's menu version, packed as the game has it and in another colour.
  Files menu;
  for (const auto& [path, bytes] : files) {
    if (constexpr std::string_view folder = "cars/comet/"; path.starts_with(folder)) {
      menu[path.substr(folder.size())] = bytes;
    }
  }
  menu["mesh/mats/comet_body.pmd"] =
      pmd_of("Car Body", {"Car Colour = 20 96 210", "Paint Work = comet_livery.ptd", "Double-sided = TRUE"});
  files["cars/comet_ui.dat"] = dat_of(menu);
  files.merge(sample_track());
  return files;
}

std::vector<Buffer> noisy_textures(int count, int side) {
  std::vector<Buffer> kinds;
  for (const Encoding encoding : {Encoding::dxt1, Encoding::dxt5}) {
    Canvas canvas(side, side, {120, 110, 90, 255});
    canvas.disc({side / 2, side / 2}, side / 3, {40, 90, 160, 200}).text({8, 8}, "JUICED", 3, {250, 250, 250, 255});
    kinds.push_back(ddt_of(canvas.grain(10).pixels(), encoding));
  }
  std::vector<Buffer> textures;
  for (int i = 0; i < count; ++i) {
    textures.push_back(kinds[i % 2]);
    textures.back().back() = static_cast<std::uint8_t>(i);
  }
  return textures;
}

/// 500 meshes and 2,000 instances for each unit of `size`.
Files large_track(int size) {
  const std::array shapes{geometry_of(box({-1.3F, 0, -2.1F}, {1.7F, 3.3F, 2.2F})),
                          geometry_of(lathe({{0.1F, 6.1F}, {1.3F, 4.7F}, {1.9F, 2.3F}, {0.3F, 1.9F}}, 7))};
  const auto material_count = static_cast<std::uint32_t>(4 * size);
  std::vector<RouteMaterial> materials;
  for (std::uint32_t i = 0; i < material_count; ++i) {
    materials.push_back({i % 2 == 0 ? 3U : 5U, {i}});
  }
  Group lists{Group::list};
  Group strips{Group::strip};
  for (int i = 0; i < 500 * size; ++i) {
    LayerMesh mesh{i % 4 == 0 ? as_strip(shapes[0]) : shapes[i % 2], i % material_count};
    for (int instance = 4 * i; instance < 4 * i + 4; ++instance) {
      mesh.instances.push_back(
          placed(glm::vec3(instance % 150, 0, instance / 150) * 7.3F, static_cast<float>(instance)));
    }
    (i % 4 == 0 ? strips : lists).meshes.push_back(std::move(mesh));
  }
  const TrackTextures textures = track_textures_of({noisy_textures(4 * size, 128)});
  return {{"tracks/City/city.tdf", tdf_of("city", {{"tour", {{"all.lyr"}}}})},
          {"tracks/City/city_all.d8g", d8g_of({lists, strips})},
          {"tracks/City/city_tour.d8m", route_table_of(materials)},
          {"tracks/City/city_tour.d8w", textures.d8w},
          {"tracks/City/city.d8t", textures.d8t}};
}

Files workload(int size) {
  Files files = large_track(size);
  files.merge(sample_car());
  int number = 0;
  for (Buffer& texture : noisy_textures(8 * size, 256)) {
    files[fmt::format("textures/wall_{:04}.ddt", number++)] = std::move(texture);
  }
  return files;
}

/// Packed whole, so that one seed reaches the parsers of its companions too.
Files packed_seeds(const Geometry& card, const Buffer& texture) {
  const TrackTextures textures = track_textures_of({{texture}});
  const Buffer props = dlh_of({{"a", 1, d8m_of({{0U, card}}), 3, "A = 1"},
                               {"b", 3, Writer().u32(2).zeros(24).data()},
                               {"c", 4, Buffer(32)},
                               {"d", 5, Writer().u32(1).u32(1).zeros(48).data()},
                               {"e", 6, Writer().u32(2).zeros(20).data()}},
                              {{0, identity, {{1, identity}}}});
  const Files track{{"t.tdf", tdf_of("t", {{"r", {{"l.lyr"}, {"p.dlh", 1}, {"p.dlh"}}}})},
                    {"t_l.d8g", d8g_of({{Group::list, {{card}}}})},
                    {"t_p.dlh", props},
                    {"t_r.d8m", route_table_of({{44, {0, 0}, {8.F, 1U}}, {35, {0}, {2.F, 2.F}}})},
                    {"t_r.d8w", textures.d8w},
                    {"t.d8t", textures.d8t}};
  const Files car{
      {"models/c_stock.boh", boh_of({"C", "c_a", identity, {{"WHEEL_FR"}, {"L", "", identity, {}, "A = 1"}}})},
      {"models/cardefs.txt", buffer_of("[BeginCar] c \"C\" ; a\nSTANDARD FBUMP NONE\nSTANDARDWHEELS c_a\n[EndCar]\n")},
      {"mesh/c_a.d8m", d8m_of({{"c_body", card}})},
      {"mesh/mats/c_body.pmd", pmd_of("Car Body", {"Car Colour = 1 2 3", "Paint Work = a.ptd", "Shininess = 9"})},
      {"textures/a.ddt", texture}};
  Files seeds{{"t.dat", dat_of(track, 0)}, {"c.dat", dat_of(car, 0)}, {"zlib.dat", dat_of({{"a.ddt", texture}}, 32)}};
  seeds.insert(track.begin(), track.end());
  seeds["c_stock.boh"] = car.at("models/c_stock.boh");
  seeds["c_a.d8m"] = car.at("mesh/c_a.d8m");
  return seeds;
}

Files seeds() {
  const Geometry card = geometry_of(quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0}));
  const Pixels pixels = Canvas(4, 4, {200, 100, 50, 128}).pixels();
  Files files = packed_seeds(card, ddt_of(pixels, Encoding::dxt1));
  Geometry every_type{{}, 16, Buffer(48), {0, 1, 2}};
  for (unsigned type = 0; type <= 16; ++type) {
    every_type.elements.push_back({0, type, type == 0 ? 0U : 5U, type == 0 ? 0 : (type - 1) % 8});
  }
  Group forum{Group::list};
  for (const Declaration form :
       {Declaration::unterminated, Declaration::zero_count, Declaration::uncounted, Declaration::xbox}) {
    forum.meshes.push_back({.geometry = card, .six_ranges = forum.meshes.size() % 2 == 0, .declaration = form});
  }
  files.merge(
      Files{{"groups.d8g", d8g_of({{Group::list, {{every_type}}},
                                   {Group::strip, {{as_strip(card), 1, {placed({1, 2, 3}, 1)}}}},
                                   {Group::line_strip, {{card}}}})},
            {"forum.d8g", d8g_of({forum})},
            {"release.d8m",
             d8m_of({{"a", card, {0, 1e6F}}, {"b", as_strip(card), {1e6F, 1e12F}, 0, true}, {"c", card, {0, 1}, 3}})},
            {"xbox.d8m", d8m_of({{"a", card}}, Declaration::xbox)},
            {"early92.d8m", early_d8m_of({{"a", as_strip(card)}}, 92)},
            {"early96.d8m", early_d8m_of({{"a", card}}, 96)},
            {"argb.ddt", ddt_of(pixels, Encoding::argb)},
            {"dxt5.ddt", ddt_of(pixels, Encoding::dxt5)},
            {"dxt2.ddt", ddt_of(0x32545844, {4, 4}, Buffer(16, 0x77))},
            {"palette.ddt", ddt_of(41, {2, 2}, Writer().u32(0).u32(1024).zeros(1028).data())}});
  return files;
}

}  // namespace

Collection collection() { return {"juiced", samples, workload, seeds}; }

}  // namespace ripkit::build::juiced
