#include <rapidcheck.h>

#include "builders/canvas.hpp"
#include "builders/ea/collection.hpp"
#include "ea/files/compression.hpp"
#include "formats/ea/support.hpp"
#include "ripkit/limits.hpp"
#include "support/memory_companions.hpp"

namespace ripkit::test {
namespace {

std::string unpacked(const Buffer& stream) {
  return std::string(chars_of(ea::unpack(Reader(stream), limits::unpacked_bytes).bytes()));
}

std::string fault_of(const Buffer& stream) {
  return error_of([&] { unpacked(stream); });
}

/// A Huffman stream from its bits, which may have blanks between them. The escape is 'b'.
Buffer huffman_of(std::uint8_t method, std::uint32_t size, std::string bits) {
  std::erase(bits, ' ');
  bits.resize((bits.size() + 7) / 8 * 8, '0');
  Writer stream(std::endian::big);
  stream.u8(method).u8(0xFB).u24(size).u8('b');
  for (std::size_t at = 0; at < bits.size(); at += 8) {
    stream.u8(std::stoul(bits.substr(at, 8), nullptr, 2));
  }
  return stream.data();
}

Buffer one_dot(const std::string& name = "dot") { return archive_of({{name, {dot()}}}); }

TEST(RefPack, EachCommand) {
  EXPECT_EQ(unpacked({0x10, 0xFB, 0,    0,    22,   // header
                      0xE0, 'a',  'b',  'c',  'd',  // 4 literals
                      0x05, 0x01, 'e',              // 1 literal, then 4 from 2 back
                      0x80, 0x40, 0x09, 'f',        // 1 literal, then 4 from 10 back
                      0xC0, 0x00, 0x00, 0x01,       // 6 from 1 back
                      0xFE, 'y',  'z'}),
            "abcdededefabcdddddddyz");
}

TEST(RefPack, NeedsNoStopCodeOnceComplete) {
  EXPECT_EQ(unpacked({0x10, 0xFB, 0, 0, 4, 0xE0, 'a', 'b', 'c', 'd'}), "abcd");
  EXPECT_EQ(unpacked({0x10, 0xFB, 0, 0, 4, 0x01, 0x00, 'a', 0, 0}), "aaaa");
  EXPECT_EQ(unpacked({0x11, 0xFB, 0, 0, 13, 0, 0, 4, 0xE0, 'a', 'b', 'c', 'd'}), "abcd");
  EXPECT_THAT(fault_of({0x10, 0xFB, 0, 0, 5, 0xE0, 'a', 'b', 'c', 'd'}), HasSubstr("truncated"));
  EXPECT_THAT(fault_of({0x10, 0xFB, 0, 0, 4, 0xE0, 'a', 'b', 'c', 'd', 0xFD, 'e'}), HasSubstr("more than the 4"));
}

TEST(RefPack, Flag40ChangesNothing) {
  EXPECT_EQ(unpacked({0x50, 0xFB, 0, 0, 1, 0xFD, 'a'}), "a");
  EXPECT_EQ(unpacked({0xD0, 0xFB, 0, 0, 0, 1, 0xFD, 'a'}), "a");
}

TEST(Huffman, CodesRunsLiteralsAndSums) {
  // Two codes of 1 bit: 'a' is the 98th byte value, and 'b' the next. Then a, a run of 2, a literal 1, and the end.
  const std::string bits = "110  0000 1100101  100   0  1 110  1 100 0 00000001  1 100 1";
  EXPECT_EQ(unpacked(huffman_of(0x30, 4, bits)), "aaa\x01");
  EXPECT_EQ(unpacked(huffman_of(0x32, 4, bits)), "\x61\xC2\x23\x24");
  EXPECT_EQ(unpacked(huffman_of(0x34, 4, bits)), "\x61\x23\x46\x6A");
}

TEST(BytePairs, NestAndEscape) {
  EXPECT_EQ(unpacked({0x46, 0xFB, 0, 0, 7, '!', 2, 'Y', 'X', 'X', 'X', 'a', 'b', 'Y', 'c', '!', 'X', '!', '!', '!', 0}),
            "ababcX!");
}

TEST(Compression, TwoSizesMayComeInEitherOrder) {
  EXPECT_EQ(unpacked({0x11, 0xFB, 0, 0, 1, 0, 0, 10, 0xFD, 'a'}), "a");
  EXPECT_EQ(unpacked({0x91, 0xFB, 0, 0, 0, 12, 0, 0, 0, 1, 0xFD, 'a'}), "a");
}

TEST(Compression, AnyBytesSurviveEveryHeaderForm) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<Buffer, std::uint8_t>>& phrases) {
    Buffer data;
    for (const auto& [phrase, repeats] : phrases) {
      for (unsigned i = 0; i < repeats % 16U; ++i) {
        data.insert(data.end(), phrase.begin(), phrase.begin() + std::min<int>(std::ssize(phrase), repeats / 8));
      }
      data.resize(data.size() + repeats % 70);
    }
    const auto method = *rc::gen::element(0x10, 0x30, 0x32, 0x34, 0x46) | *rc::gen::element(0, 0x01, 0x80, 0x81);
    RC_ASSERT(unpacked(compress(static_cast<std::uint8_t>(method), data)) == std::string(chars_of(data)));
  }));
}

