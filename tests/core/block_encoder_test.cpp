#include <rapidcheck/gtest.h>

#include <random>

#include "base/reader.hpp"
#include "codec/blocks.hpp"
#include "codec/mip_level.hpp"
#include "codec/packed_pixels.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

/// Stored blocks, and an edit of what they show.
struct BlockCanvas {
  BlockCanvas(BlockFormat kind, Buffer blocks, std::uint32_t width = 4, std::uint32_t height = 4)
      : format(kind),
        data(std::move(blocks)),
        level{decode_blocks(format, data, width, height), Buffer(std::size_t{width} * height)} {}

  void paint(std::size_t at, Rgba color) {
    level.pixels.colors()[at] = color;
    level.changed[at] = 1;
  }

  Buffer patched() {
    patch_blocks(format, data, level);
    return data;
  }

  BlockFormat format;
  Buffer data;
  EditedPixels level;
};

Buffer noise_of(std::size_t size, unsigned seed) {
  Buffer bytes(size);
  std::ranges::generate(bytes, std::minstd_rand(seed));
  return bytes;
}

BlockCanvas any_block_canvas() {
  using enum BlockFormat;
  const BlockFormat format = *rc::gen::element(bc1, bc2, bc3, bc4, bc5);
  const auto side = rc::gen::resize(100, rc::gen::inRange(1U, 11U));
  const std::uint32_t width = *side;
  const std::uint32_t height = *side;
  return {format, noise_of(block_data_size(format, width, height), *rc::gen::arbitrary<unsigned>()), width, height};
}

Rgba any_rgba() { return std::bit_cast<Rgba>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())); }

EditedPixels all_edited(std::uint32_t width, const std::vector<Rgba>& colors) {
  EditedPixels level{Pixels(width, colors.size() / width), Buffer(colors.size(), 1)};
  std::ranges::copy(colors, level.pixels.colors().begin());
  return level;
}

TEST(BlockEncoder, KeepsEndPointsThatServe) {
  BlockCanvas canvas(BlockFormat::bc1, Writer().u16(0xF800).u16(0x001F).u32(0).data());
  canvas.paint(1, {85, 0, 170, 255});
  EXPECT_EQ(canvas.patched(), Writer().u16(0xF800).u16(0x001F).u32(0b11'00).data());
}

TEST(BlockEncoder, AHoleInBc1PutsTheSmallerEndPointFirst) {
  BlockCanvas canvas(BlockFormat::bc1, Writer().u16(0xF800).u16(0x001F).u32(0x55550000).data());
  canvas.paint(0, {9, 9, 9, 127});
  EXPECT_EQ(canvas.patched(), Writer().u16(0x001F).u16(0xF800).u32(0x00005557).data());
}

TEST(BlockEncoder, Bc3KeepsTheHalfThatDidNotChange) {
  const Buffer block = Writer().u64(0xC8C8).u16(0x001F).u16(0xF800).u32(0).data();
  BlockCanvas alpha(BlockFormat::bc3, block);
  alpha.paint(0, {0, 0, 0, 0});
  EXPECT_EQ(alpha.patched(), Writer().u64(0x06C8C8).u16(0x001F).u16(0xF800).u32(0).data());
  BlockCanvas color(BlockFormat::bc3, block);
  color.paint(0, {255, 0, 0, 200});
  EXPECT_EQ(color.patched(), Writer().u64(0xC8C8).u16(0xF800).u16(0x001F).u32(0x55555554).data());
}

TEST(BlockEncoder, Bc2TakesTheNearestAlpha) {
  BlockCanvas canvas(BlockFormat::bc2, Buffer(16));
  canvas.paint(0, {0, 0, 0, 25});
  canvas.paint(1, {0, 0, 0, 26});
  EXPECT_EQ(canvas.patched(), Writer().u64(0x21).u64(0).data());
}

TEST(BlockEncoder, RefusesBc7) {
  EXPECT_THAT(error_of([] { BlockCanvas(BlockFormat::bc7, Buffer(16)).patched(); }), HasSubstr("BC7"));
}

RC_GTEST_PROP(BlockEncoder, ChangesOnlyTheTouchedBlockAndSaysWhatItShows, ()) {
  BlockCanvas canvas = any_block_canvas();
  const Pixels& pixels = canvas.level.pixels;
  const std::size_t at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, pixels.count()));
  canvas.paint(at, any_rgba());
  Buffer expected = canvas.data;
  const Buffer data = canvas.patched();
  const std::size_t size = block_data_size(canvas.format, 4, 4);
  const std::size_t start = size * (at / pixels.width() / 4 * ((pixels.width() + 3) / 4) + at % pixels.width() / 4);
  std::copy_n(&data[start], size, &expected[start]);
  RC_ASSERT(data == expected);
  RC_ASSERT(chars_of(decode_blocks(canvas.format, data, pixels.width(), pixels.height()).bytes()) ==
            chars_of(pixels.bytes()));
}

RC_GTEST_PROP(BlockEncoder, PixelsThatAreAsStoredKeepTheirBytes, ()) {
  BlockCanvas canvas = any_block_canvas();
  const Buffer before = canvas.data;
  std::ranges::fill(canvas.level.changed, 1);
  RC_ASSERT(canvas.patched() == before);
}

