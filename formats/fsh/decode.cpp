// Pixels are decoded in the order in which they are stored, and then put in their places.
#include "fsh/decode.hpp"

#include "base/round_up.hpp"

namespace ripkit::fsh {
namespace {

/// The PSP has the colours after their codes, and the alpha after both.
Buffer blocks_from_psp(BlockFormat format, Reader data) {
  Buffer blocks;
  blocks.reserve(data.size());
  while (!data.at_end()) {
    const Bytes codes = data.bytes(4);
    const Bytes colors = data.bytes(4);
    if (format == BlockFormat::bc2) {
      blocks.append_range(data.bytes(8));
    } else if (format == BlockFormat::bc3) {
      const Bytes alpha_codes = data.bytes(6);
      blocks.append_range(data.bytes(2));
      blocks.append_range(alpha_codes);
    }
    blocks.append_range(colors);
    blocks.append_range(codes);
  }
  return blocks;
}

/// The GameCube has its blocks in tiles of four, with big-endian colours and the leftmost code in the top bits.
Buffer blocks_from_gamecube(const Level& level, const Reader& data) {
  const auto mirrored = [](std::uint8_t row) {
    return static_cast<std::uint8_t>(row >> 6U | (row >> 2U & 0x0CU) | (row << 2U & 0x30U) | row << 6U);
  };
  Buffer blocks;
  blocks.reserve(data.size());
  for (std::size_t y = 0; y * 4 < level.height; ++y) {
    for (std::size_t x = 0; x * 4 < level.width; ++x) {
      const std::size_t tile = y / 2 * (level.padded_width() / 8) + x / 2;
      const Bytes block = data.at(8 * (4 * tile + y % 2 * 2 + x % 2)).bytes(8);
      blocks.append_range(std::array{block[1], block[0], block[3], block[2], mirrored(block[4]), mirrored(block[5]),
                                     mirrored(block[6]), mirrored(block[7])});
    }
  }
  return blocks;
}

Pixels decode_dxt(const Level& level, const Blocks& coding, const Reader& data) {
  if (coding.order == Blocks::Order::standard) {
    return decode_blocks(coding.format, data.rest(), level.width, level.height);
  }
  const Buffer blocks =
      coding.order == Blocks::Order::psp ? blocks_from_psp(coding.format, data) : blocks_from_gamecube(level, data);
  return decode_blocks(coding.format, blocks, level.width, level.height);
}

Pixels decode_gst(const Level& level, const BaseAndDetail& coding, Reader data) {
  const std::size_t bases_per_row = level.padded_width() / coding.block_width;
  const Bytes bases = data.bytes(round_up(bases_per_row * level.padded_height() / 2, 16));
  const Bytes details = data.rest();
  Pixels pixels(level.width, level.height, Pixels::Layout::indexed);
  for (std::size_t y = 0, i = 0; y < level.height; ++y) {
    for (std::size_t x = 0; x < level.width; ++x, ++i) {
      const std::size_t bit = i * coding.detail_bits;
      pixels.bytes()[i] = static_cast<std::uint8_t>(bases[y / 2 * bases_per_row + x / coding.block_width] +
                                                    bits(details[bit / 8], bit % 8, coding.detail_bits));
    }
  }
  return pixels;
}

/// The same pixels as whole words without gaps, or nothing if they are that already.
std::optional<Buffer> repacked(const Level& level, Reader data) {
  const std::size_t used = (std::size_t{level.padded_width()} * level.type->bits_per_pixel() + 7) / 8;
  const auto* colors = level.type->as<Colors>();
  const bool split = colors != nullptr && colors->quirk == Colors::Quirk::split && level.tile == glm::uvec2(4);
  if (!split && used == level.row_size()) {
    return std::nullopt;
  }
  Buffer words;
  words.reserve(data.remaining());
  while (!data.at_end()) {
    if (split) {
      const Reader first = data.take(32);
      words.append_range(join_planes(first, data.take(32)));
    } else {
      words.append_range(data.bytes(level.row_size()).first(used));
    }
  }
  return words;
}

Pixels decode_in_stored_order(const Level& level, Reader data) {
  const auto* indices = level.type->as<Indices>();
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
  decode_words(*level.type->as<Colors>(), words, pixels.colors());
  return pixels;
}

/// `number_of(x, y)` counts the stored pixels that come before that one.
Pixels gather(const Level& level, Pixels stored, const auto& number_of) {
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

Pixels from_tiles(const Level& level, Pixels stored) {
  const unsigned x_bits = std::countr_zero(level.tile.x);
  const unsigned y_bits = std::countr_zero(level.tile.y);
  const std::uint32_t tiles_per_row = level.padded_width() >> x_bits;
  return gather(level, std::move(stored), [=](std::uint32_t x, std::uint32_t y) {
    const std::uint32_t tile = (y >> y_bits) * tiles_per_row + (x >> x_bits);
    return (tile << y_bits | bits(y, 0, y_bits)) << x_bits | bits(x, 0, x_bits);
  });
}

/// The bits of x and y take turns for as long as both have any.
Pixels from_morton(const Level& level, Pixels stored) {
  const unsigned shared = std::countr_zero(std::min(level.width, level.height));
  const auto spread = [&](std::uint32_t side, unsigned turn) {
    std::vector<std::uint32_t> numbers(side);
    for (std::uint32_t i = 0; i < side; ++i) {
      numbers[i] = i >> shared << 2 * shared;
      for (unsigned bit = 0; bit < shared; ++bit) {
        numbers[i] |= bits(i, bit, 1) << (2 * bit + turn);
      }
    }
    return numbers;
  };
  const std::vector<std::uint32_t> columns = spread(level.width, 0);
  const std::vector<std::uint32_t> rows = spread(level.height, 1);
  return gather(level, std::move(stored), [&](std::uint32_t x, std::uint32_t y) { return columns[x] | rows[y]; });
}

/// Indices as they lie in video memory when that is read back as a grid of 32-bit cells.
Pixels from_ps2(const Level& level, Pixels stored) {
  const auto column = [](std::uint32_t x, std::uint32_t y) { return (x + 4 * bits(y ^ y >> 1U, 1, 1)) % 8; };
  if (level.type->bits_per_pixel() == 8) {
    return gather(level, std::move(stored), [&](std::uint32_t x, std::uint32_t y) {
      const std::uint32_t u = x / 16 * 8 + column(x, y);
      const std::uint32_t v = y / 4 * 2 + y % 2;
      return 4 * (v * (level.width / 2) + u) + 2 * bits(x, 3, 1) + bits(y, 1, 1);
    });
  }
  const std::uint32_t page_width = std::min(level.width, 128U);
  const std::uint32_t page_height = std::min(level.height, 128U);
  const std::uint32_t cells_per_row = level.width / page_width * page_height / 2;
  return gather(level, std::move(stored), [&](std::uint32_t x, std::uint32_t y) {
    const std::uint32_t u = x / 128 * page_height / 2 + 8 * bits(y, 4, 3) + column(x, y);
    const std::uint32_t v = y / 128 * page_width / 4 + 8 * bits(x, 5, 2) + 2 * bits(y, 2, 2) + y % 2;
    return 8 * (v * cells_per_row + u) + 2 * bits(x, 3, 2) + bits(y, 1, 1);
  });
}

}  // namespace

Pixels decode_level(const Level& level, Bytes payload) {
  const Reader data = Reader(payload).at(level.offset).take(level.size(), "pixels");
  if (const auto* blocks = level.type->as<Blocks>()) {
    return decode_dxt(level, *blocks, data);
  }
  if (const auto* planes = level.type->as<BaseAndDetail>()) {
    return decode_gst(level, *planes, data);
  }
  Pixels stored = decode_in_stored_order(level, data);
  switch (level.order) {
    case Level::Order::tiles:
      return from_tiles(level, std::move(stored));
    case Level::Order::morton:
      return from_morton(level, std::move(stored));
    case Level::Order::ps2:
      return from_ps2(level, std::move(stored));
    default:
      return stored;
  }
}

Buffer join_planes(Reader first, Reader second) {
  Buffer words;
  words.reserve(2 * first.remaining());
  while (!first.at_end()) {
    words.append_range(first.bytes(2));
    words.append_range(second.bytes(2));
  }
  return words;
}

}  // namespace ripkit::fsh