TEST(Compression, DamageIsNamed) {
  EXPECT_THAT(fault_of({0x10, 0xFB, 0, 0, 9, 0x01, 0x01, 'a', 0xFC}), HasSubstr("offset 0x5: a copy starts before"));
  EXPECT_THAT(fault_of({0x10, 0xFB, 0, 0, 1, 0xFE, 'a', 'b'}), HasSubstr("more than the 1 bytes"));
  EXPECT_THAT(fault_of({0x90, 0xFB, 0x10, 0, 0, 0, 0xFD, 'a'}), HasSubstr("holds 1 bytes, but its header declares"));
  EXPECT_THAT(fault_of({0x90, 0xFB, 0xFF, 0, 0, 0, 0xFC}), HasSubstr("limit: "));
  EXPECT_THAT(fault_of({0x46, 0xFB, 0, 0, 1, '!', 2, 'X', 'a', 'Y', 'Y', 'X', 'b', '!', 0}), HasSubstr("to itself"));
  EXPECT_THAT(fault_of(huffman_of(0x30, 1, "111")), HasSubstr("do not make a Huffman code"));
  EXPECT_THAT(fault_of(huffman_of(0x30, 1, "110 00001100101 100  1 101")), HasSubstr("no byte to repeat"));
  EXPECT_THAT(fault_of(huffman_of(0x30, 2, "110 00001100101 100  0 1 111")), HasSubstr("more than the 2 bytes"));
}

TEST(Compression, NoShortenedStreamPasses) {
  for (const std::uint8_t method : {0x10, 0x30, 0x46}) {
    Buffer cut = compress(method, one_dot());
    if (method == 0x10 && cut.back() == 0xFC) {
      cut.pop_back();  // a stop code without literals is optional
    }
    while (!cut.empty()) {
      cut.pop_back();
      EXPECT_THAT(fault_of(cut), HasSubstr("truncated: ")) << int{method} << " at " << cut.size();
    }
  }
}

TEST(Compression, ASignatureByChanceIsForeignUnlessTheNameIsOurs) {
  const Buffer noise{0x10, 0xFB, 0x12, 0x34, 0x56, 0x78, 0x9A, 0xBC};
  EXPECT_EQ(format_of("engine.raw", noise), "foreign");
  EXPECT_THAT(parse("track.qfs", noise).errors(), HasSubstr("RefPack"));
}

TEST(Big, EveryForm) {
  const Members members{{"a.fsh", one_dot()}, {"readme.txt", buffer_of("hello")}, {"z.qfs", compress(0x10, one_dot())}};
  for (const Buffer& file : {big_of(members), big_of(members, "BIGH"), big_of(members, "BIG4"),
                             big_of(members, "\xC0\xFB"), big_of(members, "BIGF", 80)}) {
    const Parsed parsed = parse("any", file);
    EXPECT_THAT(image_names(parsed), ElementsAre("a.fsh/000_dot", "z.qfs/000_dot")) << parsed.errors();
    EXPECT_THAT(parsed.notes(), HasSubstr("1 .txt"));
  }
}

TEST(Big, ADamagedMemberFailsAlone) {
  Buffer file = big_of({{"a.fsh", Buffer(20)}, {"b.fsh", one_dot()}, {"c.fsh", one_dot()}});
  file.pop_back();
  const Parsed parsed = parse("a.viv", file);
  EXPECT_THAT(image_names(parsed), ElementsAre("b.fsh/000_dot"));
  EXPECT_THAT(parsed.errors(), testing::AllOf(HasSubstr("malformed: a.fsh"), HasSubstr("truncated: c.fsh")));
}

