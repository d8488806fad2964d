#include "codec/palette.hpp"

#include <algorithm>
#include <bit>

#include "base/fail.hpp"
#include "codec/quantize.hpp"

namespace ripkit {
namespace {

using EntrySet = std::bitset<256>;

/// Equal for colours that look the same.
std::uint32_t color_key(Rgba color) { return color.a == 0 ? 0 : std::bit_cast<std::uint32_t>(color); }

/// The different colours of the edited pixels.
struct PaintedColors {
  /// Sorted by key.
  std::vector<CountedColor> colors;
  /// The pixels of the first colour, then those of the second, and so on.
  std::vector<std::uint32_t> pixels;

  explicit PaintedColors(const EditedPixels& level) {
    const std::span<const Rgba> all = level.pixels.colors();
    std::vector<std::uint64_t> keyed;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (level.changed[i] != 0) {
        keyed.push_back(std::uint64_t{color_key(all[i])} << 32U | i);
      }
    }
    std::ranges::sort(keyed);
    for (const std::uint64_t item : keyed) {
      const Rgba color = all[pixels.emplace_back(static_cast<std::uint32_t>(item))];
      if (colors.empty() || color_key(colors.back().color) != color_key(color)) {
        colors.push_back({color, 0});
      }
      ++colors.back().count;
    }
  }

  std::optional<std::size_t> position_of(Rgba color) const {
    const auto key_of = [](const CountedColor& item) { return color_key(item.color); };
    const auto found = std::ranges::lower_bound(colors, color_key(color), {}, key_of);
    if (found == colors.end() || key_of(*found) != color_key(color)) {
      return std::nullopt;
    }
    return static_cast<std::size_t>(found - colors.begin());
  }
};

/// For each entry, the colour of its pixels if they all have the same one.
using EntryColors = std::array<std::optional<Rgba>, 256>;

EntryColors colors_by_entry(const Pixels& indexed, const Pixels& edited) {
  EntryColors colors;
  EntrySet mixed;
  const Bytes indices = indexed.bytes();
  for (std::size_t i = 0; i < indices.size(); ++i) {
    std::optional<Rgba>& known = colors[indices[i]];
    if (known && color_key(*known) != color_key(edited.colors()[i])) {
      mixed.set(indices[i]);
    }
    known = mixed[indices[i]] ? std::nullopt : std::optional(edited.colors()[i]);
  }
  return colors;
}

/// `palette` with every painted colour in it, and as few of the `free` entries changed as can be. Nothing if they do
/// not all fit.
std::optional<std::vector<Rgba>> exact_palette(std::vector<Rgba> palette, EntrySet free, const PaintedColors& painted,
                                               const EntryColors& by_entry) {
  if (painted.colors.size() > palette.size()) {
    return std::nullopt;
  }
  EntrySet placed;
  const auto place = [&](std::size_t entry, Rgba color) {
    if (const auto position = painted.position_of(color); position && !placed[*position]) {
      placed.set(*position);
      free.reset(entry);
      if (color_key(palette[entry]) != color_key(color)) {
        palette[entry] = color;
      }
    }
  };
  const auto for_entries = [&](EntrySet entries, const auto& visit) {
    for (std::size_t entry = 0; entry < palette.size(); ++entry) {
      if (entries[entry]) {
        visit(entry);
      }
    }
  };
  const auto reuse = [&](std::size_t entry) { place(entry, palette[entry]); };

  EntrySet recolored;
  for_entries(free, [&](std::size_t entry) { recolored[entry] = by_entry[entry].has_value(); });
  for_entries(~free, reuse);
  for_entries(free & ~recolored, reuse);
  for_entries(recolored, [&](std::size_t entry) { place(entry, *by_entry[entry]); });
  for_entries(free, reuse);
  std::size_t next = 0;
  for_entries(free, [&](std::size_t entry) {
    while (next < painted.colors.size() && placed[next]) {
      ++next;
    }
    if (next < painted.colors.size()) {
      place(entry, painted.colors[next].color);
    }
  });
  return placed.count() == painted.colors.size() ? std::optional(std::move(palette)) : std::nullopt;
}

std::vector<Rgba> quantized_palette(std::vector<Rgba> palette, EntrySet free, const PaintedColors& painted,
                                    const std::function<Rgba(Rgba)>& rounded) {
  std::vector<Rgba> fixed;
  std::vector<std::size_t> slots;
  for (std::size_t entry = 0; entry < palette.size(); ++entry) {
    if (free[entry]) {
      slots.push_back(entry);
    } else {
      fixed.push_back(palette[entry]);
    }
  }
  const std::vector<Rgba> chosen = quantize(painted.colors, fixed, slots.size(), rounded);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    palette[slots[i]] = chosen[i];
  }
  return palette;
}

/// Gives each edited pixel the nearest entry. False if that is not always its colour.
bool choose_indices(Pixels& indexed, const PaintedColors& painted, Pixels& shown) {
  const std::span<const Rgba> palette = indexed.palette;
  const NearestEntry nearest(palette);
  bool exact = true;
  std::size_t done = 0;
  for (const auto& [color, count] : painted.colors) {
    const std::size_t entry = nearest(color);
    exact &= color_key(palette[entry]) == color_key(color);
    for (const std::uint32_t pixel : std::span(painted.pixels).subspan(done, count)) {
      std::uint8_t& index = indexed.bytes()[pixel];
      if (index >= palette.size() || color_key(palette[index]) != color_key(palette[entry])) {
        index = static_cast<std::uint8_t>(entry);
      }
      shown.colors()[pixel] = palette[index];
    }
    done += count;
  }
  return exact;
}

}  // namespace

bool patch_indices(Pixels& indexed, const PaletteRules& rules, EditedPixels& level) {
  if (indexed.palette.empty()) {
    fail(Code::unfit, "its palette has no colours");
  }
  const std::function<Rgba(Rgba)> rounded = rules.rounded ? rules.rounded : [](Rgba color) { return color; };
  EntrySet free = rules.writable;
  const std::span<Rgba> colors = level.pixels.colors();
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (level.changed[i] != 0) {
      colors[i] = rounded(colors[i]);
    } else {
      free.reset(indexed.bytes()[i]);
    }
  }
  const PaintedColors painted(level);
  if (auto exact = exact_palette(indexed.palette, free, painted, colors_by_entry(indexed, level.pixels))) {
    indexed.palette = std::move(*exact);
  } else {
    indexed.palette = quantized_palette(indexed.palette, free, painted, rounded);
  }
  return choose_indices(indexed, painted, level.pixels);
}

}  // namespace ripkit
