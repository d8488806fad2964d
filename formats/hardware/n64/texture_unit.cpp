#include "hardware/n64/texture_unit.hpp"

#include "base/round_up.hpp"

namespace ripkit::n64 {
namespace {

constexpr std::size_t word_bytes = 8;
constexpr std::size_t palette_start = 2048;
/// Far more than a material's textures and their mip levels need.
constexpr std::size_t loads_remembered = 64;

}  // namespace

Axis TextureUnit::TileAxis::stored() const {
  const std::uint32_t mask = std::min(bits(mode, 4, 4), 10U);
  const bool clamps = bits(mode, 9, 1) != 0;
  if (mask == 0 || (clamps && length() <= 1U << mask)) {
    return {length(), Wrap::clamp};
  }
  return {1U << mask, bits(mode, 8, 1) != 0 ? Wrap::mirror : Wrap::repeat};
}

Axis TextureUnit::TileAxis::resolved() const {
  Axis axis = bits(mode, 9, 1) != 0 ? Axis{length(), Wrap::clamp} : stored();
  const auto shift = static_cast<int>(bits(mode, 0, 4));
  axis.zoom = shift <= 10 ? -shift : 16 - shift;
  axis.start = low;
  return axis;
}

void TextureUnit::execute(Command command) {
  const auto [w0, w1] = command;
  Tile& tile = tiles_[bits(w1, 24, 3)];
  switch (command.op()) {
    case Op::texture_image:
      image_ = command;
      break;
    case Op::tile:
      tile = {texel_format_in(w0), bits(w0, 9, 9) * word_bytes, bits(w0, 0, 9) * word_bytes, bits(w1, 20, 4),
              tile.axes};
      tile.axes[0].mode = bits(w1, 0, 10);
      tile.axes[1].mode = bits(w1, 10, 10);
      break;
    case Op::tile_size:
    case Op::load_tile:
      tile.axes[0] = {tile.axes[0].mode, bits(w0, 12, 12), bits(w1, 12, 12)};
      tile.axes[1] = {tile.axes[1].mode, bits(w0, 0, 12), bits(w1, 0, 12)};
      if (command.op() == Op::load_tile) {
        load_rectangle(tile);
      }
      break;
    case Op::load_block:
      load_block(tile, command);
      break;
    case Op::load_palette:
      load_palette(tile, bits(w1, 14, 10) + 1);
      break;
    default:
      break;
  }
}

Location TextureUnit::fetch(std::size_t skipped, std::size_t size) {
  resources_.accesses.add_load(image_.w1, skipped + size);
  return segments_.find(image_.w1).after(skipped);
}

void TextureUnit::load_block(const Tile& tile, Command command) {
  const TexelFormat format = texel_format_in(image_.w0);
  const std::size_t skipped =
      format.bytes_for(bits(command.w0, 0, 12) * (bits(image_.w0, 0, 12) + 1) + bits(command.w0, 12, 12));
  const std::size_t size = round_up(format.bytes_for(bits(command.w1, 12, 12) + 1), word_bytes);
  const std::size_t banks = format.size == 3 ? 2 : 1;
  // With a dxt of 0 the load does not interleave odd rows, so the file must have.
  remember({tile.start, size / banks, banks, fetch(skipped, size), segment_of(image_.w1), 0, 0,
            bits(command.w1, 0, 12) == 0});
}

void TextureUnit::load_rectangle(const Tile& tile) {
  const TexelFormat format = texel_format_in(image_.w0);
  const std::size_t stride = format.bytes_for(bits(image_.w0, 0, 12) + 1);
  const std::size_t skipped = tile.axes[1].low / 4 * stride + format.bytes_for(tile.axes[0].low / 4);
  const std::size_t rows = tile.axes[1].length();
  remember({tile.start, rows * tile.line, format.size == 3 ? 2U : 1U, fetch(skipped, rows * stride),
            segment_of(image_.w1), tile.line, stride});
}

void TextureUnit::load_palette(const Tile& tile, std::size_t count) {
  if (tile.start < palette_start) {
    return;
  }
  const std::size_t first = (tile.start - palette_start) / word_bytes * 2;
  const std::size_t size = std::min(count * 2, palette_.size() - first);
  const Location source = fetch(0, size);
  const std::size_t found = std::min(size, source.bytes.size());
  std::fill_n(&palette_[first], size, 0);
  std::copy_n(source.bytes.begin(), found, &palette_[first]);
  for (std::size_t bank = first / bank_bytes; bank * bank_bytes < first + size; ++bank) {
    if (const std::size_t start = bank * bank_bytes; start >= first) {
      palette_sources_[bank] = {source.after(start - first), first + size - start};
    }
    palette_gaps_[bank].reset();
    if (found < size) {
      palette_gaps_[bank] = PaletteGap{(first + found) / 2, source, size, segment_of(image_.w1)};
    }
  }
}

void TextureUnit::remember(const Load& load) {
  std::erase_if(loads_, [&](const Load& older) {
    return older.start >= load.start && older.start + older.size <= load.start + load.size;
  });
  if (loads_.size() == loads_remembered) {
    loads_.erase(loads_.begin());
  }
  loads_.push_back(load);
}

std::optional<Sampling> TextureUnit::sample(unsigned tile_number, bool grey_palette) {
  const Tile& tile = tiles_[tile_number % tiles_.size()];
  const auto load = std::find_if(loads_.rbegin(), loads_.rend(), [&](const Load& candidate) {
    return tile.start >= candidate.start && tile.start < candidate.start + candidate.size;
  });
  if (tile.line == 0 || load == loads_.rend()) {
    return std::nullopt;
  }
  if (!tile.format.exists()) {
    resources_.accesses.unknown_formats.insert(tile.format);
    return Sampling{std::nullopt, {tile.axes[0].resolved(), tile.axes[1].resolved()}};
  }
  return Sampling{decode(tile, *load, grey_palette), {tile.axes[0].resolved(), tile.axes[1].resolved()}};
}

/// Lists often load more colours than a palette has, so only those that a texel uses must be there.
bool TextureUnit::has_colors_for(TexelFormat format, Bytes texels, std::size_t first_entry) {
  if (std::ranges::none_of(palette_gaps_, [](const auto& gap) { return gap.has_value(); })) {
    return true;
  }
  // No more than the hardware can hold is looked at, which bounds the time that each change of material takes.
  std::size_t highest = 0;
  for (const std::uint8_t byte : texels.first(std::min(texels.size(), texture_memory_bytes))) {
    highest = std::max<std::size_t>(highest, format.size == 0 ? std::max(bits(byte, 0, 4), bits(byte, 4, 4)) : byte);
  }
  const std::size_t last_entry = first_entry + highest;
  for (std::size_t bank = first_entry * 2 / bank_bytes; bank <= last_entry * 2 / bank_bytes; ++bank) {
    if (const std::optional<PaletteGap>& gap = palette_gaps_[bank]; gap && gap->first_lost <= last_entry) {
      resources_.accesses.miss({Gap::Kind::texture, gap->segment}, gap->source, gap->size);
      return false;
    }
  }
  return true;
}

std::optional<Index> TextureUnit::decode(const Tile& tile, const Load& load, bool grey_palette) {
  const Axis across = tile.axes[0].stored();
  const Axis down = tile.axes[1].stored();
  TexelLayout layout{tile.format, across.size, down.size, tile.line * (tile.format.size == 3 ? 2 : 1),
                     load.interleaved};
  const std::size_t into_load = tile.start - load.start;
  std::size_t skipped = into_load * load.banks;
  if (load.line != 0) {
    layout.stride = load.stride;
    skipped = into_load / load.line * load.stride + into_load % load.line * load.banks;
  } else if (tile.format.bytes_for(std::size_t{across.size} * down.size) == load.size * load.banks) {
    // Editors get the line wrong for some sizes. An image that fills its load exactly can have no padding.
    layout.stride = tile.format.bytes_for(across.size);
  }

  const Location texels = load.source.after(skipped);
  const std::size_t whole_size = (down.size - 1) * layout.stride + tile.format.bytes_for(across.size);
  std::size_t size = whole_size;
  // A tile may be larger than what is loaded for it. A load that fills the memory stands for an image of any size.
  if (load.line == 0 && load.size * load.banks < texture_memory_bytes) {
    size = std::min(size, load.size * load.banks - skipped);
  } else if (load.line != 0) {
    size = std::min(size, (load.size - into_load - 1) / load.line * load.stride + tile.format.bytes_for(across.size));
  }
  if (texels.bytes.size() < size) {
    resources_.accesses.miss({Gap::Kind::texture, load.segment}, texels, size);
    return std::nullopt;
  }
  LoadedBytes palette;
  if (tile.format.kind == TexelFormat::color_index) {
    const std::size_t bank = tile.format.size == 0 ? tile.palette : 0;
    const Bytes entries =
        Bytes(palette_).subspan(bank * bank_bytes, tile.format.size == 0 ? bank_bytes : palette_.size());
    layout.palette.assign_range(entries);
    layout.grey_palette = grey_palette;
    palette = {palette_sources_[bank].start, std::min(palette_sources_[bank].size, entries.size())};
    if (!has_colors_for(tile.format, texels.bytes.first(size), bank * bank_bytes / 2)) {
      return std::nullopt;
    }
  }
  const LoadedBytes loaded{texels, size == whole_size ? layout.size_in_bytes() : size};
  return resources_.textures.add(
      loaded, palette,
      {std::move(layout), {across.wrap, down.wrap}, {tile.axes[0].resolved().size, tile.axes[1].resolved().size}});
}

}  // namespace ripkit::n64