TEST(Big, OneThatHoldsItselfMeetsALimit) {
  const Buffer file = Writer(std::endian::big).text("BIGF").u32(26).u32(1).u32(26).u32(0).u32(26).text("a", 2).data();
  EXPECT_THAT(parse("a.viv", file).errors(), HasSubstr("limit: "));
}

TEST(Containers, NestInAnyOrder) {
  const Buffer inner = wwww_of({buffer_of("ORIP"), wwww_of({one_dot("in")}), dbpf_of({{0xAB, one_dot("db"), true}})});
  const Parsed parsed = parse("any", compress(0x10, big_of({{"track.fam", compress(0x32, inner)}})));
  EXPECT_THAT(image_names(parsed),
              ElementsAre("track.fam/1/0/000_in", "track.fam/2/7ab50e44-0986135e-000000ab.fsh/000_db"));
}

TEST(Containers, AreReadInPlaceAndSoIsALargeArchive) {
  const std::vector<Entry> entries(20, {"big", {{0x7B, 512, 512, Buffer(512 * 512)}}});
  const Blob bytes = Blob::own(big_of({{"a.fam", wwww_of({dbpf_of({{1, archive_of(entries)}})})}}));
  std::size_t largest_read = 0;
  const Source source("a.big", bytes.size(), [&](std::uint64_t offset, std::size_t size) {
    largest_read = std::max(largest_read, size);
    return bytes.share(bytes.bytes().subspan(offset, size));
  });
  const Files no_files;
  Diagnostics diagnostics;
  const std::vector<Loaded> loaded = load(source, MemoryCompanions(no_files, "a.big"), {}, diagnostics);
  EXPECT_EQ(indices_of(loaded.at(0).asset.images.at(19)).size(), 512U * 512);
  EXPECT_EQ(largest_read, 512U * 512);
}

TEST(Crp, GivesItsArchivesAndSaysWhatIsLeft) {
  const Buffer file = Writer().bytes(crp_of({one_dot("a"), one_dot("b")})).text("SHPI").bytes(counting(40)).data();
  const Parsed parsed = parse("car.crp", compress(0x10, file));
  EXPECT_THAT(image_names(parsed), ElementsAre("0.fsh/000_a", "1.fsh/000_b"));
  EXPECT_THAT(parsed.errors(), IsEmpty());
  EXPECT_THAT(parsed.notes(), HasSubstr("geometry"));
}

TEST(Dbpf, APlainArchiveOfTheUnluckySizeIsNotTakenForRefPack) {
  Buffer archive = Writer().bytes(one_dot()).patch_u32(4, 0xFB10).data();
  archive.resize(0xFB10);
  EXPECT_EQ(image_names(parse("a.dat", dbpf_of({{1, archive}}))).size(), 1U);
}

TEST(Dbpf, PngMembersAreConvertedAndExtractedByThatName) {
  const Buffer png = build::png_of(build::Canvas(2, 2, red).pixels());
  const Buffer package = dbpf_of({{1, png, false, 7}, {2, png, true, 7}, {3, counting(40), true, 7}});
  const std::string name = "a_dat/00000007-0986135e-0000000";
  const Workspace converted({{"a.dat", package}});
  EXPECT_TRUE(convert(converted.batch({"a.dat"})).succeeded());
  EXPECT_EQ(converted.tree("out"), (Files{{name + "1.png.png", png}, {name + "2.png.png", png}}));
  const Workspace extracted({{"a.dat", package}});
  EXPECT_TRUE(extract(extracted.batch({"a.dat"})).succeeded());
  EXPECT_EQ(extracted.tree("out"),
            (Files{{name + "1.png", png}, {name + "2.png", png}, {name + "3.bin", counting(40)}}));
  EXPECT_EQ(format_of("loose.png", png), "foreign");
}

TEST(Containers, WarnOnlyOfUnconfirmedForms) {
  const Members members{{"a.fsh", one_dot()}, {"b.fsh", one_dot()}};
  for (const Buffer& file : {big_of(members, "BIGH"), big_of(members, "\xC0\xFB"), big_of(members, "BIGF", 80),
                             compress(0x34, one_dot()), compress(0x11, one_dot()), compress(0x90, one_dot())}) {
    EXPECT_THAT(parse("any", file).warnings(), HasSubstr("unconfirmed: "));
  }
  for (const Buffer& file : {big_of(members), big_of(members, "BIG4"), compress(0x32, one_dot())}) {
    EXPECT_EQ(parse("any", file).warnings(), "");
  }
}

