#include "builders/canvas.hpp"
#include "builders/ubisoft/files.hpp"
#include "codec/image_file.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

Buffer masked_dds(std::uint32_t flags, std::uint32_t bit_count, glm::uvec4 masks, const Buffer& data) {
  Writer file;
  file.bytes(build::dds_of(std::string(4, '\0'), 1, 1, data)).patch_u32(80, flags).patch_u32(88, bit_count);
  for (int i = 0; i < 4; ++i) {
    file.patch_u32(92 + 4 * i, masks[i]);
  }
  return file.data();
}

struct Dx10 {
  std::uint32_t format = 61;
  std::uint32_t alpha_mode = 0;
  std::uint32_t side = 1;
  std::uint32_t mips = 1;
  std::uint32_t layers = 1;
  std::uint32_t depth = 0;
  bool cube = false;
};

Buffer dx10_dds(const Dx10& kind, const Buffer& data) {
  Writer rest;
  rest.u32(kind.format).u32(kind.depth > 0 ? 4 : 3).u32(kind.cube ? 4 : 0).u32(kind.layers).u32(kind.alpha_mode);
  Writer file;
  file.bytes(build::dds_of("DX10", kind.side, kind.side, rest.bytes(data).data()));
  return file.patch_u32(24, kind.depth).patch_u32(28, kind.mips).data();
}

Buffer ramp(std::size_t size) {
  Buffer bytes(size);
  std::ranges::generate(bytes, [next = std::uint8_t{0}]() mutable { return next++; });
  return bytes;
}

Rgba dds_pixel(const Buffer& file) { return colors_of(parse("a.dds", file).asset().image.value()).at(0); }

/// Each as "name=red of its first pixel".
std::string pictures_in(const Parsed& parsed) {
  std::string list;
  for (const Image& image : parsed.asset().images) {
    list += image.name + "=" + std::to_string(colors_of(image).at(0).r) + " ";
  }
  return list;
}

TEST(Dds, EachFaceAndLayerHasItsOwnMipChain) {
  EXPECT_EQ(pictures_in(parse("a.dds", dx10_dds({.side = 2, .mips = 2, .cube = true}, ramp(30)))),
            "posx=0 negx=5 posy=10 negy=15 posz=20 negz=25 ");
  EXPECT_EQ(pictures_in(parse("a.dds", dx10_dds({.side = 4, .mips = 3, .layers = 2}, ramp(42)))),
            "layer000=0 layer001=21 ");
  EXPECT_THAT(pictures_in(parse("a.dds", dx10_dds({.layers = 2, .cube = true}, ramp(12)))),
              HasSubstr("layer000_negz=5 layer001_posx=6 "));
  EXPECT_THAT(parse("a.dds", dx10_dds({.mips = 2, .layers = 2}, ramp(9))).errors(), HasSubstr("2 mip levels"));
}

TEST(Dds, TheSlicesOfAVolumeComeBeforeItsMips) {
  EXPECT_EQ(pictures_in(parse("a.dds", dx10_dds({.side = 2, .mips = 2, .depth = 2}, ramp(9)))),
            "slice000=0 slice001=4 ");
  const Buffer grey = masked_dds(0x20000, 8, {255, 0, 0, 0}, {7, 8});
  EXPECT_EQ(pictures_in(parse("a.dds", Writer().bytes(grey).patch_u32(24, 2).patch_u32(112, 0x200000).data())),
            "slice000=7 slice001=8 ");
}

TEST(Dds, ACubeMapMayLackFaces) {
  const Buffer grey = masked_dds(0x20000, 8, {255, 0, 0, 0}, {7, 8});
  const Parsed parsed = parse("a.dds", Writer().bytes(grey).patch_u32(112, 0x200 | 0x800 | 0x4000).data());
  EXPECT_EQ(pictures_in(parsed), "negx=7 posz=8 ");
  EXPECT_EQ(parsed.warnings() + parsed.errors(), "");
}

