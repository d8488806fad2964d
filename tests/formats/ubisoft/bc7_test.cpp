#include <random>

#include "codec/blocks.hpp"
#include "codec/deflate.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

/// Enough to reach every partition, rotation and selector of a mode.
Buffer random_blocks(unsigned mode) {
  std::minstd_rand random;
  Buffer blocks(1024 * 16);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const auto byte = random() >> 8U;
    blocks[i] = static_cast<std::uint8_t>(i % 16 == 0 ? (byte << 1U | 1U) << mode : byte);
  }
  return blocks;
}

TEST(Bc7, EveryModeDecodesAsInPillow) {
  // The CRC32 of the RGBA pixels that Pillow 9.4 makes of the same blocks.
  constexpr std::array<std::uint32_t, 8> checksums{0xA18C57BB, 0x39B831D2, 0xA06CA877, 0x97FA9EF0,
                                                   0x76F4D88C, 0xC10077B4, 0xE61B2F65, 0x6ABA12E6};
  for (unsigned mode = 0; mode < checksums.size(); ++mode) {
    EXPECT_EQ(crc32(decode_blocks(BlockFormat::bc7, random_blocks(mode), 128, 128).bytes()), checksums[mode]) << mode;
  }
}

TEST(Bc7, TheReservedModeIsTransparentBlack) {
  const Buffer block = Writer().u8(0).bytes(Buffer(15, 0xFF)).data();
  EXPECT_EQ(decode_blocks(BlockFormat::bc7, block, 1, 1).colors()[0], (Rgba{0, 0, 0, 0}));
}

}  // namespace
}  // namespace ripkit::test
