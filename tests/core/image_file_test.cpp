#include "codec/image_file.hpp"

#include <random>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include "codec/deflate.hpp"
#include "codec/png_file.hpp"
#include "ripkit/limits.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

using Chunk = std::pair<std::string, Buffer>;

Chunk idat(const Buffer& rows) { return {"IDAT", zlib_compress(rows, Effort::trial)}; }

ImageFile png_of(const PngHeader& fields, std::vector<Chunk> chunks) {
  Writer header(std::endian::big);
  header.u32(fields.width)
      .u32(fields.height)
      .u8(fields.depth)
      .u8(fields.color_type)
      .u16(0)
      .u8(fields.interlaced ? 1 : 0);
  chunks.emplace(chunks.begin(), "IHDR", header.data());
  chunks.emplace_back("IEND", Buffer());
  Writer file(std::endian::big);
  file.text("\x89PNG\r\n\x1A\n");
  for (const auto& [type, content] : chunks) {
    const Buffer checked = Writer().text(type).bytes(content).data();
    file.u32(content.size()).bytes(checked).u32(crc32(checked));
  }
  return {ImageFile::Type::png, Blob::own(file.data())};
}

ImageFile png_with(std::uint8_t color_type, std::vector<Chunk> chunks, bool interlaced = false) {
  return png_of({2, 2, 8, color_type, interlaced}, std::move(chunks));
}

TEST(Png, FiltersPredictAsTheStandardSays) {
  // Sub gives 10 and 15. Paeth then takes the pixel above, and of 30, 15 and 10 the one nearest to 35.
  EXPECT_THAT(decode(png_with(0, {idat({1, 10, 5, 4, 20, 1})})).colors(),
              ElementsAre(Rgba{10, 10, 10, 255}, Rgba{15, 15, 15, 255}, Rgba{30, 30, 30, 255}, Rgba{31, 31, 31, 255}));
  // The mean of 0 and 200, and then of 255 and 250, without overflow.
  EXPECT_EQ(decode(png_with(0, {idat({0, 200, 250, 3, 155, 1})})).colors()[3], (Rgba{253, 253, 253, 255}));
}

Buffer random_rows(const PngHeader& header, std::mt19937& random) {
  std::vector<std::array<unsigned, 4>> grids{{0, 0, 1, 1}};
  if (header.interlaced) {
    grids = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  }
  Buffer rows;
  for (const auto& [left, top, step_x, step_y] : grids) {
    for (unsigned y = top; y < header.height && left < header.width; y += step_y) {
      rows.push_back(random() % 5);
      const unsigned bits = ((header.width - left - 1) / step_x + 1) * header.channels() * header.depth;
      std::generate_n(std::back_inserter(rows), (bits + 7) / 8, [&] { return random() % 2 * random(); });
    }
  }
  return rows;
}

TEST(Png, EveryKindDecodesAsStbImageDoes) {
  std::mt19937 random(1);
  constexpr auto kinds = std::to_array<std::pair<std::uint8_t, std::uint8_t>>({{0, 1},
                                                                               {0, 2},
                                                                               {0, 4},
                                                                               {0, 8},
                                                                               {0, 16},
                                                                               {2, 8},
                                                                               {2, 16},
                                                                               {3, 1},
                                                                               {3, 2},
                                                                               {3, 4},
                                                                               {3, 8},
                                                                               {4, 8},
                                                                               {4, 16},
                                                                               {6, 8},
                                                                               {6, 16}});
  for (std::size_t turn = 0; turn < 16 * kinds.size(); ++turn) {
    const auto [color_type, depth] = kinds[turn % kinds.size()];
    const auto side = [&] { return static_cast<std::uint32_t>(1 + random() % 19); };
    const PngHeader header{side(), side(), depth, color_type, turn % 2 == 0};
    std::vector<Chunk> chunks;
    if (header.is_paletted()) {
      std::ranges::generate(chunks.emplace_back("PLTE", Buffer(768)).second, std::ref(random));
      chunks.emplace_back("tRNS", Buffer{7, 0});
    } else if (!header.has_alpha_channel() && turn % 4 < 2) {
      chunks.emplace_back("tRNS", Buffer(std::size_t{2} * header.channels()));
    }
    chunks.push_back(idat(random_rows(header, random)));
    const ImageFile file = png_of(header, chunks);
    int width = 0;
    int height = 0;
    const std::shared_ptr<stbi_uc> theirs(
        stbi_load_from_memory(file.bytes.bytes().data(), static_cast<int>(file.bytes.size()), &width, &height, nullptr,
                              4),
        stbi_image_free);
    ASSERT_NE(theirs, nullptr) << turn;
    const Pixels ours = decode(file);
    EXPECT_TRUE(std::ranges::equal(ours.bytes(), std::span(theirs.get(), ours.bytes().size()))) << turn;
  }
}

