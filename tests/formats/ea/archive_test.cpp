#include "ea/scene/pictures.hpp"
#include "formats/ea/support.hpp"

namespace ripkit::test {
namespace {

Record index_zero() { return {0x7B, 1, 1, {0}}; }
Record palette_of(Rgba color) { return {0x24, 1, 1, {color.r, color.g, color.b}}; }

Buffer with_link(const Buffer& archive, std::size_t record, std::int64_t link) {
  return Writer().bytes(archive).patch_u32(record, archive.at(record) | link * 256).data();
}

std::vector<Buffer> levels_in(const Record& image, std::string_view magic = "SHPI") {
  const Parsed parsed = parse("a.fsh", archive_of({{"test", {image}}}, magic), {.mips = true});
  std::vector<Buffer> levels;
  std::ranges::transform(parsed.asset().images, std::back_inserter(levels), indices_of);
  return levels;
}

TEST(Archive, ReadsBytesWrittenOutByHand) {
  const Buffer file{'S', 'H', 'P', 'I', 0,   0,  0, 0,    1,    0,    0,    0,    'G',  'I',  'M',
                    'X', 'd', 'o', 't', ' ', 25, 0, 0,    0,    0xEE, 0x78, 0,    0,    0,    2,
                    0,   1,   0,   0,   0,   0,  0, 0xEC, 0x3F, 0xFF, 0xFF, 0x00, 0xF8, 0xE0, 0x07};
  const Parsed parsed = parse("any.name", file, {.mips = true});
  EXPECT_THAT(image_names(parsed), ElementsAre("000_dot"));
  EXPECT_THAT(colors_of(parsed.asset().images.at(0)), ElementsAre(red, green));
}

TEST(Archive, NamesCarryThePositionAndTheLongName) {
  const Buffer file = archive_of({{"!pal", {palette_of(red)}},
                                  {"plr ", {dot()}},
                                  {"plr ", {dot(), long_name("")}},
                                  {"tree", {dot(), text("<additive>"), long_name("../oak:big")}},
                                  {"", {dot()}}});
  EXPECT_THAT(image_names(parse("a.fsh", file)), ElementsAre("001_plr", "002_plr", "003_.._oak_big", "004"));
}

TEST(Archive, EveryMagicInBothStyles) {
  for (const std::string magic :
       {"SHPI", "SHPS", "SHPP", "SHPX", "SHPM", "SHPG", "ShpF", "ShpS", "ShpX", "ShpM", "ShpG"}) {
    const Record image{0x7B, 2, 1, counting(16)};
    const Record palette{0x24, 2, 1, {255, 0, 0, 0, 0, 255}};
    const Parsed parsed =
        parse("a", archive_of({{"one", {image, palette}}, {"two", {packed(image), palette, long_name("2nd")}}}, magic));
    ASSERT_THAT(image_names(parsed), ElementsAre("000_one", "001_2nd")) << magic << parsed.errors();
    EXPECT_THAT(colors_of(parsed.asset().images[1]), ElementsAre(red, blue)) << magic;
    EXPECT_EQ(parsed.warnings().contains("confirmed " + magic + " archives"), magic != "SHPI" && magic != "SHPS")
        << magic;
  }
}

TEST(Archive, NewStylePspMayHaveItsByteOrdersReversed) {
  Writer file;
  file.text("ShpM").u32(0).u32(1).u32(28).u32(28).u32(48).text("psp", 4);
  file.bytes(Writer(std::endian::big).u8(0x5B).u24(1).u32(0).u32(0).u32(16).u64(0).u32(1).u32(1).data());
  EXPECT_THAT(first_colors(file.bytes(counting(16)).data()), ElementsAre(Rgba{0, 1, 2, 3}));
}

TEST(Archive, ReferencedPixelsLieElsewhere) {
  Writer file;
  file.bytes(archive_of({{"far", {{0x04, 1, 1, {24, 0, 0, 0, 9, 9, 9, 9, 255, 0, 0}}}}}, "SHPS"));
  EXPECT_THAT(first_colors(file.patch(24 + 12, std::uint16_t{0x1000}).data()), ElementsAre(red));
}

TEST(Archive, PalettesAreSearchedInOrder) {
  const Entry image{"img", {index_zero()}};
  const Entry first{"!xxx", {palette_of(green)}};
  const Entry named{"!PAL", {palette_of(blue)}};
  const Buffer unlisted = chain_of({palette_of(white)});
  const auto color_with = [&](const std::vector<Entry>& entries) {
    return first_colors(archive_of(entries, "SHPI", "LN32", unlisted)).at(0);
  };
  EXPECT_EQ(color_with({first, named, {"img", {index_zero(), text("a"), palette_of(red), palette_of(black)}}}), red);
  EXPECT_EQ(color_with({first, image, named}), blue);
  EXPECT_EQ(color_with({image, first, {"!yyy", {palette_of(black)}}}), green);
  EXPECT_EQ(color_with({image}), white);
}

TEST(Archive, ALinkBackFindsAPaletteUnlessItIsStale) {
  const Buffer file = archive_of({{"!pal", {palette_of(red)}}, {"more", {palette_of(blue)}}, {"img", {index_zero()}}});
  constexpr std::size_t image = 40 + 2 * 19;
  EXPECT_THAT(first_colors(with_link(file, image, -19)), ElementsAre(blue));
  EXPECT_THAT(first_colors(with_link(file, image, -18)), ElementsAre(red));
  EXPECT_THAT(first_colors(with_link(file, image, -5000)), ElementsAre(red));
}

TEST(Archive, ALinkToTheEndOfAnEntryDoesNotEnterTheNext) {
  const Buffer file = archive_of({{"img", {index_zero()}}, {"!xxx", {palette_of(red)}}, {"!pal", {palette_of(blue)}}});
  EXPECT_THAT(first_colors(with_link(file, 40, 17)), ElementsAre(blue));
}

TEST(Archive, WithoutAPaletteTheIndicesAreGrey) {
  const Parsed parsed = parse("a.fsh", archive_of({{"byte", {{0x7B, 1, 1, {9}}}}, {"four", {{0x7A, 1, 1, {0x20}}}}}));
  EXPECT_THAT(parsed.warnings(), HasSubstr("missing-companion: no palette for 2 images"));
  EXPECT_THAT(colors_of(parsed.asset().images.at(0)), ElementsAre(Rgba{9, 9, 9, 255}));
  EXPECT_THAT(colors_of(parsed.asset().images.at(1)), ElementsAre(Rgba{34, 34, 34, 255}));
}

TEST(Archive, AnOutsidePaletteServesOnlyImagesWithoutOne) {
  const auto with = [](const Buffer& bytes) { return Options{.palette = Source("central", Blob::own(bytes))}; };
  const Buffer central = compress(0x30, archive_of({{"!pal", {palette_of(green)}}}));
  EXPECT_THAT(colors_in({index_zero()}, "SHPI", with(central)), ElementsAre(green));
  EXPECT_THAT(colors_in({index_zero(), palette_of(red)}, "SHPI", with(central)), ElementsAre(red));
  EXPECT_THAT(colors_in({index_zero()}, "SHPI", with(archive_of({{"img", {index_zero(), palette_of(blue)}}}))),
              ElementsAre(blue));
  EXPECT_THAT(colors_in({index_zero()}, "SHPI", with(counting(768))), ElementsAre(Rgba{0, 1, 2, 255}));
  EXPECT_THAT(parse("a.fsh", archive_of({{"img", {index_zero()}}}), with(archive_of({{"dot", {dot()}}}))).errors(),
              HasSubstr("bad-companion: 000_img is left out: --palette central: holds no palette"));
}

TEST(Mips, TheLengthOfTheRecordTellsHowLevelsArePadded) {
  EXPECT_THAT(levels_in({0x7B, 4, 2, counting(48), 2}), ElementsAre(counting(8), Buffer{16, 17}, Buffer{32}));
  EXPECT_THAT(levels_in({0x7B, 4, 2, counting(16), 2}), ElementsAre(counting(8), Buffer{8, 9}, Buffer{10}));
  EXPECT_THAT(levels_in({0x7B, 4, 2, counting(10), 2}), ElementsAre(counting(8)));
  EXPECT_THAT(levels_in({0x02, 4, 2, counting(99), 1}, "SHPS"), ElementsAre(counting(8), Buffer{16, 17}));
  EXPECT_THAT(levels_in(packed({0x7B, 2, 2, counting(5), 1})), ElementsAre(counting(4), Buffer{4}));
}

TEST(Mips, ComeOnlyOnRequest) {
  const Buffer file = archive_of({{"dxt", {{0x60, 4, 4, Writer().u64(0xF800).u64(0x001F).data(), 1}}}});
  EXPECT_THAT(image_names(parse("a.fsh", file)), ElementsAre("000_dxt"));
  EXPECT_THAT(parse("a.fsh", file).notes(), HasSubstr("--mips"));
  const Parsed parsed = parse("a.fsh", file, {.mips = true});
  ASSERT_THAT(image_names(parsed), ElementsAre("000_dxt", "000_dxt.mip1"));
  EXPECT_THAT(colors_of(parsed.asset().images[1]), ElementsAre(blue, blue, blue, blue));
}

TEST(Damage, FailsOneEntryAndNamesTheCause) {
  const std::vector<std::pair<std::vector<Record>, std::string>> cases{
      {{{0x6A, 1, 1, counting(4)}},
       "unsupported: 001_bad is left out: the layout of image type 6A (10:10:10:2) is not known"},
      {{{0x50, 1, 1, counting(4)}}, "image type 50 is not known"},
      {{index_zero(), {0x2C, 1, 1, counting(4)}}, "palette type 2C (8565)"},
      {{{0x7D, 9000, 7000, counting(4)}}, "expected 252000000 bytes of pixels, but the entry holds only 4"},
      {{{0x7D, 60000, 1, counting(4)}}, "limit: "},
      {{{0x7D, 1, 0, counting(4)}}, "has no pixels"},
      {{index_zero(), {0x24, 256, 1, counting(9)}}, "expected 768 bytes of colours"},
      {{{0xFB, 1, 1, {0x18, 0xFB, 0, 0, 1}}}, "compression 18 FB"},
      {{{0x03, 16, 16, counting(512), 0, true}}, "swizzled order of type 03"},
      {std::vector<Record>(100, text("again")), "records in one entry"},
  };
  for (const auto& [records, error] : cases) {
    const Parsed parsed = parse("a.ssh", archive_of({{"a", {dot()}}, {"bad", records}, {"b", {dot()}}}, "SHPS"));
    EXPECT_THAT(parsed.errors(), HasSubstr(error));
    EXPECT_THAT(image_names(parsed), ElementsAre("000_a", "002_b"));
  }
}

TEST(Damage, NoShortenedArchivePasses) {
  const Buffer whole = archive_of({{"a", {dot()}}, {"b", {index_zero(), palette_of(red)}}});
  for (Buffer cut = whole; !cut.empty();) {
    cut.pop_back();
    EXPECT_THAT(parse("a.fsh", cut).errors(), Not(IsEmpty())) << cut.size();
  }
}

TEST(Damage, CountsAndOffsetsAreChecked) {
  const auto errors_with = [](std::size_t offset, std::uint32_t value) {
    return parse("a.fsh", Writer().bytes(archive_of({{"a", {dot()}}})).patch_u32(offset, value).data()).errors();
  };
  EXPECT_THAT(errors_with(8, 0xFFFFFFFF), HasSubstr("expected a directory of 4294967295 entries"));
  EXPECT_THAT(errors_with(20, 4), HasSubstr("lies in the directory"));
  EXPECT_THAT(errors_with(20, 4000), HasSubstr("offset 0xfa0: expected a record"));
}

TEST(Damage, EntriesCannotMultiplyOnePicture) {
  Writer file;
  file.text("SHPI").u32(0).u32(2000).text("GIMX");
  for (int i = 0; i < 2000; ++i) {
    file.text("same").u32(16 + 8 * 2000);
  }
  file.bytes(chain_of({{0x7B, 256, 256, Buffer(65536)}}));
  EXPECT_THAT(parse("a.fsh", file.data()).errors(), HasSubstr("bytes in entries that overlap is past the limit"));
}

TEST(Detection, TextIsForeignAndOtherBytesAreDamage) {
  EXPECT_EQ(format_of("blur.fsh", buffer_of("\xEF\xBB\xBF#version 120\r\nvoid main() {}\r\n")), "foreign");
  EXPECT_EQ(format_of("index.fsh", buffer_of("FSHTool generated file\n")), "foreign");
  EXPECT_EQ(format_of("notes.txt", buffer_of("SHPI is the magic of the PC\n")), "foreign");
  EXPECT_EQ(format_of("page.cfm", buffer_of("wwww is no count\n")), "foreign");
  EXPECT_THAT(parse("a.FSH", Buffer(64)).errors(), HasSubstr("not a shape archive"));
}

TEST(Archive, WarnsOfAnUnconfirmedLayoutOnlyIfItIsUsed) {
  const auto warnings = [](const Record& image, const Options& options = {}) {
    return parse("a.fsh", archive_of({{"test", {image}}}), options).warnings();
  };
  const Record with_mips{0x7D, 2, 2, counting(20), 1};
  EXPECT_EQ(warnings(with_mips), "");
  EXPECT_THAT(warnings(with_mips, {.mips = true}), HasSubstr("unconfirmed: "));
  EXPECT_THAT(warnings(packed(dot())), HasSubstr("packed records"));
  EXPECT_THAT(warnings({0x62, 4, 4, counting(16)}), HasSubstr("type 62 (DXT5)"));
}

TEST(Archive, AnOptionAppliesOnlyIfItFindsSomethingToActOn) {
  const auto applied = [](const std::vector<Record>& records, const Options& options) {
    return parse("a.fsh", archive_of({{"test", records}}), options).diagnostics.applied();
  };
  using enum ColorKey::Kind;
  const Options all{.color_key = {rgb, 0, {255, 0, 0}}, .palette = Source("p", Blob::own(Buffer(768))), .mips = true};
  EXPECT_THAT(applied({dot()}, all), ElementsAre("--color-key"));
  EXPECT_THAT(applied({index_zero(), palette_of(red)}, all), ElementsAre("--color-key"));
  EXPECT_THAT(applied({index_zero()}, {.palette = all.palette}), ElementsAre("--palette"));
  EXPECT_THAT(applied({{0x7D, 2, 2, counting(20), 1}}, all), ElementsAre("--mips"));
  for (const ColorKey::Kind kind : {none, zero16, index, rgb}) {
    EXPECT_THAT(applied({dot()}, {.color_key = {kind}}), IsEmpty());
  }
}

TEST(Archive, OneDocumentBuildsTwiceAlikeAndReadsNoHeaderAgain) {
  const Record large{0x7B, 2048, 2048, Buffer(2048 * 2048)};
  const Blob bytes = Blob::own(archive_of({{"dot", {dot()}}, {"bad", {{0x6A, 1, 1, counting(4)}}}, {"grey", {large}}}));
  std::size_t reads = 0;
  const Source source("a.fsh", bytes.size(), [&](std::uint64_t offset, std::size_t size) {
    ++reads;
    return bytes.share(bytes.bytes().subspan(offset, size));
  });
  Diagnostics of_reading;
  const auto document = reader_as<DocumentReader>(find_format("fsh"))->read({source, of_reading});
  const BuildOptions options(Options{});
  for (int round = 0; round < 2; ++round) {
    reads = 0;
    Parsed built;
    const Asset asset = document->build({options, {}, built.diagnostics});
    EXPECT_EQ(reads, 0U);
    ASSERT_EQ(asset.images.size(), 2U);
    EXPECT_THAT(colors_of(asset.images[0]), ElementsAre(red));
    EXPECT_EQ(built.diagnostics.messages().at(0).subject, "001_bad");
    EXPECT_THAT(built.warnings(), HasSubstr("no palette for 1 image,"));
  }
}

TEST(Archive, TheRecordsKeepTheirOffsetsAndGiveAPictureWithoutADocument) {
  const Buffer file = archive_of({{"a", {dot()}}, {"b", {index_zero(), palette_of(blue), text("x")}}});
  const ea::ShapeArchive archive = ea::read_shape_archive(Source("a.fsh", Blob::own(file)));
  const ea::ShapeEntry& entry = archive.entries.at(1);
  EXPECT_EQ(entry.offset, 32U + 19);
  EXPECT_EQ(entry.offset + entry.size, file.size());
  EXPECT_EQ(entry.chain().palette.value().offset, entry.offset + 17);
  EXPECT_THAT(entry.chain().attachment_offsets, ElementsAre(entry.offset + 17 + 19));
  Diagnostics diagnostics;
  EXPECT_THAT(colors_of(ea::ShapePictures(archive, {}, diagnostics).images_of(1).at(0)), ElementsAre(blue));
}

TEST(Font, IsOnePictureOfCoverage) {
  for (const auto& [magic, type] : {std::pair("FNTF", 0x7A), {"FntF", 0x7A}, {"FNTP", 0x40}}) {
    const Parsed parsed = parse("font", font_of(magic, {{static_cast<std::uint8_t>(type), 2, 1, {0xF0}}}));
    EXPECT_THAT(colors_of(parsed.asset().image.value()), ElementsAre(white, black));
    EXPECT_THAT(parsed.warnings(), IsEmpty());
  }
}

TEST(Dump, ShowsWrappersEntriesAndAttachments) {
  const Record spots{.type = 0x7C, .payload = Writer().u32(1).u32(3).u32(-4).data()};
  const Buffer file =
      archive_of({{"!pal", {palette_of(red)}}, {"tree", {index_zero(), long_name("oak"), text("<additive>"), spots}}});
  const std::string dump = Workspace({{"a.qfs", compress(0x46, file)}}).dump("a.qfs");
  for (const char* line : {"codec: byte pairs", "exporter: GIMX", "name: tree", "long name: oak", "type: 7B (P8)",
                           "width: 1", "mips: 1", "pivot: [0, 0]", "position: [0, 0]", "palette: 24 (BGR888), entry 0",
                           "{text: <additive>}", "{hot spots: [[3, -4]]}"}) {
    EXPECT_THAT(dump, HasSubstr(line));
  }
}

}  // namespace
}  // namespace ripkit::test
