#include <rapidcheck.h>

#include <random>

#include "formats/ea/support.hpp"
#include "ripkit/edit.hpp"

namespace ripkit::test {
namespace {

using Colors = std::vector<Rgba>;

/// A shape archive or a font, which takes edits as `pack` gives them.
class Shapes {
 public:
  explicit Shapes(Buffer file, Options options = {}) : bytes(std::move(file)), options_(std::move(options)) {}

  Image image(std::size_t position = 0) const {
    const Parsed parsed = parse("a.fsh", bytes, options_);
    return parsed.asset().image ? *parsed.asset().image : parsed.asset().images.at(position);
  }

  Colors colors(std::size_t position = 0) const { return colors_of(image(position)); }

  /// Without a `width`, the picture keeps its own.
  ImageEdit edit(std::size_t position, const Colors& wanted, std::size_t width = 0) const {
    const Image old = image(position);
    width = width == 0 ? old.width : width;
    EditedPixels pixels{Pixels(width, wanted.size() / width), Buffer(wanted.size(), 1)};
    std::ranges::copy(wanted, pixels.pixels.colors().begin());
    if (const Colors before = colors_of(old); width == old.width && before.size() == wanted.size()) {
      std::ranges::transform(before, wanted, pixels.changed.begin(), std::not_equal_to());
    }
    return {std::move(pixels), old.origin.record, old.origin.level, ImageFile{ImageFile::Type::png, {}}, "e.png"};
  }

  /// Gives what the last of them was told that it has become.
  Colors put(std::vector<ImageEdit> edits) {
    messages = {};
    std::vector<Splice> splices = image().origin.store->put(edits, messages);
    std::ranges::sort(splices, std::greater(), &Splice::old);
    for (const auto& [old, fresh] : splices) {
      const auto start = bytes.begin() + static_cast<std::ptrdiff_t>(old.offset);
      bytes.insert_range(bytes.erase(start, start + static_cast<std::ptrdiff_t>(old.size)), fresh.bytes());
    }
    return {std::from_range, edits.back().pixels.colors()};
  }

  Colors paint(const Colors& wanted, std::size_t width = 0, std::size_t position = 0) {
    const Colors promised = put({edit(position, wanted, width)});
    EXPECT_EQ(colors(position), promised);
    return promised;
  }

  std::string refusal(const Colors& wanted, std::size_t width = 0) {
    return error_of([&] { paint(wanted, width); });
  }

  std::string warnings() const { return Parsed{{}, messages}.warnings(); }

  Buffer bytes;
  Diagnostics messages;

