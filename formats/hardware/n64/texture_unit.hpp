#pragma once

#include "hardware/n64/draw_resources.hpp"

namespace ripkit::n64 {

/// What a tile shows.
struct Sampling {
  /// In the store. Without one, the tile is white.
  std::optional<Index> texture;
  std::array<Axis, 2> axes;
  auto operator<=>(const Sampling&) const = default;
};

/// The eight tiles and the texture memory behind them.
///
/// Loads are remembered, not carried out, and texels are decoded from where they came. That gives the same pixels
/// for all that fits into the hardware's 4 KiB, and the intended ones for the larger images of level editors.
class TextureUnit {
 public:
  TextureUnit(Segments& segments, DrawResources& resources) : segments_(segments), resources_(resources) {}

  /// Ignores all but the commands that set up images and tiles, and those that load.
  void execute(Command command);
  /// Nothing for a tile that is not set up to show an image.
  std::optional<Sampling> sample(unsigned tile_number, bool grey_palette);

 private:
  struct TileAxis {
    /// The clamp, mirror, mask and shift bits of G_SETTILE.
    std::uint32_t mode = 0;
    /// In quarter texels, inclusive.
    std::uint32_t low = 0;
    std::uint32_t high = 0;

    std::uint32_t length() const { return (high / 4 - low / 4) % 1024 + 1; }
    Axis resolved() const;
    /// What is stored, which Axis::size may exceed.
    Axis stored() const;
  };

  struct Tile {
    TexelFormat format;
    /// In bytes of texture memory.
    std::size_t line = 0;
    std::size_t start = 0;
    std::uint32_t palette = 0;
    std::array<TileAxis, 2> axes;
  };

  struct Load {
    /// In bytes of texture memory.
    std::size_t start;
    std::size_t size;
    /// 32-bit texels take half their size from the range above, and half from a second bank.
    std::size_t banks;
    Location source;
    unsigned segment;
    /// For a rectangle: the bytes from row to row in texture memory, and in the source.
    std::size_t line = 0;
    std::size_t stride = 0;
    bool interleaved = false;
  };

  /// A load that found only some of a bank's colours, or none.
  struct PaletteGap {
    /// The first entry of the whole palette that it did not fill.
    std::size_t first_lost;
    Location source;
    std::size_t size;
    unsigned segment;
  };

  static constexpr std::size_t palette_banks = 16;
  static constexpr std::size_t bank_bytes = 32;

  Location fetch(std::size_t skipped, std::size_t size);
  void load_block(const Tile& tile, Command command);
  void load_rectangle(const Tile& tile);
  void load_palette(const Tile& tile, std::size_t count);
  void remember(const Load& load);
  bool has_colors_for(TexelFormat format, Bytes texels, std::size_t first_entry);
  std::optional<Index> decode(const Tile& tile, const Load& load, bool grey_palette);

  Segments& segments_;
  DrawResources& resources_;
  Command image_{};
  std::array<Tile, 8> tiles_;
  /// The latest last.
  std::vector<Load> loads_;
  std::array<std::uint8_t, palette_banks * bank_bytes> palette_{};
  /// For each bank: where its first entry came from, and how much was loaded from there on.
  std::array<LoadedBytes, palette_banks> palette_sources_;
  std::array<std::optional<PaletteGap>, palette_banks> palette_gaps_;
};

}  // namespace ripkit::n64