TEST(Dbpf, OtherVersionsAreRefused) {
  EXPECT_THAT(parse("a.package", Writer().bytes(dbpf_of({})).patch_u32(4, 2).data()).errors(),
              HasSubstr("unsupported: DBPF 2.0"));
}

Files game() {
  const Buffer dash = archive_of({{"tach", {dot(), long_name("dial")}}, {"bad", {{0x6A, 1, 1, counting(4)}}}});
  return {{"car.viv", big_of({{"ui\\dash.qfs", compress(0x10, dash)},
                              {"logo.fsh", one_dot()},
                              {"../../up.txt", buffer_of("hello")}})}};
}

TEST(Run, WritesTheNeighboursOfADamagedEntryAndFails) {
  const Workspace folder(game());
  EXPECT_EQ(convert(folder.batch({"car.viv"})).count(Status::failed), 1U);
  EXPECT_THAT(folder.names("out"), ElementsAre("car_viv/logo_fsh/000_dot.png", "car_viv/ui/dash_qfs/000_dial.png"));
}

TEST(Run, SelectTakesMembersOrImagesAndIgnoresDamageElsewhere) {
  for (const auto& [pattern, output] : {std::pair("LOGO.*", "car_viv/logo_fsh/000_dot.png"),
                                        {"dial", "car_viv/ui/dash_qfs/000_dial.png"},
                                        {"ui/*/000*", "car_viv/ui/dash_qfs/000_dial.png"}}) {
    const Workspace folder(game());
    Batch batch = folder.batch({"car.viv"});
    batch.options.select = {pattern};
    EXPECT_TRUE(convert(batch).succeeded()) << pattern;
    EXPECT_THAT(folder.names("out"), ElementsAre(output));
  }
}

TEST(Run, SelectingADamagedImageFailsByItsName) {
  const Parsed parsed = parse(game(), "car.viv", {.select = {"bad"}});
  EXPECT_THAT(parsed.errors(), HasSubstr("001_bad is left out: the layout of image type 6A"));
  EXPECT_THAT(image_names(parsed), IsEmpty());
}

TEST(Run, SelectWorksAmongManyDamagedImages) {
  std::vector<Entry> entries(600, {"bad", {{0x6A, 1, 1, counting(4)}}});
  entries.push_back({"good", {dot()}});
  const Buffer file = archive_of(entries);
  EXPECT_THAT(parse("a.fsh", file, {.select = {"good"}}).errors(), IsEmpty());
  EXPECT_THAT(parse("a.fsh", file, {.select = {"599_bad"}}).errors(), HasSubstr("599_bad is left out"));
  EXPECT_EQ(parse("a.fsh", file).diagnostics.messages().size(), 600U);
}

TEST(Run, ExtractUnpacksMembersAndStaysInItsFolder) {
  const Workspace folder(game());
  EXPECT_TRUE(extract(folder.batch({"car.viv"})).succeeded());
  EXPECT_THAT(folder.names("out"), ElementsAre("car_viv/.._/.._/up.txt", "car_viv/logo.fsh", "car_viv/ui/dash.qfs"));
  EXPECT_TRUE(folder.read("out/car_viv/ui/dash.qfs").starts_with("SHPI"));
}

TEST(Run, APalettedImageStaysPaletted) {
  const Workspace folder({{"a.fsh", archive_of({{"p8", {{0x7B, 1, 1, {1}}, {0x24, 2, 1, buffer_of("abcxyz")}}}})}});
  convert(folder.batch({"a.fsh"}));
  EXPECT_THAT(folder.read("out/a_fsh/000_p8.png"), HasSubstr("PLTEabcxyz"));
}

TEST(Run, SamplesAndSeedsConvert) {
  for (const Files& files : {collection().samples(), collection().seeds()}) {
    for (const auto& [name, bytes] : files) {
      const Parsed parsed = parse(name, bytes, {.mips = true});
      EXPECT_THAT(parsed.errors(), IsEmpty()) << name;
      ASSERT_THAT(parsed.assets, Not(IsEmpty())) << name;
      for (const Image& image : parsed.assets.front().asset.images) {
        EXPECT_EQ(colors_of(image).size(), std::size_t{image.width} * image.height) << name;
      }
    }
  }
}

}  // namespace
}  // namespace ripkit::test
