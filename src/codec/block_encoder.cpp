// Each half of a block is encoded in the same way: the best of a few guesses at its end points, of which the stored
// pair is one, is moved step by step for as long as that lowers the error.
#include "codec/block_encoder.hpp"

#include <limits>

#include "codec/block_halves.hpp"
#include "codec/stb_dxt.hpp"

namespace ripkit {
namespace {

using PerPixel = std::array<int, 16>;

/// Half a block, and its weighted squared error.
struct Encoding {
  std::uint64_t word = 0;
  int error = std::numeric_limits<int>::max();
};

/// Picks each pixel's palette entry. Of equally near ones, the first wins.
class NearestEntries {
 public:
  NearestEntries() { distances_.fill(std::numeric_limits<int>::max()); }

  template <typename Distance>
  void offer(int entry, Distance distance_to) {
    for (std::size_t i = 0; i < 16; ++i) {
      const int distance = distance_to(i);
      entries_[i] = distance < distances_[i] ? entry : entries_[i];
      distances_[i] = distance < distances_[i] ? distance : distances_[i];
    }
  }

  /// The indices fill the top of the word.
  Encoding encoding(std::uint32_t end_points, unsigned index_bits, const PerPixel& weights) const {
    Encoding result{end_points, 0};
    for (unsigned i = 0; i < 16; ++i) {
      result.word |= static_cast<std::uint64_t>(entries_[i]) << (64 - (16 - i) * index_bits);
      result.error += distances_[i] * weights[i];
    }
    return result;
  }

