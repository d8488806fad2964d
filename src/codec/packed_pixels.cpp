#include "codec/packed_pixels.hpp"

#include <array>

#include "base/reader.hpp"
#include "codec/changed_pixels.hpp"

namespace ripkit {
namespace {

/// One channel's way from a word to 8 bits, in shifts and one product so that loops over it vectorise.
class Channel {
 public:
  explicit Channel(std::uint32_t mask) {
    const int width = std::bit_width(mask) - std::countr_zero(mask);
    if (mask == 0) {
      return;
    }
    const int kept = std::min(width, 8);
    shift_ = std::bit_width(mask) - kept;
    mask_ = (1U << kept) - 1;
    int filled = 0;
    for (; filled < 8; filled += kept) {
      repeat_ |= 1U << filled;
    }
    excess_ = filled - 8;
  }

  std::uint32_t operator()(std::uint32_t word) const { return (word >> shift_ & mask_) * repeat_ >> excess_; }

 private:
  int shift_ = 0;
  std::uint32_t mask_ = 0;
  std::uint32_t repeat_ = 0;
  int excess_ = 0;
};

template <unsigned Size, std::endian Order>
void decode_words(const PixelFormat& format, Bytes data, std::span<Rgba> colors) {
  const Channel red(format.red);
  const Channel green(format.green);
  const Channel blue(format.blue);
  const Channel alpha(format.alpha);
  const std::uint32_t opaque = format.alpha == 0 ? 0xFF000000 : 0;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    std::uint32_t word = 0;
    if constexpr (Order == std::endian::native && Size != 3) {
      std::conditional_t<Size == 4, std::uint32_t, std::conditional_t<Size == 2, std::uint16_t, std::uint8_t>> whole;
      std::memcpy(&whole, &data[i * Size], Size);
      word = whole;
    } else {
      for (unsigned byte = 0; byte < Size; ++byte) {
        word |= std::uint32_t{data[i * Size + byte]} << 8 * (Order == std::endian::little ? byte : Size - 1 - byte);
      }
    }
    const std::uint32_t color = red(word) | green(word) << 8U | blue(word) << 16U | alpha(word) << 24U | opaque;
    std::memcpy(&colors[i], &color, sizeof color);
  }
}

template <std::endian Order>
constexpr std::array word_decoders{decode_words<1, Order>, decode_words<2, Order>, decode_words<3, Order>,
                                   decode_words<4, Order>};

/// With its masks known to the compiler, a format takes a third of the time.
template <const PixelFormat& Format>
[[gnu::flatten]] void decode_common(const PixelFormat& /*format*/, Bytes data, std::span<Rgba> colors) {
  decode_words<Format.bytes, Format.order>(Format, data, colors);
}

auto decoder_for(const PixelFormat& format) {
  using namespace pixel_formats;
  const auto& general =
      format.order == std::endian::little ? word_decoders<std::endian::little> : word_decoders<std::endian::big>;
  return format == argb8888   ? decode_common<argb8888>
         : format == argb1555 ? decode_common<argb1555>
         : format == rgb565   ? decode_common<rgb565>
                              : general.at(format.bytes - 1);
}

/// A channel that already gives `level` stays, because it may have more than 8 bits.
std::uint32_t with_level(std::uint32_t word, std::uint32_t mask, std::uint8_t level) {
  if (mask == 0 || Channel(mask)(word) == level) {
    return word;
  }
  const std::uint32_t repeated = level * 0x01010101U;
  return (word & ~mask) | (repeated >> std::countl_zero(mask) & mask);
}

}  // namespace

void decode_colors(const PixelFormat& format, Bytes data, std::span<Rgba> colors) {
  decoder_for(format)(format, Reader(data).records(colors.size(), format.bytes, "pixels").rest(), colors);
}

void patch_colors(const PixelFormat& format, std::span<std::uint8_t> data, EditedPixels& level) {
  Reader(data).records(level.pixels.count(), format.bytes, "pixels");
  const bool is_grey = format.red == format.green && format.red == format.blue;
  const auto shift_of = [&](unsigned byte) {
    return 8 * (format.order == std::endian::little ? byte : format.bytes - 1 - byte);
  };
  const auto decode = decoder_for(format);
  for_each_changed(level.changed, [&](std::size_t at) {
    const std::span<std::uint8_t> stored = data.subspan(at * format.bytes, format.bytes);
    Rgba& color = level.pixels.colors()[at];
    if (is_grey) {
      color.r = color.g = color.b = luma(color);
    }
    std::uint32_t word = 0;
    for (unsigned byte = 0; byte < format.bytes; ++byte) {
      word |= std::uint32_t{stored[byte]} << shift_of(byte);
    }
    word = with_level(word, format.red, color.r);
    word = with_level(word, format.green, color.g);
    word = with_level(word, format.blue, color.b);
    word = with_level(word, format.alpha, color.a);
    for (unsigned byte = 0; byte < format.bytes; ++byte) {
      stored[byte] = static_cast<std::uint8_t>(word >> shift_of(byte));
    }
    decode(format, stored, {&color, 1});
  });
}

Pixels decode_pixels(const PixelFormat& format, Bytes data, std::uint32_t width, std::uint32_t height) {
  const Bytes stored = Reader(data).records(std::uint64_t{width} * height, format.bytes, "pixels").rest();
  Pixels pixels(width, height);
  decode_colors(format, stored, pixels.colors());
  return pixels;
}

Pixels decode_indices(IndexFormat format, Bytes data, std::uint32_t width, std::uint32_t height) {
  const std::size_t row_size = format == IndexFormat::bytes ? width : (std::size_t{width} + 1) / 2;
  const Bytes stored = Reader(data).records(height, row_size, "pixels").rest();
  Pixels pixels(width, height, Pixels::Layout::indexed);
  const std::span<std::uint8_t> indices = pixels.bytes();
  if (format == IndexFormat::bytes) {
    std::ranges::copy(stored, indices.begin());
    return pixels;
  }
  const unsigned first_shift = format == IndexFormat::high_nibble_first ? 4 : 0;
  for (std::size_t y = 0; y < height; ++y) {
    const Bytes pairs = stored.subspan(y * row_size, row_size);
    const std::span<std::uint8_t> row = indices.subspan(y * width, width);
    // Whole pairs, so that the loop vectorises.
    for (std::size_t i = 0; i < row.size() / 2; ++i) {
      const unsigned pair = pairs[i];
      row[2 * i] = pair >> first_shift & 15U;
      row[2 * i + 1] = pair >> (4 - first_shift) & 15U;
    }
    if (width % 2 == 1) {
      row.back() = pairs.back() >> first_shift & 15U;
    }
  }
  return pixels;
}

}  // namespace ripkit