 private:
  Options options_;
};

Buffer lone(const std::vector<Record>& records, std::string_view magic = "SHPI") {
  return archive_of({{"test", records}}, magic);
}

/// The payload that `wanted` gives a row of zeros.
Buffer stored_as(std::uint8_t type, std::size_t pixel_size, const Colors& wanted, const Options& options = {}) {
  const auto width = static_cast<unsigned>(wanted.size());
  Shapes shapes(lone({{type, width, 1, Buffer(width * pixel_size, 0x11)}}, type < 0x10 ? "SHPS" : "SHPI"), options);
  shapes.paint(wanted);
  return {shapes.bytes.begin() + 40, shapes.bytes.end()};
}

Record greys(std::uint8_t type = 0x24) {
  Writer colors;
  for (unsigned i = 0; i < 256; ++i) {
    colors.u8(i).u8(i).u8(i);
  }
  return {type, 256, 1, colors.data()};
}

Options with_mips() { return {.mips = true}; }
Options with_key(ColorKey key) { return {.color_key = key}; }

TEST(ShapeStore, WordsAreNarrowedByShifting) {
  const Rgba color{0xFF, 0x87, 0x0F, 0xFF};
  EXPECT_THAT(stored_as(0x7D, 4, {{1, 2, 3, 4}}), ElementsAre(3, 2, 1, 4));
  EXPECT_THAT(stored_as(0x7F, 3, {color}), ElementsAre(0x0F, 0x87, 0xFF));
  EXPECT_THAT(stored_as(0x78, 2, {color}), ElementsAre(0x21, 0xFC));
  EXPECT_THAT(stored_as(0x7E, 2, {color, {0, 0, 8, 127}}), ElementsAre(0x01, 0xFE, 0x01, 0x00));
  EXPECT_THAT(stored_as(0x03, 2, {color}), ElementsAre(0x1F, 0x86));
  EXPECT_THAT(stored_as(0x42, 2, {color, black, clear}), ElementsAre(0x1F, 0x06, 0, 0x80, 0, 0));
  EXPECT_THAT(stored_as(0x05, 4, {color, {1, 2, 3, 100}}), ElementsAre(0xFF, 0x87, 0x0F, 0x80, 1, 2, 3, 50));
  EXPECT_THAT(stored_as(0x05, 4, {color}, with_key({ColorKey::Kind::none})), ElementsAre(0xFF, 0x87, 0x0F, 0xFF));
}

TEST(ShapeStore, HolesBecomeTheKeyAndNothingElseDoes) {
  EXPECT_THAT(stored_as(0x78, 2, {clear, black, {3, 3, 3, 255}}, with_key({ColorKey::Kind::zero16})),
              ElementsAre(0, 0, 1, 0, 1, 0));
  EXPECT_THAT(stored_as(0x78, 2, {clear, {0, 250, 0, 255}}, with_key({ColorKey::Kind::rgb, 0, {0, 0xFB, 0}})),
              ElementsAre(0xC0, 0x07, 0xC1, 0x07));

  Shapes shapes(archive_of({{"tree", {{0x7B, 3, 1, {7, 255, 9}}}}, {"!pal", {greys()}}}));
  shapes.paint({clear, white, {9, 9, 9, 255}});
  EXPECT_THAT(indices_of(shapes.image()), ElementsAre(255, 254, 9));

  Shapes own(lone({{0x7B, 2, 1, {7, 8}}, greys()}), with_key({ColorKey::Kind::index, 3}));
  EXPECT_THAT(own.paint({clear, {3, 3, 3, 255}}), ElementsAre(clear, Rgba{3, 3, 3, 255}));
  EXPECT_THAT(indices_of(own.image()), ElementsAre(3, 8));
}

TEST(ShapeStore, AlphaThatTheTypeLacksIsWarnedOf) {
  Shapes shapes(lone({dot()}));
  EXPECT_THAT(shapes.paint({{0, 0, 255, 100}}), ElementsAre(blue));
  EXPECT_THAT(shapes.warnings(), HasSubstr("approximated: e.png: type 7F (RGB888) cannot hold its alpha"));
}

TEST(ShapeStore, AnOwnPaletteGetsNewColoursInItsOrder) {
  Shapes shapes(lone({{0x7B, 3, 1, {0, 1, 2}}, {0x22, 3, 1, {63, 0, 0, 0, 63, 0, 0, 0, 63}}}));
  shapes.paint({red, {130, 65, 4, 255}, blue});
  EXPECT_EQ(shapes.bytes, lone({{0x7B, 3, 1, {0, 1, 2}}, {0x22, 3, 1, {63, 0, 0, 32, 16, 1, 0, 0, 63}}}));
  EXPECT_EQ(shapes.warnings(), "");
}

TEST(ShapeStore, APaletteThatAnotherEntryLinksToStays) {
  const Record palette{0x24, 2, 1, {255, 0, 0, 0, 0, 255}};
  const auto file = [&](std::uint8_t first) {
    Writer bytes;
    bytes.bytes(archive_of({{"one ", {{0x7B, 1, 1, {first}}, palette}}, {"two ", {{0x7B, 1, 1, {0}}}}}));
    return bytes.patch_u32(71, 0xFFFFEA7B).data();  // back by 22
  };
  Shapes shapes(file(0));
  EXPECT_THAT(shapes.paint({{0, 0, 200, 255}}), ElementsAre(blue));
  EXPECT_EQ(shapes.bytes, file(1));
  EXPECT_THAT(shapes.warnings(), HasSubstr("approximated: e.png: its palette is shared"));
}

TEST(ShapeStore, Ps2IndicesAndPalettesKeepTheirSwizzle) {
  const auto file = [](std::uint8_t index, const Buffer& color) {
    Buffer indices(64);
    indices[4 * 4 + 1] = index;  // the pixel at 0, 2
    Buffer slots(4 * 32);
    slots[3] = 0x80;
    std::ranges::copy(color, &slots[4 * 16]);  // index 8
    return lone({{0x02, 16, 4, indices, 0, true}, {0x21, 32, 1, slots, 0, true}}, "SHPS");
  };
  Shapes shapes(file(0, {1, 2, 3, 0x40}));
  Colors wanted(64, black);
  wanted[32] = {1, 2, 3, 0x80};
  shapes.paint(wanted);
  EXPECT_EQ(shapes.bytes, file(8, {1, 2, 3, 0x40}));
  wanted[32] = {9, 8, 7, 255};
  shapes.paint(wanted);
  EXPECT_EQ(shapes.bytes, file(8, {9, 8, 7, 0x80}));
}

TEST(ShapeStore, AnEditCannotMakeFullAlphaLookLikeHalf) {
  const Rgba faint{5, 5, 5, 51};
  Shapes direct(lone({{0x05, 2, 1, {5, 5, 5, 51, 1, 1, 1, 255}}}, "SHPS"));
  EXPECT_THAT(direct.paint({faint, {2, 2, 2, 100}}), ElementsAre(faint, Rgba{2, 2, 2, 129}));
  EXPECT_THAT(direct.warnings(), HasSubstr("one pixel keeps an alpha of 129"));

  Shapes indexed(lone({{0x02, 2, 1, {0, 1}}, {0x21, 3, 1, {5, 5, 5, 51, 1, 1, 1, 255, 0, 0, 0, 0}}}, "SHPS"));
  EXPECT_THAT(indexed.paint({faint, {2, 2, 2, 100}}), ElementsAre(faint, Rgba{2, 2, 2, 100}));
  EXPECT_THAT(indices_of(indexed.image()), ElementsAre(0, 2));
}

TEST(ShapeStore, MipLevelsAreRebuiltWhereAnEditReaches) {
  Buffer levels(4 * (16 + 4 + 1));
  levels[4 * 19] = 77;
  Shapes shapes(lone({{0x05, 4, 4, levels, 2}}, "SHPS"), with_mips());
  Colors wanted(16, clear);
  wanted[0] = wanted[1] = wanted[4] = wanted[5] = red;
  shapes.paint(wanted);
  EXPECT_THAT(shapes.colors(1), ElementsAre(red, clear, clear, Rgba{77, 0, 0, 0}));
  EXPECT_THAT(shapes.colors(2), ElementsAre(Rgba{255, 0, 0, 64}));

  shapes.paint({blue, blue, blue, blue}, 0, 1);
  EXPECT_EQ(shapes.colors(0), wanted);
  EXPECT_THAT(shapes.colors(2), ElementsAre(blue));
  EXPECT_THAT(error_of([&] { shapes.paint({red}, 1, 1); }), HasSubstr("its mip level 1 must be 2 x 2"));

  shapes.paint(Colors(32, green), 8);
  EXPECT_THAT(shapes.colors(2), ElementsAre(green, green));
  EXPECT_THAT(shapes.refusal({red, red}, 2), HasSubstr("too small for its 2 mip levels"));
}

TEST(ShapeStore, AnEntryThatAMipLevelStillUsesKeepsItsColour) {
  Buffer levels(16 + 2);
  levels[17] = 1;
  const Buffer slots{0, 0, 0, 0x80, 0, 0, 255, 0x80, 9, 9, 9, 0x80};
  Shapes shapes(lone({{0x02, 4, 1, levels, 1}, {0x21, 3, 1, slots}}, "SHPS"), with_mips());
  shapes.paint({red, red, black, black});
  EXPECT_THAT(shapes.colors(1), ElementsAre(red, blue));
}

TEST(ShapeStore, DxtComesOutAndGoesInAsBlocks) {
  const auto block = [](std::uint16_t color) { return Writer().u16(color).u16(0).u32(0).data(); };
  const auto file = [&](std::uint16_t large, std::uint16_t small) {
    return lone({{0x60, 4, 4, Writer().bytes(block(large)).bytes(block(small)).data(), 1}});
  };
  Shapes shapes(file(0xF800, 0x001F));
  const Image image = shapes.image();
  Writer dds;
  for (const Blob& piece : image.origin.store->as_dds(image.origin.record)) {
    dds.bytes(piece.bytes());
  }
  ASSERT_EQ(dds.size(), 128U + 16);
  EXPECT_EQ(chars_of(dds.data()).substr(84, 4), "DXT1");
  EXPECT_EQ(chars_of(dds.data()).substr(128), chars_of(shapes.bytes).substr(40));

  ImageEdit edit = shapes.edit(0, Colors(16, red));
  edit.file = {ImageFile::Type::dds, Blob::own(dds.patch(136, std::uint16_t{0x07E0}).data())};
  shapes.put({edit});
  EXPECT_EQ(shapes.bytes, file(0xF800, 0x07E0));

  const Image plain = Shapes(lone({dot()})).image();
  EXPECT_THAT(plain.origin.store->as_dds(plain.origin.record), IsEmpty());
}

TEST(ShapeStore, ANewSizeMovesOffsetsAndLinksAndKeepsTheRest) {
  const auto file = [](unsigned width) {
    const Record first{0x7B, width, 1, Buffer(width)};
    const Record palette{0x24, 1, 1, {255, 0, 0}};
    Writer bytes;
    bytes.bytes(
        archive_of({{"!pal", {palette}}, {"a", {first, long_name("tree"), text("x")}}, {"b", {{0x7B, 1, 1, {0}}}}},
                   "SHPI", "G231", buffer_of("Buy ERTS")));
    const std::size_t last = bytes.size() - 17;
    bytes.patch_u32(last, (48 - last) << 8U | 0x7BU);
    return bytes.patch_u32(67 + 8, 0xFFFE0007).data();  // a pivot
  };
  Shapes shapes(file(1));
  shapes.paint(Colors(6, red), 6);
  EXPECT_EQ(shapes.bytes, file(6));
  shapes.paint({red}, 1);
  EXPECT_EQ(shapes.bytes, file(1));
}

TEST(ShapeStore, ANewSizeKeepsTheAlignmentAndEntriesThatShareARecord) {
  const auto file = [](unsigned width, std::size_t padded) {
    Buffer pixels(3 * width, 255);
    pixels.resize(padded);
    Writer bytes;
    bytes.bytes(archive_of({{"a", {{0x7F, width, 1, pixels}}}, {"b", {dot()}}, {"c", {}}}, "SHPI", "GIMX", Buffer(8)));
    return bytes.patch_u32(36, 48).patch_u32(4, 0).data();
  };
  Shapes shapes(file(1, 16));
  EXPECT_EQ(shapes.image(0).origin.record, shapes.image(2).origin.record);
  shapes.paint(Colors(7, white), 7);
  EXPECT_EQ(shapes.bytes, file(7, 32));
}

TEST(ShapeStore, ASizeThatSomethingDependsOnIsRefused) {
  const Colors two{red, red};
  EXPECT_THAT(Shapes(font_of("FNTF", {dot()})).refusal(two, 2),
              HasSubstr("unfit: e.png: it is 2 x 1, and the stored 1 x 1 cannot become that: the table of a font"));
  const Record spots{.type = 0x7C, .payload = Writer().u32(1).u32(0).u32(0).data()};
  EXPECT_THAT(Shapes(lone({dot(), spots})).refusal(two, 2), HasSubstr("hot spots"));
  EXPECT_THAT(Shapes(archive_of({{"a", {dot()}}}, "SHPI", "WRAP")).refusal(two, 2),
              HasSubstr("of the first Need for Speed"));
  Writer page;
  page.bytes(archive_of({{"a", {dot()}}, {"b", {dot()}}})).patch_u32(32 + 12, 1).patch_u32(51 + 12, 2);
  EXPECT_THAT(Shapes(page.data()).refusal(two, 2), HasSubstr("tiles of one screen"));
  EXPECT_THAT(Shapes(lone({{0x60, 4, 4, Buffer(8)}})).refusal(two, 2), HasSubstr("multiples of 4"));

  // The last of these bytes is the furthest that a link reaches.
  Shapes far(lone({{0x7F, 1, 1, Buffer(0x7FFFFF - 16)}, long_name("x")}));
  EXPECT_THAT(far.refusal(Colors(16, red), 16), HasSubstr("e.png: entry 0: a link between its records would span"));
}

TEST(ShapeStore, WhatNoRealFileHasConfirmedIsRefusedByName) {
  EXPECT_THAT(Shapes(lone({{0x6D, 1, 1, {0, 0}}})).refusal({red}),
              HasSubstr("image type 6D (ARGB4444) is not written"));
  EXPECT_THAT(Shapes(lone({{0x7B, 1, 1, {0}}, {0x29, 1, 1, {0, 0}}})).refusal({red}), HasSubstr("palette type 29"));
  EXPECT_THAT(Shapes(lone({{0x0E, 1, 1, Buffer(17)}}, "SHPS")).refusal({red}), HasSubstr("0E (GST422)"));
  EXPECT_THAT(Shapes(lone({packed(dot())})).refusal({blue}), HasSubstr("unsupported: e.png: packed records"));
  EXPECT_THAT(Shapes(lone({dot()}, "SHPX")).refusal({blue}), HasSubstr("SHPX archives are not written"));
  EXPECT_THAT(Shapes(lone({{0x7F, 4, 4, Buffer(200), 1}})).refusal(Colors(16, red)), HasSubstr("no known layout"));
}

TEST(ShapeStore, AFontTakesCoverageAsGrey) {
  Shapes font(font_of("FNTF", {{0x7A, 3, 2, {0x12, 0x3F, 0x45, 0x6F}}}));
  Colors wanted = font.colors();
  wanted[2] = white;
  wanted[4] = black;
  font.paint(wanted);
  EXPECT_EQ(font.bytes, font_of("FNTF", {{0x7A, 3, 2, {0x12, 0xFF, 0x40, 0x6F}}}));
  EXPECT_EQ(font.warnings(), "");
}

struct StoredKind {
  std::uint8_t type;
  unsigned depth;
  std::uint8_t palette = 0;
  unsigned color_size = 0;
  bool swizzled = false;
};

Buffer noise(std::mt19937& random, std::size_t size, unsigned mask) {
  Buffer bytes(size);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random() & mask); });
  return bytes;
}

