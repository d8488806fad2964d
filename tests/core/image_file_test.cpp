#include "codec/image_file.hpp"

#include "codec/deflate.hpp"
#include "ripkit/limits.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

using Chunk = std::pair<std::string, Buffer>;

Chunk idat(const Buffer& rows) { return {"IDAT", zlib_compress(rows, Effort::trial)}; }

/// Of 2 x 2 pixels with 8 bits.
ImageFile png_with(std::uint8_t color_type, std::vector<Chunk> chunks, bool interlaced = false) {
  Writer header(std::endian::big);
  header.u32(2).u32(2).u8(8).u8(color_type).u16(0).u8(interlaced ? 1 : 0);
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
