#pragma once

#include "codec/blocks.hpp"
#include "codec/packed_pixels.hpp"

namespace ripkit::fsh {

/// A colour in each word: the pixels of an image, or the entries of a palette.
struct Colors {
  enum class Quirk {
    none,
    /// The word 0 is transparent, and all others are opaque.
    zero_is_clear,
    /// Alpha 0x80 is opaque, unless the file goes higher.
    half_alpha,
    /// The top bit chooses between opaque 555 and 3444.
    rgb5a3,
    /// Pairs of alpha and red come first, then pairs of green and blue.
    split,
  };

  PixelFormat format;
  Quirk quirk = Quirk::none;
};

struct Indices {
  IndexFormat format;
  /// The RGBA colours that stand in front of the indices.
  unsigned own_colors = 0;
};

struct Blocks {
  enum class Order { standard, psp, gamecube };

  BlockFormat format;
  Order order = Order::standard;
};

/// The PS2's "GST": an index is a base that a block of pixels shares, plus a detail of its own.
struct BaseAndDetail {
  unsigned block_width;
  unsigned detail_bits;
};

/// Types are numbered across all platforms, and palettes with them.
struct PixelType {
  std::uint8_t id;
  std::string_view name;
  /// Empty where no more than the name is known.
  std::variant<std::monostate, Colors, Indices, Blocks, BaseAndDetail> coding;

  template <typename Coding>
  const Coding* as() const {
    return std::get_if<Coding>(&coding);
  }

  /// 0 unless the pixels stand one after another.
  unsigned bits_per_pixel() const;
  bool needs_palette() const;
};

/// Throws, naming the type, unless it can be decoded.
const PixelType& pixel_type(std::uint8_t id);
/// Whether real pixel data has shown that an image or palette type is read rightly.
bool is_confirmed_type(std::uint8_t id);
/// "7B (P8)".
std::string describe_type(std::uint8_t id);

/// Fills `colors` from words that stand one after another.
void decode_words(const Colors& coding, Bytes data, std::span<Rgba> colors);

}  // namespace ripkit::fsh
