// Pixels are decoded in the order in which they are stored, and then put in their places.
#include "ea/scene/decode.hpp"

#include "hardware/gamecube/textures.hpp"
#include "hardware/psp/textures.hpp"
#include "hardware/xbox/textures.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

/// A copy without the padding of rows, and with split colours joined. Nothing if the data needs neither.
std::optional<Buffer> repacked(const MipLevel& level, Reader data) {
  const std::size_t used = (std::size_t{level.padded_width()} * level.type->bits_per_pixel() + 7) / 8;
  const auto* colors = level.type->as<ColorWords>();
  const bool split = colors != nullptr && colors->quirk == ColorWords::Quirk::split && level.tile == glm::uvec2(4);
  if (!split && used == level.row_size()) {
    return std::nullopt;
  }
  Buffer words;
  words.reserve(data.remaining());
  while (!data.at_end()) {
    if (split) {
      const Reader first = data.take(32);
      gamecube::join_planes(first, data.take(32), words);
    } else {
      words.append_range(data.bytes(level.row_size()).first(used));
    }
  }
  return words;
}

Pixels decode_in_stored_order(const MipLevel& level, Reader data) {
  const auto* indices = level.type->as<PaletteIndices>();
  std::vector<Rgba> own_colors(indices != nullptr ? indices->own_colors : 0);
  decode_colors(pixel_formats::abgr8888, data.bytes(4 * own_colors.size()), own_colors);
  const std::optional<Buffer> copy = repacked(level, data);
  const Bytes words = copy ? *copy : data.rest();
  if (indices != nullptr) {
    Pixels pixels = decode_indices(indices->format, words, level.padded_width(), level.padded_height());
    pixels.palette = std::move(own_colors);
    return pixels;
  }
  Pixels pixels(level.padded_width(), level.padded_height());
  decode_words(*level.type->as<ColorWords>(), words, pixels.colors());
  return pixels;
}

/// Puts the pixels in rows. `number_of(x, y)` tells how many are stored before the one at x, y.
Pixels gather(const MipLevel& level, Pixels stored, const auto& number_of) {
  Pixels pixels(level.width, level.height, stored.layout());
  const auto copy = [&](auto from, auto to) {
    for (std::uint32_t y = 0; y < level.height; ++y) {
      for (std::uint32_t x = 0; x < level.width; ++x) {
        to[y * level.width + x] = from[number_of(x, y)];
      }
    }
  };
  if (stored.layout() == Pixels::Layout::rgba) {
    copy(stored.colors(), pixels.colors());
  } else {
    copy(stored.bytes(), pixels.bytes());
  }
  pixels.palette = std::move(stored.palette);
  return pixels;
}

Pixels from_tiles(const MipLevel& level, Pixels stored) {
  const unsigned x_bits = std::countr_zero(level.tile.x);
  const unsigned y_bits = std::countr_zero(level.tile.y);
  const std::uint32_t tiles_per_row = level.padded_width() >> x_bits;
  return gather(level, std::move(stored), [=](std::uint32_t x, std::uint32_t y) {
    const std::uint32_t tile = (y >> y_bits) * tiles_per_row + (x >> x_bits);
    return (tile << y_bits | bits(y, 0, y_bits)) << x_bits | bits(x, 0, x_bits);
  });
}

}  // namespace

Blob standard_blocks(const MipLevel& level, const Blob& payload) {
  const Reader data = Reader(payload.bytes()).at(level.offset).take(level.size(), "pixels");
  const DxtBlocks& coding = *level.type->as<DxtBlocks>();
  if (coding.order == DxtBlocks::Order::standard) {
    return payload.share(data.rest());
  }
  return Blob::own(coding.order == DxtBlocks::Order::psp ? psp::standard_blocks(coding.format, data)
                                                         : gamecube::standard_blocks(data, level.dimensions()));
}

Pixels decode_level(const MipLevel& level, Bytes payload) {
  const Reader data = Reader(payload).at(level.offset).take(level.size(), "pixels");
  if (const auto* blocks = level.type->as<DxtBlocks>()) {
    return decode_blocks(blocks->format, standard_blocks(level, Blob(nullptr, payload)).bytes(), level.width,
                         level.height);
  }
  if (const auto* gst = level.type->as<ps2::Gst>()) {
    return gst->decode(data, level.dimensions());
  }
  Pixels stored = decode_in_stored_order(level, data);
  switch (level.order) {
    case MipLevel::Order::tiles:
      return from_tiles(level, std::move(stored));
    case MipLevel::Order::morton:
      return gather(level, std::move(stored), xbox::morton_order(level.dimensions()));
    case MipLevel::Order::ps2:
      return gather(level, std::move(stored), ps2::Swizzle{level.type->bits_per_pixel(), level.dimensions()});
    default:
      return stored;
  }
}

void decode_words(const ColorWords& coding, Bytes data, std::span<Rgba> colors) {
  decode_colors(coding.format, data, colors);
  if (coding.quirk == ColorWords::Quirk::zero_is_clear) {
    Reader words(data, coding.format.order);
    for (Rgba& color : colors) {
      color.a = words.u16() == 0 ? 0 : 255;
    }
  } else if (coding.quirk == ColorWords::Quirk::rgb5a3) {
    constexpr PixelFormat argb3444{2, 0x0F00, 0x00F0, 0x000F, 0x7000, std::endian::big};
    std::vector<Rgba> translucent(colors.size());
    decode_colors(argb3444, data, translucent);
    std::ranges::transform(colors, translucent, colors.begin(),
                           [](Rgba opaque, Rgba other) { return opaque.a == 255 ? opaque : other; });
  }
}

void warn_if_unconfirmed(const ShapeRecord& record, const PixelType& type, Diagnostics& diagnostics) {
  if (!type.is_confirmed()) {
    warn_unconfirmed(diagnostics, "type " + describe_type(type.id));
  }
  if (record.packed) {
    warn_unconfirmed(diagnostics, "packed records");
  }
}

}  // namespace ripkit::ea