TEST(Dds, ACutFileFailsButGivesItsWholePictures) {
  const Parsed parsed = parse("a.dds", dx10_dds({.side = 2, .layers = 4'000'000'000}, ramp(11)));
  EXPECT_THAT(pictures_in(parsed), testing::EndsWith("=0 layer0000000001=4 "));
  EXPECT_THAT(parsed.errors(), HasSubstr("truncated: the data ends at 0x9f, after 2 of 4000000000 pictures"));
}

TEST(Dds, AnXbtGivesEveryPictureAndATextureTheFirst) {
  const Buffer file = dx10_dds({.layers = 2}, {7, 8});
  EXPECT_EQ(pictures_in(parse("a.xbt", build::ubisoft::xbt_of(file))), "layer000=7 layer001=8 ");
  Diagnostics diagnostics;
  EXPECT_THAT(colors_of(open_image({"a.dds", Blob::own(file)}, diagnostics).image), ElementsAre(Rgba{7, 7, 7, 255}));
  EXPECT_THAT(diagnostics.messages().back().text, HasSubstr("a.dds holds 2 pictures"));
}

TEST(Dds, UncompressedDxgiFormats) {
  const auto pixel = [](std::uint32_t format, std::uint32_t word) {
    return dds_pixel(dx10_dds({.format = format}, Writer().u32(word).data()));
  };
  EXPECT_EQ(pixel(24, 1023 | 512 << 10 | 4 << 20 | 1 << 30), (Rgba{255, 128, 1, 85}));
  EXPECT_EQ(pixel(49, 0x0201), (Rgba{1, 2, 0, 255}));
  EXPECT_EQ(pixel(61, 9), (Rgba{9, 9, 9, 255}));
  EXPECT_EQ(pixel(65, 9), (Rgba{0, 0, 0, 9}));
  EXPECT_EQ(pixel(85, 0xF810), (Rgba{255, 0, 132, 255}));
  EXPECT_EQ(pixel(86, 0x7C10), (Rgba{255, 0, 132, 0}));
  EXPECT_EQ(pixel(93, 0x04030201), (Rgba{3, 2, 1, 255}));
  EXPECT_EQ(pixel(115, 0x4321), (Rgba{0x33, 0x22, 0x11, 0x44}));
}

TEST(Dds, AlphaComesOutStraight) {
  EXPECT_EQ(dds_pixel(dx10_dds({.format = 28, .alpha_mode = 2}, {51, 10, 99, 51})), (Rgba{255, 50, 255, 51}));
  EXPECT_EQ(dds_pixel(dx10_dds({.format = 28, .alpha_mode = 3}, {1, 2, 3, 0})), (Rgba{1, 2, 3, 255}));
  // Red 4 of 31 is 33, and alpha is a third.
  EXPECT_EQ(dds_pixel(build::dds_of("DXT2", 1, 1, Writer().u64(5).u64(4 << 11).data())), (Rgba{99, 0, 0, 85}));
  EXPECT_EQ(dds_pixel(build::dds_of("DXT4", 1, 1, Writer().u64(85).u64(4 << 11).data())), (Rgba{99, 0, 0, 85}));
}

TEST(Dds, SignedChannelsHaveZeroInTheMiddle) {
  EXPECT_EQ(dds_pixel(masked_dds(0x80000, 16, {0xFF, 0xFF00, 0, 0}, {0, 0x81})), (Rgba{128, 0, 0, 255}));
  EXPECT_EQ(dds_pixel(build::dds_of("BC5S", 1, 1, Writer().u64(127).u64(0xC0).data())), (Rgba{255, 63, 0, 255}));
  // -1 is below 1, so code 7 is the constant 1; as unsigned bytes, they would choose the other mode.
  EXPECT_EQ(dds_pixel(dx10_dds({.format = 81}, Writer().u64(0x0701FF).data())), (Rgba{255, 255, 255, 255}));
}

TEST(Dds, PalettesGreyAndLoneAlpha) {
  EXPECT_EQ(dds_pixel(masked_dds(0x20, 8, {}, Writer().u32(0).u32(0x04030201).zeros(1016).u8(1).data())),
            (Rgba{1, 2, 3, 4}));
  EXPECT_EQ(dds_pixel(masked_dds(0x20, 8, {}, Writer().u32(0x030201).zeros(1021).data())), (Rgba{1, 2, 3, 255}));
  EXPECT_EQ(dds_pixel(masked_dds(0x41, 16, {0xFF, 0, 0, 0xFF00}, {80, 9})), (Rgba{80, 80, 80, 9}));
  EXPECT_EQ(dds_pixel(masked_dds(0x20000, 24, {0xFF, 0xFF00, 0xFF0000, 0}, {1, 2, 3})), (Rgba{1, 2, 3, 255}));
  EXPECT_EQ(dds_pixel(masked_dds(0x2, 8, {0, 0, 0, 0xFF}, {9})), (Rgba{0, 0, 0, 9}));
}

TEST(Dds, WhatIsNotDecodedIsRefusedByName) {
  const Buffer data(2000);
  for (const auto& [file, name] : {std::pair(masked_dds(0x200, 24, {0xFF, 0xFF00, 0xFF0000, 0}, data), "24-bit YUV"),
                                   {masked_dds(0x21, 16, {}, data), "16-bit paletted"},
                                   {masked_dds(0x40000, 16, {0x1F, 0x3E0, 0xFC00, 0}, data), "16-bit signed"},
                                   {masked_dds(0x40, 32, {}, data), "32-bit with masks 0x0"},
                                   {build::dds_of("YUY2", 2, 2, data), "YUY2"},
                                   {dx10_dds({.format = 107}, data), "DXGI 107 (YUV)"}}) {
    EXPECT_THAT(parse("a.dds", file).errors(), HasSubstr(std::string("DDS pixel format ") + name));
  }
}

TEST(Dds, OnlyWhatIsUnconfirmedWarns) {
  EXPECT_THAT(parse("a.dds", build::dds_of("ATI2", 1, 1, Buffer(16))).warnings(), HasSubstr("unconfirmed"));
  EXPECT_EQ(parse("a.dds", build::dds_of("DXT3", 1, 1, Buffer(16))).warnings(), "");
}

}  // namespace
}  // namespace ripkit::test
