#include "builders/ea/collection.hpp"

#include <cmath>

#include "builders/canvas.hpp"
#include "builders/ea/files.hpp"

namespace ripkit::build::ea {
namespace {

constexpr Rgba clear{0, 0, 0, 0};
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba ink{28, 30, 36, 255};
constexpr Rgba red{208, 44, 36, 255};
constexpr Rgba steel{140, 146, 156, 255};

Pixels tree() {
  Canvas canvas(96, 128, clear);
  canvas.rectangle({43, 70}, {10, 58}, {104, 72, 44, 255}).rectangle({50, 70}, {3, 58}, {76, 52, 32, 255});
  for (const glm::ivec2 centre : {glm::ivec2(28, 66), {68, 64}, {48, 60}, {34, 40}, {64, 40}, {48, 24}}) {
    canvas.disc(centre, 22, {36, 96, 48, 255}).disc(centre - 3, 17, {56, 128, 56, 255});
    canvas.disc(centre - 7, 8, {92, 160, 68, 255});
  }
  return canvas.grain(6).pixels();
}

Pixels speed_sign() {
  Canvas canvas(64, 128, clear);
  canvas.rectangle({29, 56}, {6, 72}, steel).disc({32, 32}, 31, red).disc({32, 32}, 24, white);
  return canvas.text({15, 21}, "80", 3, ink).pixels();
}

Pixels road(unsigned seed = 1) {
  Canvas canvas(128, 128, {72, 74, 80, 255});
  canvas.rectangle({14, 0}, {3, 128}, {228, 228, 220, 255}).rectangle({111, 0}, {3, 128}, {228, 228, 220, 255});
  for (int y = 0; y < 128; y += 32) {
    const Rgba kerb = y % 64 == 0 ? red : Rgba{228, 228, 220, 255};
    canvas.rectangle({0, y}, {10, 32}, kerb).rectangle({118, y}, {10, 32}, kerb);
    canvas.rectangle({62, y + 6}, {4, 20}, {232, 192, 56, 255});
  }
  return canvas.grain(7, seed).pixels();
}

Pixels banner() {
  Canvas canvas(192, 64, white);
  for (int square = 0; square < 24 * 8; ++square) {
    canvas.rectangle({square % 24 * 8, square / 24 * 8}, {8, 8}, (square + square / 24) % 2 == 0 ? ink : white);
  }
  return canvas.rectangle({0, 16}, {192, 32}, red).text({48, 21}, "FINISH", 3, white).pixels();
}

Pixels dial() {
  Canvas canvas(128, 128, clear);
  canvas.disc({64, 64}, 63, steel).disc({64, 64}, 59, ink);
  for (int mark = 0; mark <= 8; ++mark) {
    const double angle = 2.356 + 0.589 * mark;
    const glm::dvec2 outward(std::cos(angle), std::sin(angle));
    canvas.disc(glm::ivec2(outward * 53.) + 64, 3, mark < 7 ? white : red);
    canvas.text(glm::ivec2(outward * 40.) + glm::ivec2(59, 57), std::to_string(mark), 2, mark < 7 ? white : red);
  }
  for (int step = 0; step < 26; ++step) {
    canvas.disc({64 + step, 64 - step / 2}, 2, {255, 144, 32, 255});
  }
  return canvas.disc({64, 64}, 7, steel).text({55, 98}, "RPM", 1, white).pixels();
}

/// Type 7D, 7E or 78.
Record direct(std::uint8_t type, const Pixels& pixels) {
  Writer data;
  for (const Rgba color : pixels.colors()) {
    const unsigned r = color.r >> 3U;
    const unsigned b = color.b >> 3U;
    type == 0x7D   ? data.u8(color.b).u8(color.g).u8(color.r).u8(color.a)
    : type == 0x7E ? data.u16(color.a >> 7U << 15U | r << 10U | color.g >> 3U << 5U | b)
                   : data.u16(r << 11U | color.g >> 2U << 5U | b);
  }
  return {type, pixels.width(), pixels.height(), data.data()};
}

/// With a palette of its own, in which index 255 stands for what is transparent. It must have few colours.
std::vector<Record> indexed(const Pixels& pixels) {
  std::vector<Rgba> colors;
  Buffer indices;
  for (const Rgba color : pixels.colors()) {
    const std::size_t index = color.a == 0 ? 255 : std::ranges::find(colors, color) - colors.begin();
    if (index == colors.size()) {
      colors.push_back(color);
    }
    indices.push_back(static_cast<std::uint8_t>(index));
  }
  colors.resize(256, {0, 255, 0, 255});
  Writer palette;
  for (const Rgba color : colors) {
    palette.u8(color.r).u8(color.g).u8(color.b);
  }
  return {{0x7B, pixels.width(), pixels.height(), indices}, {0x24, 256, 1, palette.data()}};
}

Files samples() {
  const Buffer track = archive_of(
      {{"tree", indexed(tree())}, {"sign", indexed(speed_sign())}, {"road", indexed(road())}}, "SHPI", "LN32");
  const Buffer dash = archive_of({{"tach", {direct(0x7D, dial()), long_name("tachometer")}},
                                  {"flag", {direct(0x78, banner()), long_name("finish_banner")}}});
  const Buffer lot = archive_of({{"0000", {{0x60, 128, 128, blocks_of(road(), false)}}}}, "SHPI", "G264");
  return {{"track.qfs", compress(0x10, track)},
          {"car.viv", big_of({{"dash.qfs", compress(0x10, dash)}, {"car.txt", buffer_of("mass 1240\n")}})},
          {"street.dat", dbpf_of({{0x10000004, lot, true}})}};
}

/// A game's mix: many small pictures of several types, in compressed archives in one container.
Files workload(int size) {
  const std::vector<std::vector<Record>> kinds{indexed(tree()),
                                               indexed(speed_sign()),
                                               indexed(road(1)),
                                               {direct(0x7E, road(2))},
                                               {direct(0x7D, dial())},
                                               {direct(0x78, banner())},
                                               {{0x60, 128, 128, blocks_of(road(3), false)}},
                                               {{0x62, 96, 128, blocks_of(tree(), true)}}};
  std::vector<Entry> entries;
  for (std::size_t i = 0; i < 4 * kinds.size(); ++i) {
    entries.push_back({std::to_string(1000 + i), kinds[i % kinds.size()]});
  }
  const Buffer archive = compress(0x10, archive_of(entries));
  Members members;
  for (int i = 0; i < 5 * size; ++i) {
    members.emplace_back("track" + std::to_string(i) + ".qfs", archive);
  }
  return {{"tracks.big", big_of(members)}};
}

/// One image of each type, with bytes enough for any of them.
Buffer every_type(std::string_view magic, const Buffer& types, const Buffer& palettes) {
  std::vector<Entry> entries;
  for (std::size_t i = 0; i < types.size(); ++i) {
    entries.push_back({"seed",
                       {{types[i], 4, 2, counting(magic[3] == 'M' ? 128 : 80), 0, types[i] % 2 == 0 || i < 2},
                        {palettes[i % palettes.size()], 4, 1, counting(40), 0, i % 2 == 0}}});
  }
  return archive_of(entries, magic);
}

Files seeds() {
  const Record image{0x7B, 4, 4, counting(21), 2};
  const Record palette{0x22, 16, 1, counting(48)};
  const Record hot_spots{.type = 0x7C, .payload = Writer().u32(1).u32(3).u32(4).data()};
  const Buffer small = archive_of({{"!pal", {palette}},
                                   {"mips", {image, long_name("long"), text("<additive>"), hot_spots}},
                                   {"pack", {packed(image), packed(palette)}}});
  const Buffer tiny = archive_of({{"tiny", {image}}}, "SHPI", "LN32", chain_of({palette}));
  Files files{
      {"small.fsh", small},
      {"pc.fsh", every_type("SHPI", {0x60, 0x61, 0x62, 0x6D, 0x77, 0x78, 0x79, 0x7A, 0x7B, 0x7D, 0x7E, 0x7F},
                            {0x24, 0x29, 0x2A, 0x2D})},
      {"ps1.psh", archive_of({{"rows", {{0x41, 3, 2, counting(8)}, {0x23, 8, 1, counting(16)}}},
                              {"true", {{0x43, 1, 2, counting(8)}}}},
                             "SHPP")},
      {"ps2.ssh", every_type("SHPS", {0x01, 0x02, 0x03, 0x04, 0x05, 0x09, 0x0F}, {0x20, 0x21})},
      {"swizzled.ssh",
       archive_of({{"four", {{0x01, 32, 16, counting(256), 0, true}}},
                   {"byte", {{0x02, 16, 4, counting(80), 1, true}, {0x21, 9, 1, counting(96), 0, true}}}},
                  "SHPS")},
      {"psp.msh", every_type("SHPM", {0x5C, 0x5D, 0x45, 0x46, 0x47, 0x58, 0x5B}, {0x3B})},
      {"cube.gsh", every_type("SHPG", {0x18, 0x19, 0x14, 0x15, 0x16, 0x1E}, {0x33, 0x32})},
      {"xbox.xsh", every_type("SHPX", {0x7B, 0x7D}, {0x2A})},
      {"new.fsh", archive_of({{"a new name", {packed(image), palette, long_name("long")}}}, "ShpF")},
      {"new.msh", every_type("ShpM", {0x5D}, {0x3B})},
      {"font.ffn", font_of("FNTF", {{0x7A, 4, 4, counting(8)}})},
      {"wide.viv", big_of({{"a\\one.qfs", compress(0x10, tiny)}, {"two.txt", buffer_of("text")}})},
      {"padded.viv", big_of({{"one.fsh", tiny}, {"two.fsh", tiny}}, "BIG4", 32)},
      {"narrow.viv", big_of({{"one.fsh", tiny}}, "\xC0\xFB")},
      {"nested.fam", wwww_of({wwww_of({tiny}), buffer_of("ORIP")})},
      {"car.crp", crp_of({tiny})},
      {"lot.dat", dbpf_of({{1, tiny}, {2, tiny, true}})},
  };
  for (const std::uint8_t method : {0x10, 0x91, 0x30, 0x32, 0x34, 0x46}) {
    files["method" + std::to_string(method) + ".qfs"] = compress(method, tiny);
  }
  return files;
}

}  // namespace

Collection collection() { return {"fsh", samples, workload, seeds}; }

}  // namespace ripkit::build::ea