Shapes random_shapes(const StoredKind& kind, std::mt19937& random, const Options& options) {
  const unsigned width = kind.swizzled ? 128 / kind.depth : 4;
  const unsigned height = kind.swizzled ? width * width / 64 : 4;
  std::vector<Record> records{
      {kind.type, width, height, noise(random, width * height * kind.depth / 8, 0xFF), 0, kind.swizzled}};
  if (kind.palette != 0) {
    // Half of the PS2's palettes have alpha that is doubled.
    const unsigned mask = random() % 2 == 0 ? 0xFF : 0x7F;
    const unsigned count = 1U << kind.depth;
    records.emplace_back(kind.palette, count, 1, noise(random, std::size_t{count} * kind.color_size, mask), 0,
                         kind.swizzled && kind.depth == 8);
  }
  return Shapes(lone(records, kind.type < 0x10 ? "SHPS" : "SHPI"), options);
}

TEST(ShapeStore, EveryTypeDecodesToWhatWasPromised) {
  static constexpr auto kinds = std::to_array<StoredKind>({{0x7D, 32},
                                                           {0x7F, 24},
                                                           {0x7E, 16},
                                                           {0x78, 16},
                                                           {0x42, 16},
                                                           {0x03, 16},
                                                           {0x05, 32},
                                                           {0x60, 4},
                                                           {0x61, 8},
                                                           {0x7B, 8, 0x22, 3},
                                                           {0x7B, 8, 0x24, 3},
                                                           {0x7B, 8, 0x2A, 4},
                                                           {0x7B, 8, 0x2D, 2},
                                                           {0x7A, 4, 0x2A, 4},
                                                           {0x01, 4, 0x21, 4},
                                                           {0x02, 8, 0x21, 4},
                                                           {0x01, 4, 0x21, 4, true},
                                                           {0x02, 8, 0x21, 4, true}});
  EXPECT_TRUE(rc::check([] {
    std::mt19937 random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    const Options options = with_key({static_cast<ColorKey::Kind>(random() % 4), 5});
    // Each case takes a third of the kinds, to be quick.
    for (std::size_t i = random() % 3; i < kinds.size(); i += 3) {
      Shapes shapes = random_shapes(kinds[i], random, options);
      const Colors before = shapes.colors();
      const std::size_t size = shapes.bytes.size();
      const bool is_lossless = kinds[i].type != 0x60 && kinds[i].type != 0x61;

      // The picture's own colours fit exactly, wherever they go.
      Colors wanted = before;
      std::ranges::shuffle(wanted, random);
      const Colors shuffled = shapes.put({shapes.edit(0, wanted)});
      const auto looks_like = [](Rgba a, Rgba b) { return a == b || (a.a == 0 && b.a == 0); };
      RC_ASSERT(!is_lossless || std::ranges::equal(shuffled, wanted, looks_like));

      wanted = shapes.colors();
      RC_ASSERT(wanted == shuffled);
      for (std::size_t at = 0; at < wanted.size(); at += 2) {
        wanted[at] = std::bit_cast<Rgba>(static_cast<std::uint32_t>(random()));
      }
      const Colors promised = shapes.put({shapes.edit(0, wanted)});
      RC_ASSERT(shapes.colors() == promised && shapes.bytes.size() == size);
      for (std::size_t at = 1; is_lossless && at < wanted.size(); at += 2) {
        RC_ASSERT(promised[at] == wanted[at]);
      }
    }
  }));
}

}  // namespace
}  // namespace ripkit::test
