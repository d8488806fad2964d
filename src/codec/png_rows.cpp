#include "codec/png_rows.hpp"

#include <algorithm>
#include <cstring>

#include "base/fail.hpp"
#include "base/total_size.hpp"
#include "codec/deflate.hpp"
#include "codec/packed_pixels.hpp"

namespace ripkit {
namespace {

enum class RowFilter : std::uint8_t { none, sub, up, average, paeth };

/// The rows of the whole picture, or of one pass of an interlaced one.
struct PngPass {
  std::size_t left, top, step_x, step_y;
  std::size_t columns = 0;
  std::size_t rows = 0;
  /// Without the filter byte.
  std::size_t row_size = 0;
};

std::vector<PngPass> passes_of(const PngHeader& header) {
  std::vector<PngPass> passes{{0, 0, 1, 1}};
  if (header.interlaced) {
    passes = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  }
  for (PngPass& pass : passes) {
    pass.columns = (header.width + pass.step_x - 1 - pass.left) / pass.step_x;
    pass.rows = pass.columns == 0 ? 0 : (header.height + pass.step_y - 1 - pass.top) / pass.step_y;
    pass.row_size = (pass.columns * header.channels() * header.depth + 7) / 8;
  }
  return passes;
}

/// A pixel has up to eight bytes, which are filtered side by side.
using PixelBytes [[gnu::vector_size(8)]] = std::uint8_t;
using PixelLanes [[gnu::vector_size(16)]] = std::int16_t;

/// Reads eight bytes, however few the pixel has.
PixelLanes lanes_at(const std::uint8_t* pixel) {
  PixelBytes bytes;
  std::memcpy(&bytes, pixel, sizeof bytes);
  return __builtin_convertvector(bytes, PixelLanes);
}

PixelLanes magnitude(PixelLanes value) { return value > -value ? value : -value; }

template <RowFilter Filter>
PixelLanes prediction(PixelLanes left, PixelLanes above, PixelLanes corner) {
  if constexpr (Filter == RowFilter::sub) {
    return left;
  } else if constexpr (Filter == RowFilter::average) {
    return (left + above) >> 1;
  } else {
    const PixelLanes from_left = magnitude(above - corner);
    const PixelLanes from_above = magnitude(left - corner);
    const PixelLanes from_corner = magnitude(left + (above - corner - corner));
    const PixelLanes from_others = from_above < from_corner ? from_above : from_corner;
    return from_left > from_others ? (from_above > from_corner ? corner : above) : left;
  }
}

template <RowFilter Filter, std::size_t PixelSize>
void add_predictions(std::span<std::uint8_t> row, const std::uint8_t* row_above) {
  PixelLanes left{};
  PixelLanes corner{};
  for (std::size_t at = 0; at < row.size(); at += PixelSize) {
    const PixelLanes above = lanes_at(row_above + at);
    left = (lanes_at(&row[at]) + prediction<Filter>(left, above, corner)) & 0xFF;
    corner = above;
    const auto bytes = __builtin_convertvector(left, PixelBytes);
    std::memcpy(&row[at], &bytes, PixelSize);
  }
}

template <std::size_t PixelSize>
void unfilter_row(RowFilter filter, std::span<std::uint8_t> row, const std::uint8_t* above) {
  switch (filter) {
    case RowFilter::none:
      return;
    case RowFilter::sub:
      return add_predictions<RowFilter::sub, PixelSize>(row, above);
    case RowFilter::up:
      std::transform(row.begin(), row.end(), above, row.begin(), std::plus<std::uint8_t>());
      return;
    case RowFilter::average:
      return add_predictions<RowFilter::average, PixelSize>(row, above);
    case RowFilter::paeth:
      return add_predictions<RowFilter::paeth, PixelSize>(row, above);
  }
}

auto unfilter_for(const PngHeader& header) {
  constexpr std::array by_pixel_size{unfilter_row<1>, unfilter_row<1>, unfilter_row<2>,
                                     unfilter_row<3>, unfilter_row<4>, unfilter_row<6>,
                                     unfilter_row<6>, unfilter_row<8>, unfilter_row<8>};
  return by_pixel_size.at(header.channels() * header.depth / 8);
}

/// Turns the samples of an unfiltered row into colours.
class RowExpander {
 public:
  explicit RowExpander(const PngChunks& png) : png_(png), depth_(png.header.depth), channels_(png.header.channels()) {
    if (channels_ == 1 && depth_ <= 8) {
      for (unsigned sample = 0; sample < 1U << depth_; ++sample) {
        table_.push_back(png.header.is_paletted() ? palette_color(sample) : color_of({sample}));
      }
    }
  }

  /// May read a byte past the row.
  void expand(const std::uint8_t* row, std::span<Rgba> colors) const {
    if (!table_.empty()) {
      for (std::size_t i = 0; i < colors.size(); ++i) {
        colors[i] = table_[sample_at(row, i)];
      }
    } else if (depth_ == 8 && channels_ == 4) {
      std::memcpy(colors.data(), row, colors.size_bytes());
    } else if (depth_ == 8 && channels_ == 3 && png_.transparency.empty()) {
      for (std::size_t i = 0; i < colors.size(); ++i) {
        std::memcpy(&colors[i], row + 3 * i, sizeof(Rgba));
        colors[i].a = 255;
      }
    } else {
      for (std::size_t i = 0; i < colors.size(); ++i) {
        Samples samples{};
        for (unsigned channel = 0; channel < channels_; ++channel) {
          samples[channel] = sample_at(row, i * channels_ + channel);
        }
        colors[i] = color_of(samples);
      }
    }
  }

