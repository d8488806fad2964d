#include "codec/quantize.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <unordered_map>

namespace ripkit {
namespace {

/// Its square is more than 3, so an opaque colour is nearer to any opaque one than to a transparent one.
constexpr float alpha_weight = 2;
constexpr std::size_t most_color_samples = 16384;
constexpr int refinement_rounds = 8;

glm::vec4 color_point(Rgba color) {
  const auto alpha = static_cast<float>(color.a);
  const auto shown = [&](std::uint8_t channel) { return static_cast<float>(channel) * alpha / 255; };
  return {shown(color.r), shown(color.g), shown(color.b), alpha * alpha_weight};
}

float brightness_of(const glm::vec4& point) { return point.x + point.y + point.z; }

float squared_distance(const glm::vec4& a, const glm::vec4& b) {
  const auto square = [](float value) { return value * value; };
  return square(a.x - b.x) + square(a.y - b.y) + square(a.z - b.z) + square(a.w - b.w);
}

/// Each colour counts as far as it shows.
class MeanColor {
 public:
  void add(const CountedColor& item) {
    const std::uint64_t weight = std::uint64_t{item.count} * item.color.a;
    red_ += weight * item.color.r;
    green_ += weight * item.color.g;
    blue_ += weight * item.color.b;
    alpha_ += weight;
    count_ += item.count;
  }

  CountedColor result() const {
    const auto mean = [](std::uint64_t sum, std::uint64_t weight) {
      return static_cast<std::uint8_t>(weight == 0 ? 0 : (sum + weight / 2) / weight);
    };
    return {Rgba{mean(red_, alpha_), mean(green_, alpha_), mean(blue_, alpha_), mean(alpha_, count_)}, count_};
  }

