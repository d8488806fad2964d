#include "ea/scene/palettes.hpp"

#include "base/attempt.hpp"
#include "base/round_up.hpp"
#include "ea/files/compression.hpp"
#include "ea/scene/decode.hpp"
#include "ea/scene/transparency.hpp"
#include "hardware/gamecube/textures.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

using Kind = ColorKey::Kind;

constexpr std::size_t most_colors = 256;
constexpr std::uint8_t vga_palette = 0x22;
constexpr std::uint8_t rgb_palette = 0x24;
constexpr std::uint8_t pc_indices = 0x7B;

std::vector<Rgba> read_slots(const ShapeRecord& record, const ColorWords& coding, std::size_t count) {
  std::vector<Rgba> slots(count);
  if (coding.quirk == ColorWords::Quirk::split) {
    const std::size_t second_plane = round_up(2 * count, 32);
    const Blob planes = read_payload(record, second_plane + 2 * count, "colours");
    const Reader data(planes.bytes());
    Buffer words;
    gamecube::join_planes(data.at(0).take(2 * count), data.at(second_plane), words);
    decode_words(coding, words, slots);
  } else {
    decode_words(coding, read_payload(record, count * coding.format.bytes, "colours").bytes(), slots);
  }
  return slots;
}

std::vector<Rgba> read_colors(const ShapeRecord& record, const ColorKey& key) {
  StoredPalette palette(record);
  if (palette.doubles_alpha(key)) {
    double_alpha(palette.slots);
  }
  clear_keyed_colors(key, pixel_type(record.type), palette.slots);
  return palette.has_ps2_order ? ps2::unswizzle_palette(palette.slots) : std::move(palette.slots);
}

/// From a shape archive, or from a bare table of 256 RGB colours.
ShapeRecord read_outside_palette(Source source) {
  if (is_compressed(source.head(2).bytes()) && source.size() != 3 * most_colors) {
    const Blob stream = source.read();
    source = Source(source.path(), unpack(Reader(stream.bytes()), limits::unpacked_bytes));
  }
  if (source.size() == 3 * most_colors && !has_archive_magic(source.head(4).bytes())) {
    return {.file = std::make_shared<const RecordFile>(RecordFile{source}),
            .type = rgb_palette,
            .end = source.size(),
            .entry_end = source.size(),
            .width = most_colors};
  }
  const ShapeArchive archive = read_shape_archive(source);
  if (archive.shared_palette) {
    return archive.shared_palette->record;
  }
  for (const ShapeEntry& entry : archive.entries) {
    if (const std::optional<ShapeRecord>& palette = entry.chain().palette) {
      return *palette;
    }
  }
  fail(Code::empty, "holds no palette");
}

/// The first two Need for Speed games draw no pixel of index 255. An exporter id like G264 marks a later game.
bool hides_last_index(const ShapeArchive& archive, const ShapeRecord& palette, const PixelType& image_type) {
  const std::string& id = archive.exporter;
  const bool later_game = id.size() == 4 && id[0] == 'G' && id.find_first_not_of("0123456789", 1) == std::string::npos;
  return archive.magic == "SHPI" && !later_game && image_type.id == pc_indices &&
         (palette.type == vga_palette || palette.type == rgb_palette) && palette.width == most_colors;
}

}  // namespace

StoredPalette::StoredPalette(ShapeRecord header)
    : record(std::move(header)),
      count(std::min<std::size_t>(record.width, most_colors)),
      has_ps2_order(record.swizzled && record.file->platform == Platform::ps2) {
  const ColorWords& coding = *pixel_type(record.type).as<ColorWords>();
  if (count == 0) {
    fail(Code::malformed, "offset {:#x}: the palette has no colours", record.offset);
  }
  // The PS2's order moves colours to other slots, and some of those lie past the count.
  const std::size_t stored =
      has_ps2_order ? std::clamp<std::size_t>(payload_size(record) / coding.format.bytes, count, most_colors) : count;
  slots = read_slots(record, coding, stored);
}

bool StoredPalette::doubles_alpha(const ColorKey& key) const {
  const PixelType& type = pixel_type(record.type);
  return guesses_alpha_range(key, type) && has_half_alpha(type, std::span(slots).first(count));
}

std::optional<std::size_t> hidden_index(const ShapeArchive& archive, const ShapeRecord& palette,
                                        const PixelType& image_type, const ColorKey& key) {
  if (key.kind == Kind::index) {
    return key.index;
  }
  const bool hides_last = key.kind == Kind::automatic && hides_last_index(archive, palette, image_type);
  return hides_last ? std::optional(most_colors - 1) : std::nullopt;
}

SharedColors Palettes::colors_for(const RecordChain& image, const PixelType& image_type) {
  const std::optional<ShapeRecord> record = record_for(image);
  return record ? decode(*record, image_type) : nullptr;
}

std::optional<ShapeRecord> Palettes::record_for(const RecordChain& image) {
  if (const std::optional<PaletteRecord> palette = archive_.palette_of(image)) {
    return palette->record;
  }
  if (!options_.palette) {
    return std::nullopt;
  }
  if (!outside_palette_) {
    diagnostics_.mark_applied("--palette");
    outside_palette_ = attempt([&] { return read_outside_palette(*options_.palette); });
  }
  if (!outside_palette_->has_value()) {
    fail(Code::bad_companion, "--palette {}: {}", options_.palette->path(), outside_palette_->error().what());
  }
  return outside_palette_->value();
}

SharedColors Palettes::decode(const ShapeRecord& record, const PixelType& image_type) {
  const ColorKey& key = options_.color_key;
  const bool hides_last = hides_last_index(archive_, record, image_type);
  SharedColors& known = decoded_[{record.file.get(), record.offset, hides_last}];
  if (!known) {
    std::vector<Rgba> colors = read_colors(record, key);
    if (key.kind == Kind::automatic && hides_last) {
      colors.back() = {};
    } else if (key.kind != Kind::automatic && (hides_last || colors != read_colors(record, {}))) {
      diagnostics_.mark_applied("--color-key");
    }
    warn_if_unconfirmed(record, pixel_type(record.type), diagnostics_);
    known = std::make_shared<const std::vector<Rgba>>(std::move(colors));
  }
  return known;
}

}  // namespace ripkit::ea