RC_GTEST_PROP(BlockEncoder, AGentleSlopeComesBackWithinTwoLevels, ()) {
  BlockCanvas canvas = any_block_canvas();
  const Rgba base = any_rgba();
  const std::uint32_t width = canvas.level.pixels.width();
  for (std::size_t at = 0; at < canvas.level.changed.size(); ++at) {
    const auto raised = [&](int level) { return static_cast<std::uint8_t>(level * 7 / 8 + 3 * (at % width)); };
    Rgba color{raised(base.r), raised(base.g), raised(base.b), 255};
    if (canvas.format == BlockFormat::bc3) {
      color.a = raised(base.a) + 1;
    } else if (canvas.format == BlockFormat::bc4) {
      color.g = color.b = color.r;
    } else if (canvas.format == BlockFormat::bc5) {
      color.b = 0;
    }
    canvas.paint(at, color);
  }
  const Pixels wanted = canvas.level.pixels;
  const Buffer data = canvas.patched();
  const Pixels shown = decode_blocks(canvas.format, data, width, wanted.height());
  std::size_t error = 0;
  for (std::size_t i = 0; i < wanted.bytes().size(); ++i) {
    error += std::abs(wanted.bytes()[i] - shown.bytes()[i]);
  }
  RC_ASSERT(error <= 2 * wanted.bytes().size());
  // Read as BC1 is, the colours of BC2 and BC3 must be the same.
  const bool has_two_readings = canvas.format == BlockFormat::bc2 || canvas.format == BlockFormat::bc3;
  for (Reader blocks(data); has_two_readings && !blocks.at_end();) {
    blocks.skip(8);
    const std::uint64_t word = blocks.u64();
    RC_ASSERT(bits(word, 0, 16) > bits(word, 16, 16) || bits(word, 32, 32) == 0);
  }
}

TEST(PatchColors, NarrowsByShiftingAndKeepsSpareBits) {
  const auto patched = [](const PixelFormat& format, Buffer data, Rgba color) {
    EditedPixels level = all_edited(1, {color});
    patch_colors(format, data, level);
    return data;
  };
  EXPECT_THAT(patched(pixel_formats::argb1555, {0, 0}, {255, 15, 7, 128}), ElementsAre(0x20, 0xFC));
  EXPECT_THAT(patched(pixel_formats::xrgb8888, {0, 0, 0, 0x77}, {1, 2, 3, 4}), ElementsAre(3, 2, 1, 0x77));
  EXPECT_THAT(patched({2, 0xF800, 0x7C0, 0x3E, 1, std::endian::big}, {0, 0}, {255, 0, 0, 255}), ElementsAre(0xF8, 1));
  EXPECT_THAT(patched({1, 0xFF, 0xFF, 0xFF, 0}, {0}, {255, 0, 0, 255}), ElementsAre(77));
  EXPECT_THAT(patched({4, 0x3FF, 0xFFC00, 0x3FF00000, 0}, {1, 0, 0, 0}, {0, 255, 0, 255}), ElementsAre(1, 0xFC, 15, 0));
}

RC_GTEST_PROP(PatchColors, UndoesTheWidening, (unsigned seed)) {
  using namespace pixel_formats;
  const PixelFormat format = *rc::gen::element(argb8888, abgr8888, rgb888, bgr888, rgb565, argb1555, argb4444);
  const Buffer stored = noise_of(16UZ * format.bytes, seed);
  EditedPixels level{decode_pixels(format, stored, 4, 4), Buffer(16, 1)};
  Buffer data = noise_of(stored.size(), seed + 2);
  patch_colors(format, data, level);
  RC_ASSERT(data == stored);
}

TEST(NextLevel, WeighsColoursByAlphaWhereTheEditReaches) {
  EditedPixels above = all_edited(4, {{200, 0, 0, 255}, {0, 100, 0, 85}, {1, 1, 1, 255}, {1, 1, 1, 255}});
  above.changed = {0, 1, 0, 0};
  const EditedPixels below = next_level(above, Pixels(2, 1));
  EXPECT_THAT(below.changed, ElementsAre(1, 0));
  EXPECT_THAT(below.pixels.colors(), ElementsAre(Rgba{150, 25, 0, 170}, Rgba{}));
  EXPECT_THAT(next_level(all_edited(2, {{10, 0, 0, 0}, {30, 0, 0, 0}}), Pixels(1, 1)).pixels.colors()[0],
              (Rgba{20, 0, 0, 0}));
}

TEST(NextLevel, SharesTheMiddleOfAnOddSize) {
  const Rgba black{0, 0, 0, 255};
  EditedPixels above = all_edited(1, {black, black, {250, 0, 0, 255}, black, black});
  above.changed = {0, 0, 1, 0, 0};
  const EditedPixels below = next_level(above, Pixels(1, 2));
  EXPECT_THAT(below.pixels.colors(), ElementsAre(Rgba{50, 0, 0, 255}, Rgba{50, 0, 0, 255}));
}

}  // namespace
}  // namespace ripkit::test
