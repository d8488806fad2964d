#include <cstdlib>

#include "base/text.hpp"
#include "formats/ea/support.hpp"

namespace ripkit::test {
namespace {

Record words(std::uint8_t type, const std::vector<std::uint16_t>& values, std::endian order = std::endian::little) {
  Writer data(order);
  for (const std::uint16_t value : values) {
    data.u16(value);
  }
  return {type, static_cast<unsigned>(values.size()), 1, data.data()};
}

Options keyed(ColorKey key) { return {.color_key = key}; }

TEST(Pixels, PcWordsAreWidenedSoThatWhiteStaysWhite) {
  EXPECT_THAT(colors_in({words(0x78, {0xFFFF, 0xF800, 0x07C0})}), ElementsAre(white, red, Rgba{0, 251, 0, 255}));
  EXPECT_THAT(colors_in({words(0x7E, {0xFFFF, 0x7C00, 0x8010})}),
              ElementsAre(white, Rgba{255, 0, 0, 0}, Rgba{0, 0, 132, 255}));
  EXPECT_THAT(colors_in({words(0x6D, {0x1234})}), ElementsAre(Rgba{0x22, 0x33, 0x44, 0x11}));
  EXPECT_THAT(colors_in({words(0x42, {0, 0x8000, 0x001F, 0xFC00})}), ElementsAre(clear, black, red, blue));
  EXPECT_THAT(colors_in({{0x7D, 1, 1, {1, 2, 3, 4}}}), ElementsAre(Rgba{3, 2, 1, 4}));
  EXPECT_THAT(colors_in({{0x7F, 1, 2, {1, 2, 3, 4, 5, 6}}}), ElementsAre(Rgba{3, 2, 1, 255}, Rgba{6, 5, 4, 255}));
}

TEST(Pixels, ConsoleWords) {
  constexpr std::endian big = std::endian::big;
  EXPECT_THAT(colors_in({{0x04, 1, 1, {1, 2, 3}}}, "SHPS"), ElementsAre(Rgba{1, 2, 3, 255}));
  EXPECT_THAT(colors_in({{0x58, 1, 1, Writer().u16(0x001F).zeros(14).data()}}, "SHPM"), ElementsAre(red));
  EXPECT_THAT(colors_in({words(0x14, {0xF800}, big)}, "SHPG"), ElementsAre(red));
  EXPECT_THAT(colors_in({words(0x15, {0x801F, 0x4123}, big)}, "SHPG"), ElementsAre(blue, Rgba{17, 34, 51, 146}));
  EXPECT_THAT(colors_in({{0x16, 1, 1, {1, 2, 3, 4}}}, "SHPG"), ElementsAre(Rgba{2, 3, 4, 1}));
}

TEST(Pixels, FourBitRowsEndOnAByte) {
  EXPECT_THAT(indices_in({0x7A, 3, 2, {0x12, 0x30, 0x45, 0x60}}), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(indices_in({0x79, 3, 2, {0x21, 0x03, 0x54, 0x06}}), ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Pixels, OnlyDxt1HasAThreeColourMode) {
  const Buffer color = Writer().u16(0x001F).u16(0xF800).u32(0b11).data();
  EXPECT_THAT(colors_in({{0x60, 1, 1, color}}), ElementsAre(clear));
  EXPECT_THAT(colors_in({{0x61, 1, 1, Writer().u64(8).bytes(color).data()}}), ElementsAre(Rgba{170, 0, 85, 136}));
  EXPECT_THAT(colors_in({{0x62, 1, 1, Writer().u64(99).bytes(color).data()}}), ElementsAre(Rgba{170, 0, 85, 99}));
}

TEST(Pixels, ZeeboImagesBringTheirColours) {
  const Buffer payload = Writer().u32(0xFF0000FF).u32(0xFFFF0000).zeros(56).u8(0x10).data();
  EXPECT_THAT(colors_in({{0x77, 2, 1, payload}}), ElementsAre(blue, red));
}

TEST(Pixels, Ps1RowsArePaddedIfTheRecordHasTheRoom) {
  EXPECT_THAT(indices_in({0x41, 3, 2, counting(8)}, "SHPP"), ElementsAre(0, 1, 2, 4, 5, 6));
  EXPECT_THAT(indices_in({0x41, 3, 2, counting(6)}, "SHPP"), ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST(Pixels, PspRowsAndTiles) {
  EXPECT_THAT(indices_in({0x5D, 2, 2, counting(32)}, "SHPM"), ElementsAre(0, 1, 16, 17));
  const Buffer tiled = indices_in({0x5D, 17, 2, counting(256), 0, true}, "SHPM");
  EXPECT_THAT((Buffer{tiled[15], tiled[16], tiled[17], tiled[33]}), ElementsAre(15, 128, 16, 144));
}

TEST(Pixels, GameCubeTilesArePaddedAndCropped) {
  const Buffer tiled = indices_in({0x19, 9, 5, counting(128), 0, true}, "SHPG");
  EXPECT_THAT((Buffer{tiled[7], tiled[8], tiled[9], tiled[36], tiled[44]}), ElementsAre(7, 32, 8, 64, 96));
}

TEST(Pixels, XboxMortonOrderRunsOnAlongTheLongerSide) {
  EXPECT_THAT(indices_in({0x7B, 4, 2, counting(8), 0, true}, "SHPX"), ElementsAre(0, 1, 4, 5, 2, 3, 6, 7));
  EXPECT_THAT(indices_in({0x7B, 2, 4, counting(8), 0, true}, "SHPX"), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST(Pixels, Ps2Swizzle) {
  const Buffer rows = indices_in({0x02, 16, 4, counting(64), 0, true}, "SHPS");
  EXPECT_THAT((Buffer{rows[1], rows[8], rows[16], rows[32], rows[63]}), ElementsAre(4, 2, 32, 17, 47));
}

TEST(Pixels, TheSwizzleFlagMeansNothingOnThePcOrBelowThePs2Pattern) {
  EXPECT_EQ(indices_in({0x7B, 16, 4, counting(64), 0, true}), counting(64));
  EXPECT_EQ(indices_in({0x02, 8, 8, counting(64), 0, true}, "SHPS"), counting(64));
}

TEST(Pixels, GstAddsADetailToTheBaseOfItsBlock) {
  const Buffer planes = Writer().u8(10).u8(255).zeros(14).u8(0b00'01'10'11).u8(0b10'00'00'01).data();
  EXPECT_THAT(indices_in({0x0D, 4, 2, planes}, "SHPS"), ElementsAre(13, 12, 0, 255, 11, 10, 255, 1));
}

TEST(Palettes, EveryType) {
  const auto color_in = [](std::uint8_t type, const Buffer& bytes) {
    return colors_in({{0x7B, 1, 1, {0}}, {type, 1, 1, bytes}}).at(0);
  };
  EXPECT_EQ(color_in(0x22, {63, 0x60, 0}), (Rgba{255, 130, 0, 255}));
  EXPECT_EQ(color_in(0x24, {1, 2, 3}), (Rgba{1, 2, 3, 255}));
  EXPECT_EQ(color_in(0x29, {0x00, 0xF8}), red);
  EXPECT_EQ(color_in(0x2A, {1, 2, 3, 4}), (Rgba{3, 2, 1, 4}));
  EXPECT_EQ(color_in(0x2D, {0x1F, 0x00}), (Rgba{0, 0, 255, 0}));
  EXPECT_EQ(color_in(0x20, {0x1F, 0x80}), red);
  EXPECT_EQ(color_in(0x23, {0x00, 0x00}), clear);
  EXPECT_EQ(color_in(0x30, {9, 7}), (Rgba{7, 7, 7, 9}));
  EXPECT_EQ(color_in(0x33, counting(34)), (Rgba{1, 32, 33, 0}));
}

TEST(Palettes, AnIndexPastTheCountIsTransparent) {
  EXPECT_THAT(colors_in({{0x7B, 2, 1, {0, 1}}, {0x24, 1, 1, Buffer(6, 255)}}), ElementsAre(white, clear));
}

TEST(Palettes, Ps2OrderUsesSlotsPastTheCount) {
  Writer slots;
  for (unsigned slot = 0; slot < 20; ++slot) {
    slots.u32(0xFF000000 + slot);
  }
  EXPECT_THAT(colors_in({{0x02, 4, 1, {7, 8, 16, 12}}, {0x21, 9, 1, slots.data(), 0, true}}, "SHPS"),
              ElementsAre(Rgba{7, 0, 0, 255}, Rgba{16, 0, 0, 255}, Rgba{8, 0, 0, 255}, clear));
}

TEST(Transparency, Ps2AlphaIsDoubledUnlessTheFileUsesTheWholeRange) {
  const Record half{0x05, 2, 1, {0, 0, 0, 0x80, 0, 0, 0, 0x20}};
  EXPECT_THAT(colors_in({half}, "SHPS"), ElementsAre(black, Rgba{0, 0, 0, 0x40}));
  EXPECT_EQ(colors_in({half}, "SHPS", keyed({ColorKey::Kind::none})).at(0).a, 0x80);
  EXPECT_EQ(colors_in({{0x05, 2, 1, {0, 0, 0, 0x80, 0, 0, 0, 0x81}}}, "SHPS").at(0).a, 0x80);
  EXPECT_THAT(colors_in({{0x02, 1, 1, {0}}, {0x21, 1, 1, {0, 0, 0, 0x80}}}, "SHPS"), ElementsAre(black));
}

TEST(Transparency, TheLargestPs2LevelDecidesForTheOthers) {
  const Buffer levels = Writer().u32(0xFF000000).zeros(12).u32(0x40000000).zeros(12).data();
  const Parsed parsed = parse("a.ssh", archive_of({{"test", {{0x05, 2, 2, levels, 1}}}}, "SHPS"), {.mips = true});
  EXPECT_EQ(colors_of(parsed.asset().images.at(1)).at(0).a, 0x40);
}

TEST(Transparency, Index255IsClearOnlyInTheEarlyGames) {
  const std::vector<Entry> entries{{"tree", {{0x7B, 2, 1, {254, 255}}, {0x24, 256, 1, Buffer(768, 255)}}}};
  const Buffer early = archive_of(entries, "SHPI", "LN32");
  EXPECT_THAT(first_colors(early), ElementsAre(white, clear));
  EXPECT_THAT(first_colors(archive_of(entries, "SHPI", "G264")), ElementsAre(white, white));
  EXPECT_THAT(first_colors(archive_of(entries, "SHPX")), ElementsAre(white, white));
  EXPECT_THAT(colors_in({{0x7B, 1, 1, {255}}, {0x2A, 256, 1, Buffer(1024, 255)}}), ElementsAre(white));
  EXPECT_THAT(first_colors(early, keyed({ColorKey::Kind::none})), ElementsAre(white, white));
  EXPECT_THAT(first_colors(early, keyed({ColorKey::Kind::index, 254})), ElementsAre(clear, white));
}

TEST(Transparency, Zero16ClearsOnlySixteenBitBlack) {
  const Options options = keyed({ColorKey::Kind::zero16});
  EXPECT_THAT(colors_in({words(0x78, {0, 1})}, "SHPI", options), ElementsAre(clear, Rgba{0, 0, 8, 255}));
  EXPECT_THAT(colors_in({{0x7B, 1, 1, {0}}, words(0x29, {0})}, "SHPI", options), ElementsAre(clear));
  EXPECT_THAT(colors_in({words(0x7E, {0x8000})}, "SHPI", options), ElementsAre(black));
  EXPECT_THAT(colors_in({{0x7F, 1, 1, {0, 0, 0}}}, "SHPI", options), ElementsAre(black));
  EXPECT_THAT(colors_in({words(0x78, {0})}), ElementsAre(black));
}

TEST(Transparency, AColourIsClearedInPixelsAndInPalettes) {
  const Options options = keyed({.kind = ColorKey::Kind::rgb, .rgb = {0, 255, 0}});
  EXPECT_THAT(colors_in({words(0x78, {0x07E0, 0xF800})}, "SHPI", options), ElementsAre(clear, red));
  EXPECT_THAT(colors_in({{0x7B, 2, 1, {0, 1}}, words(0x29, {0xF800, 0x07E0})}, "SHPI", options),
              ElementsAre(red, clear));
}

Buffer contents_of(const std::filesystem::path& file) { return buffer_of(chars_of(open_file(file).read().bytes())); }

std::string sha256_of(const std::vector<Rgba>& colors) {
  const Workspace folder({{"pixels", buffer_of(chars_of(bytes_of(colors)))}});
  EXPECT_EQ(std::system(("sha256sum <'" + folder.path("pixels") + "' >'" + folder.path("sum") + "'").c_str()), 0);
  return folder.read("sum").substr(0, 64);
}

/// A row of payloads.tsv, wrapped in the archive that its words describe.
std::vector<Rgba> decode_payload(const std::filesystem::path& folder, const std::vector<std::string_view>& row) {
  const Options raw = keyed({ColorKey::Kind::none});
  const std::string_view layout = row.at(2);
  const auto says = [&](std::string_view word) { return layout.find(word) != std::string_view::npos; };
  const Buffer payload = contents_of(folder / row.at(0));
  if (says("record")) {
    return colors_of(parse("font", payload, raw).asset().image.value());
  }
  const auto type = static_cast<std::uint8_t>(parse_integer(layout.substr(0, 2), 16).value());
  const auto side = [&](std::size_t column) { return static_cast<unsigned>(parse_integer(row.at(column)).value()); };
  std::vector<Record> records{{type, side(3), side(4), payload, says("3 extra") ? 3U : 0U,
                               says(" swizzled") || says("tiles") || says("Morton")}};
  if (row.at(1) != "-") {
    const Buffer colors = contents_of(folder / row.at(1));
    const std::uint8_t palette_type = says("palette 21") ? 0x21 : says("palette 3b") ? 0x3B : 0x2A;
    records.push_back({palette_type, static_cast<unsigned>(colors.size() / 4), 1, colors, 0, says("GS order")});
  }
  return colors_in(records,
                   type < 0x10   ? "SHPS"
                   : type < 0x20 ? "SHPG"
                   : type < 0x45 ? "SHPP"
                   : type < 0x60 ? "SHPM"
                                 : "SHPX",
                   raw);
}

TEST(Corpus, ConsolePayloadsHaveTheirKnownHashes) {
  if (!corpus_folder()) {
    GTEST_SKIP() << "needs the corpus";
  }
  const std::filesystem::path folder = *corpus_folder() / "fsh";
  const Buffer table = contents_of(folder / "payloads.tsv");
  const std::vector<std::string_view> lines = split_lines(trim(chars_of(table)));
  ASSERT_GT(lines.size(), 1U);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::vector<std::string_view> row = split(line, "\t");
    EXPECT_EQ(sha256_of(decode_payload(folder, row)), row.at(5)) << row.at(0);
  }
}

}  // namespace
}  // namespace ripkit::test