 private:
  std::uint64_t red_ = 0;
  std::uint64_t green_ = 0;
  std::uint64_t blue_ = 0;
  std::uint64_t alpha_ = 0;
  std::size_t count_ = 0;
};

struct ColorSample : CountedColor {
  glm::vec4 point;
  /// The nearest entry of the palette, and the square of the distance to it.
  std::size_t entry = 0;
  float error = std::numeric_limits<float>::max();
};

/// Merges neighbouring colours until few are left, so that a photograph costs little more than a drawing.
std::vector<ColorSample> samples_of(std::span<const CountedColor> colors) {
  std::vector<MeanColor> cells;
  for (unsigned lost_bits = 0; lost_bits == 0 || cells.size() > most_color_samples; ++lost_bits) {
    const std::uint32_t mask = (0xFFU << lost_bits & 0xFFU) * 0x01010101U;
    std::unordered_map<std::uint32_t, std::size_t> positions;
    cells.clear();
    for (std::size_t i = 0; i < colors.size() && cells.size() <= most_color_samples; ++i) {
      const auto [cell, is_new] =
          positions.try_emplace(std::bit_cast<std::uint32_t>(colors[i].color) & mask, cells.size());
      (is_new ? cells.emplace_back() : cells[cell->second]).add(colors[i]);
    }
  }
  std::vector<ColorSample> samples;
  for (const MeanColor& cell : cells) {
    const CountedColor mean = cell.result();
    samples.push_back({mean, color_point(mean.color)});
  }
  return samples;
}

void assign_samples(std::span<ColorSample> samples, std::span<const Rgba> palette) {
  const NearestEntry nearest(palette);
  for (ColorSample& sample : samples) {
    sample.entry = nearest(sample.color);
    sample.error = squared_distance(sample.point, color_point(palette[sample.entry]));
  }
}

/// Until the palette has `size` entries, adds the colour of the sample that is served worst.
void add_entries(std::span<ColorSample> samples, std::vector<Rgba>& palette, std::size_t size,
                 const std::function<Rgba(Rgba)>& rounded) {
  while (palette.size() < size) {
    ColorSample& worst = *std::ranges::max_element(samples, {}, [](const ColorSample& sample) {
      return double{sample.error} * static_cast<double>(sample.count);
    });
    if (worst.error == 0) {
      return;
    }
    if (const Rgba color = rounded(worst.color); !std::ranges::contains(palette, color)) {
      const glm::vec4 point = color_point(color);
      for (ColorSample& sample : samples) {
        if (const float error = squared_distance(sample.point, point); error < sample.error) {
          sample.entry = palette.size();
          sample.error = error;
        }
      }
      palette.push_back(color);
    }
    // What is left of its error is due to rounding, which no entry can mend.
    worst.error = 0;
  }
}

/// One step of k-means for the entries from `first` on. Those that serve nothing, or meet another, are dropped.
void centre_entries(std::span<const ColorSample> samples, std::vector<Rgba>& palette, std::size_t first,
                    const std::function<Rgba(Rgba)>& rounded) {
  std::vector<MeanColor> means(palette.size());
  for (const ColorSample& sample : samples) {
    means[sample.entry].add(sample);
  }
  palette.resize(first);
  for (const MeanColor& mean : std::span(means).subspan(first)) {
    const auto [color, count] = mean.result();
    if (const Rgba centre = rounded(color); count > 0 && !std::ranges::contains(palette, centre)) {
      palette.push_back(centre);
    }
  }
}

}  // namespace

NearestEntry::NearestEntry(std::span<const Rgba> palette) {
  for (const Rgba color : palette) {
    const glm::vec4 point = color_point(color);
    entries_.push_back({point, brightness_of(point), entries_.size()});
  }
  std::ranges::sort(entries_, {}, &Entry::brightness);
}

std::size_t NearestEntry::operator()(Rgba color) const {
  const glm::vec4 point = color_point(color);
  const float brightness = brightness_of(point);
  float least = std::numeric_limits<float>::infinity();
  std::size_t nearest = 0;
  // False once the brightness alone puts this entry, and so all beyond it, too far off. The 1 allows for rounding.
  const auto consider = [&](const Entry& entry) {
    const float distance = squared_distance(entry.point, point);
    if (distance < least || (distance == least && entry.index < nearest)) {
      least = distance;
      nearest = entry.index;
    }
    const float gap = entry.brightness - brightness;
    return gap * gap <= 3 * least + 1;
  };
  auto above = std::ranges::lower_bound(entries_, brightness, {}, &Entry::brightness);
  auto below = above;
  while (above != entries_.end() || below != entries_.begin()) {
    if (above != entries_.end() && !consider(*above++)) {
      above = entries_.end();
    }
    if (below != entries_.begin() && !consider(*--below)) {
      below = entries_.begin();
    }
  }
  return nearest;
}

std::vector<Rgba> quantize(std::span<const CountedColor> colors, std::span<const Rgba> fixed, std::size_t count,
                           const std::function<Rgba(Rgba)>& rounded) {
  if (count == 0 || colors.empty()) {
    return {};
  }
  const std::size_t size = fixed.size() + count;
  std::vector<Rgba> palette(fixed.begin(), fixed.end());
  // A hole must stay a hole, however few pixels it has.
  const auto hole = std::ranges::find(colors, 0, [](const CountedColor& item) { return int{item.color.a}; });
  if (hole != colors.end() && size > 1 && std::ranges::none_of(fixed, [](Rgba color) { return color.a == 0; })) {
    palette.push_back(rounded(hole->color));
  }
  const std::size_t first_movable = palette.size();

  std::vector<ColorSample> samples = samples_of(colors);
  for (int round = 0; round <= refinement_rounds && first_movable < size; ++round) {
    if (round > 0) {
      centre_entries(samples, palette, first_movable, rounded);
    }
    if (!palette.empty()) {
      assign_samples(samples, palette);
    }
    add_entries(samples, palette, size, rounded);
  }
  return {palette.begin() + std::ssize(fixed), palette.end()};
}

}  // namespace ripkit