 private:
  using Samples = std::array<unsigned, 4>;

  static unsigned word_at(const std::uint8_t* words, std::size_t i) { return words[2 * i] * 256U + words[2 * i + 1]; }

  unsigned sample_at(const std::uint8_t* row, std::size_t i) const {
    if (depth_ >= 8) {
      return depth_ == 8 ? row[i] : word_at(row, i);
    }
    return (row[i * depth_ / 8] >> (8 - depth_ - i * depth_ % 8)) & ((1U << depth_) - 1);
  }

  Rgba palette_color(std::size_t index) const {
    const std::uint8_t alpha = index < png_.transparency.size() ? png_.transparency[index] : 255;
    if (3 * index >= png_.palette.size()) {
      return {0, 0, 0, alpha};
    }
    return {png_.palette[3 * index], png_.palette[3 * index + 1], png_.palette[3 * index + 2], alpha};
  }

  Rgba color_of(const Samples& samples) const {
    const auto byte = [&](unsigned channel) {
      return depth_ == 16 ? static_cast<std::uint8_t>(samples[channel] >> 8U) : widen(samples[channel], depth_);
    };
    bool is_keyed = !png_.transparency.empty();
    for (unsigned channel = 0; is_keyed && channel < channels_; ++channel) {
      is_keyed = samples[channel] == word_at(png_.transparency.data(), channel) % (1U << depth_);
    }
    const std::uint8_t alpha = png_.header.has_alpha_channel() ? byte(channels_ - 1) : is_keyed ? 0 : 255;
    return channels_ < 3 ? Rgba{byte(0), byte(0), byte(0), alpha} : Rgba{byte(0), byte(1), byte(2), alpha};
  }

  const PngChunks& png_;
  unsigned depth_;
  unsigned channels_;
  /// Where one sample of at most 8 bits makes a pixel.
  std::vector<Rgba> table_;
};

/// Each row starts with its filter, and a pixel's worth of room follows the last.
std::unique_ptr<std::uint8_t[]> inflated_rows(const PngChunks& png, const std::vector<PngPass>& passes) {
  std::size_t expected = 0;
  for (const PngPass& pass : passes) {
    expected += pass.rows * (1 + pass.row_size);
  }
  if (total_size(png.data) * most_deflate_growth < expected) {
    fail(Code::malformed, "the image data is damaged: {} bytes cannot hold a PNG of {} x {}", total_size(png.data),
         png.header.width, png.header.height);
  }
  Buffer joined;
  if (png.data.size() > 1) {
    joined.reserve(total_size(png.data));
    for (const Bytes part : png.data) {
      joined.append_range(part);
    }
  }
  auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(expected + sizeof(PixelBytes));
  std::fill_n(&rows[expected], sizeof(PixelBytes), 0);
  const std::optional<std::size_t> size =
      zlib_decompress(png.data.size() > 1 ? joined : png.data.front(), {rows.get(), expected});
  if (!size) {
    fail(Code::malformed, "the image data is damaged: the PNG's zlib stream is bad, or holds more than {} bytes",
         expected);
  }
  if (*size != expected) {
    fail(Code::malformed, "the image data is damaged: the PNG's rows have {} bytes, expected {}", *size, expected);
  }
  std::size_t at = 0;
  for (const PngPass& pass : passes) {
    for (std::size_t row = 0; row < pass.rows; ++row, at += 1 + pass.row_size) {
      if (RowFilter{rows[at]} > RowFilter::paeth) {
        fail(Code::malformed, "the image data is damaged: PNG row filter {} does not exist", rows[at]);
      }
    }
  }
  return rows;
}

}  // namespace

void check_png_rows(const PngChunks& png) { inflated_rows(png, passes_of(png.header)); }

Pixels decode_png_rows(const PngChunks& png) {
  const std::vector<PngPass> passes = passes_of(png.header);
  const std::unique_ptr<std::uint8_t[]> rows = inflated_rows(png, passes);
  const auto unfilter = unfilter_for(png.header);
  const RowExpander expander(png);
  Pixels pixels(png.header.width, png.header.height);
  std::uint8_t* next = rows.get();
  for (const PngPass& pass : passes) {
    const Buffer blank(pass.row_size + sizeof(PixelBytes));
    const std::uint8_t* above = blank.data();
    std::vector<Rgba> spread(pass.step_x > 1 ? pass.columns : 0);
    for (std::size_t y = 0; y < pass.rows; ++y, next += 1 + pass.row_size) {
      unfilter(RowFilter{*next}, {next + 1, pass.row_size}, above);
      above = next + 1;
      const std::span line = pixels.colors().subspan((pass.top + y * pass.step_y) * pixels.width(), pixels.width());
      expander.expand(above, spread.empty() ? line : spread);
      for (std::size_t x = 0; x < spread.size(); ++x) {
        line[pass.left + x * pass.step_x] = spread[x];
      }
    }
  }
  return pixels;
}

}  // namespace ripkit
