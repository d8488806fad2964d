#pragma once

#include "codec/blocks.hpp"
#include "codec/packed_pixels.hpp"
#include "hardware/ps2/textures.hpp"

namespace ripkit::ea {

/// A colour in each word: the pixels of an image, or the entries of a palette.
struct ColorWords {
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

struct PaletteIndices {
  IndexFormat format;
  /// How many RGBA colours are stored in front of the indices, in place of a palette record.
  unsigned own_colors = 0;
};

struct DxtBlocks {
  enum class Order { standard, psp, gamecube };

  BlockFormat format;
  Order order = Order::standard;
};

/// Types are numbered across all platforms, and palettes with them.
struct PixelType {
  std::uint8_t id;
  std::string_view name;
  /// Empty where no more than the name is known.
  std::variant<std::monostate, ColorWords, PaletteIndices, DxtBlocks, ps2::Gst> coding;

  template <typename Coding>
  const Coding* as() const {
    return std::get_if<Coding>(&coding);
  }

  /// 0 for DXT and GST, which are stored in blocks.
  unsigned bits_per_pixel() const;
  bool needs_palette() const;
  /// Whether real pixel data has shown that it is read rightly.
  bool is_confirmed() const;
  /// Whether edits are put back into it.
  bool is_writable() const;
};

/// Throws, naming the type, unless it can be decoded.
const PixelType& pixel_type(std::uint8_t id);
/// "7B (P8)".
std::string describe_type(std::uint8_t id);

}  // namespace ripkit::ea