 private:
  PerPixel entries_{};
  PerPixel distances_;
};

/// `encode` takes end points, and `fields` are the masks of the numbers in those.
template <typename Encode>
std::uint64_t best_word(std::initializer_list<std::uint32_t> guesses, std::initializer_list<std::uint32_t> fields,
                        Encode encode) {
  constexpr int most_rounds = 8;
  Encoding best;
  const auto consider = [&](std::uint32_t end_points) {
    if (best.error != 0) {
      const Encoding other = encode(end_points);
      best = other.error < best.error ? other : best;
    }
  };
  std::ranges::for_each(guesses, consider);
  for (int round = 0, before = -1; round < most_rounds && best.error != before; ++round) {
    before = best.error;
    for (const std::uint32_t field : fields) {
      const auto end_points = static_cast<std::uint32_t>(best.word);
      const std::uint32_t step = 1U << std::countr_zero(field);
      consider((end_points & field) != field ? end_points + step : end_points);
      consider((end_points & field) != 0 ? end_points - step : end_points);
    }
  }
  return best.word;
}

int squared(int value) { return value * value; }

int color_distance(Rgba a, Rgba b) { return squared(a.r - b.r) + squared(a.g - b.g) + squared(a.b - b.b); }

std::uint32_t nearest_565(Rgba color) {
  return (color.r * 31U + 127) / 255 << 11U | (color.g * 63U + 127) / 255 << 5U | (color.b * 31U + 127) / 255;
}

/// The colours that count, opaque, and repeated until they fill a block.
std::array<Rgba, 16> counted_colors(const BlockEdit& edit) {
  std::array<Rgba, 16> colors{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < 16; ++i) {
    if (edit.weights[i] != 0) {
      colors[count++] = {edit.wanted[i].r, edit.wanted[i].g, edit.wanted[i].b, 255};
    }
  }
  for (std::size_t i = count; i < 16; ++i) {
    colors[i] = colors[i - count];
  }
  return colors;
}

/// These are exact for pixels that were a block before, as in a picture that was moved or mirrored.
std::uint32_t outermost_colors(const std::array<Rgba, 16>& colors) {
  const auto farthest_from = [&](Rgba from) {
    return *std::ranges::max_element(colors, {}, [&](Rgba color) { return color_distance(color, from); });
  };
  const Rgba first = farthest_from(colors[0]);
  const std::uint32_t a = nearest_565(first);
  const std::uint32_t b = nearest_565(farthest_from(first));
  return std::max(a, b) | std::min(a, b) << 16U;
}

/// The order that the end points of a colour word need.
enum class EndPointOrder {
  /// Opaque BC1, which may use either mode.
  any,
  /// BC1 with transparent pixels.
  ascending,
  /// BC2 and BC3, which some hardware reads as it does BC1.
  descending
};

std::uint64_t encode_colors(const BlockEdit& edit, std::uint64_t stored, EndPointOrder order) {
  PerPixel red;
  PerPixel green;
  PerPixel blue;
  for (std::size_t i = 0; i < 16; ++i) {
    red[i] = edit.wanted[i].r;
    green[i] = edit.wanted[i].g;
    blue[i] = edit.wanted[i].b;
  }
  const auto encode = [&](std::uint32_t end_points) {
    const bool descends = bits(end_points, 0, 16) > bits(end_points, 16, 16);
    if (order == (descends ? EndPointOrder::ascending : EndPointOrder::descending)) {
      end_points = std::rotl(end_points, 16);
    }
    const auto palette = std::bit_cast<std::array<Rgba, 4>>(color_palette(end_points, true));
    NearestEntries nearest;
    for (int entry = 0; entry < 4 && palette[entry].a != 0; ++entry) {
      const Rgba color = palette[entry];
      nearest.offer(entry, [&](std::size_t i) {
        return squared(red[i] - color.r) + squared(green[i] - color.g) + squared(blue[i] - color.b);
      });
    }
    return nearest.encoding(end_points, 2, edit.weights);
  };
  const std::array<Rgba, 16> colors = counted_colors(edit);
  const std::uint32_t outermost = outermost_colors(colors);
  return best_word({bits(stored, 0, 32), outermost, std::rotl(outermost, 16), stb::color_end_points(colors)},
                   {0x1F, 0x7E0, 0xF800, 0x1F0000, 0x7E00000, 0xF8000000}, encode);
}

std::uint64_t encode_cutout_colors(BlockEdit edit, std::uint64_t stored) {
  std::uint64_t holes = 0;
  for (unsigned i = 0; i < 16; ++i) {
    if (edit.weights[i] != 0 && edit.wanted[i].a < 128) {
      holes |= std::uint64_t{3} << (32 + 2 * i);
      edit.weights[i] = 0;
    }
  }
  return encode_colors(edit, stored, holes != 0 ? EndPointOrder::ascending : EndPointOrder::any) | holes;
}

std::uint64_t encode_colors_beside_alpha(BlockEdit edit, std::uint64_t stored) {
  // A colour under alpha 0 takes no precision from one that can be seen. A game may still use it, so where an editor
  // has cleared it, the stored one is meant.
  bool shows_color = false;
  for (std::size_t i = 0; i < 16; ++i) {
    shows_color |= edit.weights[i] != 0 && edit.wanted[i].a != 0;
  }
  bool differs = false;
  for (std::size_t i = 0; i < 16; ++i) {
    if (shows_color && edit.wanted[i].a == 0) {
      edit.weights[i] = 0;
    }
    if (edit.wanted[i] == Rgba{}) {
      edit.wanted[i] = edit.stored[i];
    }
    differs |= edit.weights[i] != 0 && color_distance(edit.wanted[i], edit.stored[i]) != 0;
  }
  return differs ? encode_colors(edit, stored, EndPointOrder::descending) : stored;
}

std::uint64_t encode_channel(const BlockEdit& edit, std::uint8_t Rgba::* channel, std::uint64_t stored) {
  if (std::ranges::equal(edit.wanted, edit.stored, {}, channel, channel)) {
    return stored;
  }
  // The second mode has 0 and 255 for free, so its end points need only span the other values.
  PerPixel values;
  glm::uvec2 all(255, 0);
  glm::uvec2 inner(255, 0);
  for (std::size_t i = 0; i < 16; ++i) {
    const unsigned value = edit.wanted[i].*channel;
    const auto with_value = [&](glm::uvec2 range) {
      return glm::uvec2(std::min(range.x, value), std::max(range.y, value));
    };
    values[i] = static_cast<int>(value);
    if (edit.weights[i] != 0) {
      all = with_value(all);
      inner = value != 0 && value != 255 ? with_value(inner) : inner;
    }
  }
  const auto encode = [&](std::uint32_t end_points) {
    const auto palette = std::bit_cast<std::array<int, 8>>(channel_palette(end_points));
    NearestEntries nearest;
    for (int entry = 0; entry < 8; ++entry) {
      nearest.offer(entry, [&](std::size_t i) { return squared(values[i] - palette[entry]); });
    }
    return nearest.encoding(bits(end_points, 0, 16), 3, edit.weights);
  };
  return best_word({bits(stored, 0, 16), all.y | all.x << 8U, inner.x | inner.y << 8U}, {0xFF, 0xFF00}, encode);
}

std::uint64_t encode_explicit_alpha(const BlockEdit& edit) {
  std::uint64_t word = 0;
  for (unsigned i = 0; i < 16; ++i) {
    word |= std::uint64_t{(edit.wanted[i].a + 8U) / 17} << 4 * i;
  }
  return word;
}

}  // namespace

void encode_block(BlockFormat format, BlockEdit edit, std::span<std::uint8_t> block) {
  std::array<std::uint64_t, 2> words{};
  std::memcpy(words.data(), block.data(), block.size());
  auto& [first, second] = words;
  if (format == BlockFormat::bc1) {
    first = encode_cutout_colors(edit, first);
  } else if (format == BlockFormat::bc4) {
    for (Rgba& color : edit.wanted) {
      color.r = luma(color);
    }
    first = encode_channel(edit, &Rgba::r, first);
  } else if (format == BlockFormat::bc5) {
    first = encode_channel(edit, &Rgba::r, first);
    second = encode_channel(edit, &Rgba::g, second);
  } else {
    first = format == BlockFormat::bc2 ? encode_explicit_alpha(edit) : encode_channel(edit, &Rgba::a, first);
    second = encode_colors_beside_alpha(edit, second);
  }
  std::memcpy(block.data(), words.data(), block.size());
}

}  // namespace ripkit