TEST(Png, AnIndexPastThePaletteIsOpaqueBlack) {
  const Pixels pixels = decode(png_with(3, {{"PLTE", {1, 2, 3}}, {"tRNS", {4}}, idat({0, 0, 1, 0, 128, 255})}));
  constexpr Rgba black{0, 0, 0, 255};
  EXPECT_THAT(pixels.colors(), ElementsAre(Rgba{1, 2, 3, 4}, black, black, black));
}

TEST(Png, WhatCannotBeDecodedIsNamedThoughItsChecksumsAreRight) {
  const Chunk sound = idat(Buffer(6));
  for (const auto& [file, cause] : {std::pair(png_with(0, {{"IDAT", Buffer(20, 7)}}), "zlib stream"),
                                    {png_with(0, {idat(Buffer(5))}), "have 5 bytes, expected 6"},
                                    {png_with(0, {idat(Buffer(7))}), "more than 6 bytes"},
                                    {png_with(0, {idat({0, 0, 0, 5, 0, 0})}), "filter 5"},
                                    {png_with(0, {idat({0, 0, 0, 0, 9, 0, 0})}, true), "filter 9"},
                                    {png_with(3, {sound}), "no PLTE"},
                                    {png_with(0, {}), "no IDAT"},
                                    {png_with(0, {{"tRNS", {1}}, sound}), "tRNS"},
                                    {png_with(0, {{"ABCD", {}}, sound}), "chunk ABCD"}}) {
    EXPECT_THAT(error_of([&] { check_intact(file); }), HasSubstr(cause));
    EXPECT_THAT(error_of([&] { decode(file); }), HasSubstr(cause));
  }
}

TEST(Png, InterlacingAndUnknownAncillaryChunksPass) {
  const ImageFile file = png_with(0, {{"abCd", {}}, idat({0, 10, 0, 20, 0, 30, 40})}, true);
  EXPECT_EQ(error_of([&] { check_intact(file); }), "");
  EXPECT_EQ(decode(file).colors()[3], (Rgba{40, 40, 40, 255}));
}

struct Scan {
  std::uint8_t component, first, last, bit_positions;
};

/// Progressive, 8 pixels high and mid grey. Each scan has one byte, which is enough for one block.
Buffer jpeg_with(unsigned components, const std::vector<Scan>& scans, unsigned width = 8) {
  Writer file(std::endian::big);
  file.u16(0xFFD8).u16(0xFFDB).u16(67).u8(0).bytes(Buffer(64, 1));
  file.u16(0xFFC2).u16(8 + 3 * components).u8(8).u16(8).u16(width).u8(components);
  for (unsigned id = 1; id <= components; ++id) {
    file.u8(id).u8(0x11).u8(0);
  }
  file.u16(0xFFC4).u16(38).u8(0x00).u8(1).zeros(16).u8(0x10).u8(1).zeros(16);
  for (const Scan& scan : scans) {
    file.u16(0xFFDA).u16(8).u8(1).u8(scan.component).u8(0).u8(scan.first).u8(scan.last).u8(scan.bit_positions).u8(0x7F);
  }
  return file.u16(0xFFD9).data();
}

std::string jpeg_fault(const Buffer& file) {
  return error_of([&] { decode(ImageFile{ImageFile::Type::jpeg, Blob::own(file)}); });
}

TEST(Jpeg, ScansMustAddUpToOnePicture) {
  const Scan dc{1, 0, 0, 0};
  const Scan ac{1, 1, 63, 0};
  Buffer whole = jpeg_with(1, {dc, ac});
  EXPECT_EQ(colors_of(open_image({"", Blob::own(whole)}).image), std::vector(64, Rgba{128, 128, 128, 255}));
  EXPECT_THAT(jpeg_fault(jpeg_with(1, {})), HasSubstr("lacks a scan"));
  EXPECT_THAT(jpeg_fault(jpeg_with(3, {dc})), HasSubstr("lacks a scan"));
  EXPECT_THAT(jpeg_fault(jpeg_with(1, {dc, ac, ac})), HasSubstr("scan 3 repeats"));
  EXPECT_THAT(jpeg_fault(jpeg_with(1, {dc}, 80)), HasSubstr("ends before its last block"));
  whole.pop_back();
  EXPECT_THAT(jpeg_fault(whole), HasSubstr("truncated"));
}

TEST(Jpeg, ScansAreLimited) {
  std::vector<Scan> scans;
  for (std::uint8_t coefficient = 0; coefficient < 64; ++coefficient) {
    for (const std::uint8_t component : {1, 2, 3}) {
      scans.push_back({component, coefficient, coefficient, 0});
    }
  }
  EXPECT_THAT(jpeg_fault(jpeg_with(3, scans)), HasSubstr("limit: 101 scans"));
  scans.resize(limits::jpeg_scans);
  EXPECT_EQ(jpeg_fault(jpeg_with(3, scans)), "");
}

}  // namespace
}  // namespace ripkit::test
