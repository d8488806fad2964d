#include "codec/bc7.hpp"

#include <bit>

#include "codec/packed_pixels.hpp"

namespace ripkit {
namespace {

using Block = std::array<std::uint32_t, 16>;

/// A colour with 16 bits for each channel, so that one product weighs all four.
using Lanes = std::uint64_t;

/// An extra lowest bit that all channels of an end point have in common.
enum class Parity { none, per_end_point, per_subset };

struct Mode {
  unsigned subsets;
  unsigned partition_bits;
  unsigned rotation_bits;
  unsigned selector_bits;
  unsigned color_bits;
  unsigned alpha_bits;
  Parity parity;
  unsigned index_bits;
  unsigned second_index_bits;
};

constexpr std::array<Mode, 8> modes{{
    {3, 4, 0, 0, 4, 0, Parity::per_end_point, 3, 0},
    {2, 6, 0, 0, 6, 0, Parity::per_subset, 3, 0},
    {3, 6, 0, 0, 5, 0, Parity::none, 2, 0},
    {2, 6, 0, 0, 7, 0, Parity::per_end_point, 2, 0},
    {1, 0, 2, 1, 5, 6, Parity::none, 2, 3},
    {1, 0, 2, 0, 7, 8, Parity::none, 2, 2},
    {1, 0, 0, 0, 7, 7, Parity::per_end_point, 4, 0},
    {2, 6, 0, 0, 5, 5, Parity::per_end_point, 2, 0},
}};

/// Both words start with the top left pixel in their lowest bits.
struct Partition {
  /// Two bits a pixel.
  std::uint32_t subsets;
  /// The pixels, one in each subset, whose index is stored without its top bit.
  std::uint16_t anchors;
};

constexpr Partition undivided{0, 1};

constexpr std::array<Partition, 64> halves{{
    {0x50505050, 0x8001}, {0x40404040, 0x8001}, {0x54545454, 0x8001}, {0x54505040, 0x8001}, {0x50404000, 0x8001},
    {0x55545450, 0x8001}, {0x55545040, 0x8001}, {0x54504000, 0x8001}, {0x50400000, 0x8001}, {0x55555450, 0x8001},
    {0x55544000, 0x8001}, {0x54400000, 0x8001}, {0x55555440, 0x8001}, {0x55550000, 0x8001}, {0x55555500, 0x8001},
    {0x55000000, 0x8001}, {0x55150100, 0x8001}, {0x00004054, 0x0005}, {0x15010000, 0x0101}, {0x00405054, 0x0005},
    {0x00004050, 0x0005}, {0x15050100, 0x0101}, {0x05010000, 0x0101}, {0x40505054, 0x8001}, {0x00404050, 0x0005},
    {0x05010100, 0x0101}, {0x14141414, 0x0005}, {0x05141450, 0x0005}, {0x01155440, 0x0101}, {0x00555500, 0x0101},
    {0x15014054, 0x0005}, {0x05414150, 0x0005}, {0x44444444, 0x8001}, {0x55005500, 0x8001}, {0x11441144, 0x0041},
    {0x05055050, 0x0101}, {0x05500550, 0x0005}, {0x11114444, 0x0101}, {0x41144114, 0x8001}, {0x44111144, 0x8001},
    {0x15055054, 0x0005}, {0x01055040, 0x0101}, {0x05041050, 0x0005}, {0x05455150, 0x0005}, {0x14414114, 0x0005},
    {0x50050550, 0x8001}, {0x41411414, 0x8001}, {0x00141400, 0x0041}, {0x00041504, 0x0041}, {0x00105410, 0x0005},
    {0x10541000, 0x0041}, {0x04150400, 0x0101}, {0x50410514, 0x8001}, {0x41051450, 0x8001}, {0x05415014, 0x0005},
    {0x14054150, 0x0005}, {0x41050514, 0x8001}, {0x41505014, 0x8001}, {0x40011554, 0x8001}, {0x54150140, 0x8001},
    {0x50505500, 0x8001}, {0x00555050, 0x0005}, {0x15151010, 0x0005}, {0x54540404, 0x8001},
}};

constexpr std::array<Partition, 64> thirds{{
    {0xAA685050, 0x8009}, {0x6A5A5040, 0x0109}, {0x5A5A4200, 0x8101}, {0x5450A0A8, 0x8009}, {0xA5A50000, 0x8101},
    {0xA0A05050, 0x8009}, {0x5555A0A0, 0x8009}, {0x5A5A5050, 0x8101}, {0xAA550000, 0x8101}, {0xAA555500, 0x8101},
    {0xAAAA5500, 0x8041}, {0x90909090, 0x8041}, {0x94949494, 0x8041}, {0xA4A4A4A4, 0x8021}, {0xA9A59450, 0x8009},
    {0x2A0A4250, 0x0109}, {0xA5945040, 0x8009}, {0x0A425054, 0x0109}, {0xA5A5A500, 0x8101}, {0x55A0A0A0, 0x8009},
    {0xA8A85454, 0x8009}, {0x6A6A4040, 0x0109}, {0xA4A45000, 0x8041}, {0x1A1A0500, 0x0501}, {0x0050A4A4, 0x0029},
    {0xAAA59090, 0x8101}, {0x14696914, 0x0141}, {0x69691400, 0x0441}, {0xA08585A0, 0x8101}, {0xAA821414, 0x8021},
    {0x50A4A450, 0x8401}, {0x6A5A0200, 0x8101}, {0xA9A58000, 0x8101}, {0x5090A0A8, 0x8009}, {0xA8A09050, 0x8009},
    {0x24242424, 0x0421}, {0x00AA5500, 0x0441}, {0x24924924, 0x0501}, {0x24499224, 0x0301}, {0x50A50A50, 0x8401},
    {0x500AA550, 0x8041}, {0xAAAA4444, 0x8009}, {0x66660000, 0x8101}, {0xA5A0A5A0, 0x8021}, {0x50A050A0, 0x8009},
    {0x69286928, 0x8041}, {0x44AAAA44, 0x8041}, {0x66666600, 0x8101}, {0xAA444444, 0x8009}, {0x54A854A8, 0x8009},
    {0x95809580, 0x8021}, {0x96969600, 0x8021}, {0xA85454A8, 0x8021}, {0x80959580, 0x8101}, {0xAA141414, 0x8021},
    {0x96960000, 0x8401}, {0xAAAA1414, 0x8021}, {0xA05050A0, 0x8401}, {0xA0A5A5A0, 0x8101}, {0x96000000, 0xA001},
    {0x40804080, 0x8009}, {0xA9A8A9A8, 0x9001}, {0xAAAAAA44, 0x8009}, {0x2A4A5254, 0x0109},
}};

/// The 128 bits of a block, from the lowest up.
class BitStream {
 public:
  BitStream(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

  /// From 0 to 63 bits.
  std::uint64_t take(unsigned count) {
    const std::uint64_t value = low_ & ((std::uint64_t{1} << count) - 1);
    low_ = low_ >> count | high_ << 1U << (63 - count);
    high_ >>= count;
    return value;
  }

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

template <Mode M>
std::array<Lanes, 2 * M.subsets> read_end_points(BitStream& stream) {
  constexpr unsigned channels = M.alpha_bits > 0 ? 4 : 3;
  constexpr unsigned parity_bits = M.parity == Parity::none ? 0 : 1;
  std::array<Lanes, 2 * M.subsets> ends{};
  for (unsigned channel = 0; channel < channels; ++channel) {
    for (Lanes& end : ends) {
      end |= stream.take(channel < 3 ? M.color_bits : M.alpha_bits) << (16 * channel + parity_bits);
    }
  }
  std::uint64_t parity = 0;
  for (unsigned i = 0; i < ends.size(); ++i) {
    if (M.parity != Parity::per_subset || i % 2 == 0) {
      parity = stream.take(parity_bits);
    }
    Lanes wide = channels == 3 ? Lanes{255} << 48U : 0;
    for (unsigned channel = 0; channel < channels; ++channel) {
      const auto value = static_cast<std::uint8_t>(ends[i] >> 16 * channel | parity);
      wide |= Lanes{widen(value, (channel < 3 ? M.color_bits : M.alpha_bits) + parity_bits)} << 16 * channel;
    }
    ends[i] = wide;
  }
  return ends;
}

/// Reads an index for each pixel, and blends the end points of the pixel's subset by it.
template <unsigned IndexBits, std::size_t Count>
Block blend(BitStream& stream, const std::array<Lanes, Count>& ends, Partition partition) {
  constexpr unsigned last = (1U << IndexBits) - 1;
  constexpr Lanes each_lane = 0x0001'0001'0001'0001;
  std::uint64_t indices = stream.take(16 * IndexBits - Count / 2);
  Block block;
  for (unsigned i = 0; i < 16; ++i) {
    const unsigned anchor = partition.anchors >> i & 1U;
    const auto index = static_cast<unsigned>(indices & last >> anchor);
    indices >>= IndexBits - anchor;
    const unsigned weight = (64 * index + last / 2) / last;
    const unsigned first = 2 * (partition.subsets >> 2 * i & 3U);
    const Lanes mixed =
        (ends[first] * (64 - weight) + ends[first + 1] * weight + 32 * each_lane) >> 6U & 255 * each_lane;
    const Lanes paired = mixed | mixed >> 8U;
    block[i] = static_cast<std::uint32_t>((paired & 0xFFFF) | (paired >> 16U & 0xFFFF0000));
  }
  return block;
}

/// Rotations 1 to 3 make alpha change places with red, green or blue.
std::uint32_t rotate(std::uint32_t color, std::uint64_t rotation) {
  const unsigned shift = 8 * ((rotation + 3) % 4);
  const std::uint32_t difference = (color >> shift ^ color >> 24U) & 255U;
  return color ^ difference << shift ^ difference << 24U;
}

template <Mode M>
Block decode_mode(BitStream stream) {
  const std::uint64_t shape = stream.take(M.partition_bits);
  const Partition partition = M.subsets == 1 ? undivided : (M.subsets == 2 ? halves : thirds)[shape];
  [[maybe_unused]] const std::uint64_t rotation = stream.take(M.rotation_bits);
  [[maybe_unused]] const bool first_is_alpha = stream.take(M.selector_bits) != 0;
  const auto ends = read_end_points<M>(stream);
  Block block = blend<M.index_bits>(stream, ends, partition);
  if constexpr (M.second_index_bits > 0) {
    const Block second = blend<M.second_index_bits>(stream, ends, partition);
    const std::uint32_t from_first = first_is_alpha ? 0xFF000000 : 0x00FFFFFF;
    for (unsigned i = 0; i < 16; ++i) {
      block[i] = rotate((block[i] & from_first) | (second[i] & ~from_first), rotation);
    }
  }
  return block;
}

}  // namespace

Block decode_bc7_block(std::uint64_t low, std::uint64_t high) {
  static constexpr std::array decoders{decode_mode<modes[0]>, decode_mode<modes[1]>, decode_mode<modes[2]>,
                                       decode_mode<modes[3]>, decode_mode<modes[4]>, decode_mode<modes[5]>,
                                       decode_mode<modes[6]>, decode_mode<modes[7]>};
  const unsigned mode = std::countr_zero(low);
  if (mode >= decoders.size()) {
    return {};
  }
  BitStream stream(low, high);
  stream.take(mode + 1);
  return decoders[mode](stream);
}

}  // namespace ripkit
