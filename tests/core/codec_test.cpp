#include <random>

#include "builders/canvas.hpp"
#include "codec/dds.hpp"
#include "codec/deflate.hpp"
#include "codec/image_file.hpp"
#include "model/paint.hpp"
#include "ripkit/batch.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

std::vector<Rgba> first_row(BlockFormat format, const Buffer& block) {
  const Pixels pixels = decode(decode_blocks(format, block, 4, 1));
  return {pixels.colors().begin(), pixels.colors().end()};
}

Buffer color_block(unsigned first, unsigned second) {
  return Writer().u16(first).u16(second).u32(0b11'10'01'00).data();
}

TEST(Jpeg, AHuffmanTableWithTooManyCodesIsRefused) {
  const Buffer jpeg =
      Writer(std::endian::big).u16(0xFFD8).u16(0xFFC4).u16(2 + 17 + 510).zeros(15).u16(0xFFFF).zeros(510).data();
  EXPECT_THAT(error_of([&] { open_image({"a.jpg", Blob::own(jpeg)}); }), HasSubstr("has 510 codes"));
}

TEST(Blocks, Bc1HasFourColoursWhenTheFirstIsGreater) {
  EXPECT_THAT(first_row(BlockFormat::bc1, color_block(0xF800, 0x001F)),
              ElementsAre(Rgba{255, 0, 0, 255}, Rgba{0, 0, 255, 255}, Rgba{170, 0, 85, 255}, Rgba{85, 0, 170, 255}));
}

TEST(Blocks, Bc1OtherwiseHasAMidpointAndTransparency) {
  EXPECT_THAT(first_row(BlockFormat::bc1, color_block(0x001F, 0xF800)),
              ElementsAre(Rgba{0, 0, 255, 255}, Rgba{255, 0, 0, 255}, Rgba{127, 0, 127, 255}, Rgba{0, 0, 0, 0}));
}

TEST(Blocks, Bc2HasExplicitAlphaAndAlwaysFourColours) {
  EXPECT_THAT(first_row(BlockFormat::bc2, Writer().u64(0xF810).bytes(color_block(0x001F, 0xF800)).data()),
              ElementsAre(Rgba{0, 0, 255, 0}, Rgba{255, 0, 0, 17}, Rgba{85, 0, 170, 136}, Rgba{170, 0, 85, 255}));
}

TEST(Blocks, Bc3InterpolatesAlphaInSixStepsOrFour) {
  const auto alphas = [](unsigned first, unsigned second) {
    std::vector<int> found;
    const Buffer block = Writer().u8(first).u8(second).u24(0b111'110'010'001).u24(0).zeros(8).data();
    std::ranges::transform(first_row(BlockFormat::bc3, block), std::back_inserter(found), &Rgba::a);
    return found;
  };
  EXPECT_THAT(alphas(210, 70), ElementsAre(70, 190, 110, 90));
  EXPECT_THAT(alphas(50, 100), ElementsAre(100, 60, 0, 255));
}

TEST(Blocks, Bc4IsGreyAndBc5IsRedAndGreen) {
  EXPECT_EQ(first_row(BlockFormat::bc4, Writer().u8(9).zeros(7).data())[0], (Rgba{9, 9, 9, 255}));
  EXPECT_EQ(first_row(BlockFormat::bc5, Writer().u8(9).zeros(7).u8(7).zeros(7).data())[0], (Rgba{9, 7, 0, 255}));
}

TEST(Blocks, EveryRowOfATallImageComesFromItsOwnBlocks) {
  Writer blocks;
  for (unsigned row = 0; row < 150; ++row) {
    blocks.u32(row).u32(0).u32(255 - row).u32(0);
  }
  const Pixels pixels = decode_blocks(BlockFormat::bc4, blocks.data(), 5, 598);
  for (std::size_t y = 0; y < 598; ++y) {
    ASSERT_EQ(pixels.colors()[5 * y].r, y / 4);
    ASSERT_EQ(pixels.colors()[5 * y + 4].r, 255 - y / 4);
  }
}

TEST(Deflate, SlicesJoinIntoOneStreamOnAnyNumberOfThreads) {
  constexpr std::size_t slice = std::size_t{256} * 1024;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (const unsigned values : {1U, 4U, 256U}) {
    for (const std::size_t size : {2 * slice - 1, 2 * slice, 3 * slice + 1}) {
      Buffer data(size);
      std::ranges::generate(data, [&] { return random() % values; });
      set_thread_count(1);
      const Buffer stream = zlib_compress(data, Effort::fastest);
      set_thread_count(3);
      EXPECT_TRUE(zlib_compress(data, Effort::fastest) == stream);
      Buffer unpacked(size);
      EXPECT_EQ(zlib_decompress(stream, unpacked), size);
      EXPECT_TRUE(unpacked == data);
    }
  }
  set_thread_count(0);
}

TEST(Paint, ShowsThroughByAlphaUpToTheLastPixel) {
  Pixels overlay = build::Canvas(300, 1, {200, 100, 0, 51}).pixels();
  overlay.colors()[256].a = 0;
  overlay.colors()[257].a = 255;
  const Pixels painted = laid_over(overlay, {0, 50, 255});
  EXPECT_EQ(painted.colors()[0], (Rgba{40, 60, 204, 255}));
  EXPECT_EQ(painted.colors()[256], (Rgba{0, 50, 255, 255}));
  EXPECT_EQ(painted.colors()[257], (Rgba{200, 100, 0, 255}));
  EXPECT_EQ(painted.colors()[299], (Rgba{40, 60, 204, 255}));
}

TEST(PackedPixels, WhiteStaysWhite) {
  for (const PixelFormat& format : {pixel_formats::rgb565, pixel_formats::argb1555, pixel_formats::argb4444}) {
    EXPECT_EQ(decode_pixels(format, Buffer{255, 255}, 1, 1).colors()[0], (Rgba{255, 255, 255, 255}));
  }
  EXPECT_EQ(decode_pixels(pixel_formats::rgb565, Buffer{0x01, 0x84}, 1, 1).colors()[0], (Rgba{132, 130, 8, 255}));
}

TEST(Dds, ConvertsToAPngOfTheSamePixels) {
  const Workspace work({{"a.DDS", build::dds_of("DXT1", 2, 1, color_block(0xF800, 0x001F))}});
  ASSERT_TRUE(convert(work.batch({"a.DDS"})).succeeded());
  EXPECT_THAT(colors_of(open_image(open_file(work.path("out/a.DDS.png"))).image),
              ElementsAre(Rgba{255, 0, 0, 255}, Rgba{0, 0, 255, 255}));
}

TEST(Dds, ADeclaredSizeIsCheckedBeforeAnythingIsAllocated) {
  EXPECT_THAT(parse("a.dds", build::dds_of("DXT1", 8192, 8192, Buffer(8))).errors(),
              HasSubstr("truncated: offset 0x80"));
  EXPECT_THAT(parse("a.dds", build::dds_of("DXT1", 100000, 4, Buffer(8))).errors(), HasSubstr("limit: "));
}

}  // namespace
}  // namespace ripkit::test
