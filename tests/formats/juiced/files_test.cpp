// Textures, archives, and telling the files apart.
#include <rapidcheck.h>

#include "builders/juiced/collection.hpp"
#include "formats/juiced/support.hpp"
#include "juiced/files/dat.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

std::vector<Rgba> pixels_of(const Buffer& ddt) { return colors_of(parse("a.ddt", ddt).asset().image.value()); }

TEST(Texture, ReadsThePublishedGlass) {
  EXPECT_THAT(pixels_of(from_hex("15000000 01000000 01000000 01000000 02000000 02000000 00000000 01000000 01000000"
                                 "00000000 01000000 50463c55")),
              ElementsAre(Rgba{60, 70, 80, 85}));
}

TEST(Texture, HasItsWidthFirstAndMayHaveBytesToSpare) {
  const Buffer ddt = ddt_of(22, {2, 1}, from_hex("01020300 04050600 ffff"));
  EXPECT_EQ(parse("a.ddt", ddt).asset().image->width, 2);
  EXPECT_THAT(pixels_of(ddt), ElementsAre(Rgba{3, 2, 1, 255}, Rgba{6, 5, 4, 255}));
}

TEST(Texture, DecodesBlocks) {
  const auto first_pixel = [](char kind, const std::string& block) {
    return pixels_of(ddt_of(0x545844 | kind << 24, {1, 1}, from_hex(block))).at(0);
  };
  EXPECT_EQ(first_pixel('1', "00f8 0000 00000000"), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(first_pixel('1', "0000 00f8 03000000"), (Rgba{0, 0, 0, 0}));
  EXPECT_EQ(first_pixel('3', "08000000 00000000 0040 0000 00000000"), (Rgba{66, 0, 0, 136}));
  EXPECT_EQ(first_pixel('2', "08000000 00000000 0040 0000 00000000"), (Rgba{124, 0, 0, 136}));
  EXPECT_EQ(first_pixel('5', "40000000 00000000 1f00 0000 00000000"), (Rgba{0, 0, 255, 64}));
}

TEST(Texture, HasAPaletteOnlyIfItCannotBeDirect) {
  const Buffer data = Writer().u32(0).u32(1024).zeros(4).bytes(Buffer{1, 2, 3, 4}).zeros(1016).u8(1).u8(0).data();
  EXPECT_THAT(pixels_of(ddt_of(41, {2, 1}, data)), ElementsAre(Rgba{3, 2, 1, 4}, Rgba{0, 0, 0, 0}));
  EXPECT_THAT(pixels_of(ddt_of(21, {2, 1}, data)), ElementsAre(Rgba{0, 0, 0, 0}, Rgba{0, 4, 0, 0}));
}

TEST(Texture, KeepsItsAddressing) {
  const Parsed parsed = parse({{"a.d8m", d8m_of({{"m", triangles()}})},
                               {"m.pmd", pmd_of("Standard Opaque", {"Texture = t.ptd"})},
                               {"t.ddt", ddt_of(21, {1, 1}, Buffer(4), {2, 4})}},
                              "a.d8m");
  EXPECT_EQ(parsed.material("a").base_texture.value().sampler, (Sampler{Wrap::mirror, Wrap::clamp}));
}

TEST(Texture, IsRefusedIfShortOrUnknown) {
  EXPECT_THAT(parse("a.ddt", ddt_of(21, {4, 4}, Buffer(63))).errors(), HasSubstr("expected 64 bytes"));
  EXPECT_THAT(parse("a.ddt", ddt_of(23, {1, 1}, Buffer(4))).errors(), HasSubstr("or a palette, found 23"));
  EXPECT_THAT(parse("a.ddt", ddt_of(21, {1U << 30U, 1}, Buffer(4))).errors(), HasSubstr("limit"));
}

TEST(NameHash, GivesThePublishedValues) {
  EXPECT_EQ(juiced::name_hash("cardefs.txt"), 0x7404B196);
  EXPECT_EQ(juiced::name_hash("wheels.txt"), 0x335E1C73);
  EXPECT_EQ(juiced::name_hash("mesh\\eclipse_bonnet.d8m"), 0xAEB7AA42);
  EXPECT_EQ(juiced::name_hash("Models/Eclipse_Stock.BOH"), 0xB505A3C1);
}

TEST(NameHash, IsTheSumOverAllPairs) {
  EXPECT_TRUE(rc::check([] {
    const auto name = *rc::gen::container<std::string>(rc::gen::inRange('_', 'z'));
    std::uint32_t sum = 0;
    for (std::uint32_t i = 0; i + 1 < name.size(); ++i) {
      for (std::uint32_t j = i; j < name.size(); ++j) {
        sum += (name[i] + i) * (name[i] + 7) * (name[j] + j) * (name[j] + 19);
      }
    }
    RC_ASSERT(juiced::name_hash(name) == sum % 4'000'000'000U);
  }));
}

std::string read_entry(const Buffer& dat, std::string_view name) {
  const juiced::Dat archive(Source("a.dat", Blob::own(dat)));
  return std::string(chars_of(archive.open(*archive.find(name), name).read().bytes()));
}

TEST(Archive, JoinsChunksThatMustComeToTheSize) {
  // The table, two chunk records, and "ab" and "c" as zlib streams.
  Buffer dat = from_hex(
      "01000000 08000000 96b10474 1c000000 02000000 19000000 03000000 2c000000 0d000000 39000000 0c000000"
      "7801 010200fdff 6162 012600c4 7801 010100feff 63 00640064");
  EXPECT_EQ(read_entry(dat, "cardefs.txt"), "abc");
  dat[24] = 4;
  EXPECT_THAT(error_of([&] { read_entry(dat, "cardefs.txt"); }), HasSubstr("unpack to 3 bytes, expected 4"));
  dat[24] = 2;
  EXPECT_THAT(error_of([&] { read_entry(dat, "cardefs.txt"); }), HasSubstr("offset 0x39: expected a zlib stream"));
  dat[27] = 0x7F;
  EXPECT_THAT(error_of([&] { read_entry(dat, "cardefs.txt"); }), HasSubstr("limit"));
}

TEST(Archive, RefusesWorkOutOfProportionToItsContent) {
  const auto error_with = [](std::size_t entries, std::size_t chunks, std::size_t chunk_size) {
    Writer dat;
    dat.u32(entries).u32(8);
    const std::size_t chunk_table = 8 + 20 * entries;
    for (std::size_t i = 0; i < entries; ++i) {
      dat.u32(juiced::name_hash("a.txt") + i).u32(chunk_table).u32(chunks).u32(1).u32(1);
    }
    for (std::size_t i = 0; i < chunks; ++i) {
      dat.u32(chunk_table + 8 * chunks).u32(chunk_size);
    }
    return error_of([&] { read_entry(dat.zeros(chunk_size).data(), "a.txt"); });
  };
  EXPECT_THAT(error_with(100, 100, 0), HasSubstr("limit: 10000 chunks in all entries"));
  EXPECT_THAT(error_with(1, 1, 1000), HasSubstr("chunks of 1000 bytes cannot unpack to 1"));
}

TEST(Archive, ExtractNamesWhatItCan) {
  const Files inside{{"models/ace_stock.boh", boh_of({"ACE", "hull"})},
                     {"mesh/hull.d8m", d8m_of({{"skin", triangles()}})},
                     {"mesh/ace_fbump_vs2.d8m", d8m_of({{"skin", triangles()}})},
                     {"mesh/mats/skin.pmd", pmd_of("Car Body", {"Scratch = marks.ptd"})},
                     {"textures/marks.ddt", red_ddt(1)},
                     {"mesh\\eclipse_bonnet.d8m", d8m_of({{"skin", triangles()}})},
                     {"textures", {}}};
  for (const std::size_t chunk_size : {0, 4096}) {
    const Workspace folder({{"ace.dat", dat_of(inside, chunk_size)}});
    extract(folder.batch({"ace.dat"}));
    EXPECT_THAT(folder.names("out/ace_dat"),
                ElementsAre("mesh/ace_fbump_vs2.d8m", "mesh/aeb7aa42.d8m", "mesh/hull.d8m", "mesh/mats/skin.pmd",
                            "models/ace_stock.boh", "textures/marks.ddt"));
    EXPECT_EQ(folder.tree("out/ace_dat").at("textures/marks.ddt"), red_ddt(1));
  }
}

TEST(Archive, ASharedOneGivesItsMembersWithTheirCompanions) {
  const Files files{{"carmesh.dat", dat_of({{"driver.d8m", d8m_of({{"suit", triangles()}})},
                                            {"mats/suit.pmd", pmd_of("Standard Opaque", {"Texture = cloth.ptd"})}})},
                    {"cartextures.dat", dat_of({{"cloth.ddt", red_ddt(9)}})}};
  EXPECT_EQ(base_pixel(parse(files, "carmesh.dat"), "driver").r, 9);
  EXPECT_EQ(parse(files, "cartextures.dat").assets.at(0).member, "cloth.ddt");
}

TEST(Detection, GoesByContent) {
  const Files seeds = collection().seeds();
  for (const auto& [name, format] : std::map<std::string, std::string>{{"groups.d8g", "juiced-d8g"},
                                                                       {"release.d8m", "juiced-d8m"},
                                                                       {"early92.d8m", "juiced-d8m"},
                                                                       {"c_stock.boh", "juiced-boh"},
                                                                       {"dxt5.ddt", "juiced-ddt"},
                                                                       {"t.tdf", "juiced-tdf"},
                                                                       {"t.dat", "juiced-dat"}}) {
    EXPECT_EQ(format_of("1234.bin", seeds.at(name)), format);
  }
}

TEST(Detection, LeavesNamesakesAlone) {
  EXPECT_EQ(format_of("unit.tdf", buffer_of("[UNITINFO]\n{\n}\n")), "foreign");
  EXPECT_EQ(format_of("a.ppm", buffer_of("P6 1 1 255 abc")), "foreign");
  EXPECT_EQ(format_of("a.xbm", buffer_of("#define a_width 8\n")), "foreign");
  EXPECT_EQ(format_of("a.ddt", Writer().text("RTS3").zeros(60).data()), "foreign");
  EXPECT_EQ(format_of("replay.dat", Writer().u32(2).u32(8).zeros(60).data()), "foreign");
}

TEST(Detection, ACarsArchiveThatIsCutShortFails) {
  Buffer dat = dat_of({{"a", buffer_of("a")}});
  dat.pop_back();
  EXPECT_THAT(parse("cars/ace.dat", dat).errors(), HasSubstr("truncated: the table"));
}

TEST(Detection, OtherReleasesAreRefusedByName) {
  EXPECT_THAT(parse("a.P2M", Buffer(64, 1)).errors(), HasSubstr("unsupported: .p2m files are from Juiced on the PS2"));
  EXPECT_THAT(parse("a.ppm", Buffer(64, 1)).errors(), HasSubstr("PSP"));
  EXPECT_THAT(parse("a.d9m", Buffer(64, 1)).errors(), HasSubstr("Juiced 2"));
}

TEST(Seeds, AllParse) {
  const Files seeds = collection().seeds();
  for (const auto& [name, bytes] : seeds) {
    if (!name.ends_with(".d8t")) {
      EXPECT_EQ(parse(seeds, name).errors(), "") << name;
    }
  }
}

}  // namespace
}  // namespace ripkit::test
