#include "fsh/palette.hpp"

#include "base/round_up.hpp"
#include "fsh/compression.hpp"
#include "fsh/decode.hpp"
#include "fsh/transparency.hpp"
#include "fsh/unconfirmed.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::fsh {
namespace {

using Kind = ColorKey::Kind;

constexpr std::size_t most_colors = 256;
constexpr std::uint8_t vga_palette = 0x22;
constexpr std::uint8_t rgb_palette = 0x24;
constexpr std::uint8_t pc_indices = 0x7B;

std::vector<Rgba> read_slots(const Record& record, const Colors& coding, std::size_t count) {
  std::vector<Rgba> slots(count);
  if (coding.quirk == Colors::Quirk::split) {
    const std::size_t second_plane = round_up(2 * count, 32);
    const Blob planes = read_payload(record, second_plane + 2 * count, "colours");
    const Reader data(planes.bytes());
    decode_words(coding, join_planes(data.at(0).take(2 * count), data.at(second_plane)), slots);
  } else {
    decode_words(coding, read_payload(record, count * coding.format.bytes, "colours").bytes(), slots);
  }
  return slots;
}

/// The PS2 keeps a palette with bits 3 and 4 of each index exchanged.
std::vector<Rgba> from_ps2_order(std::vector<Rgba> slots) {
  slots.resize(round_up(slots.size(), 32));
  for (auto group = slots.begin(); group != slots.end(); group += 32) {
    std::swap_ranges(group + 8, group + 16, group + 16);
  }
  return slots;
}

std::vector<Rgba> read_colors(const Record& record, const ColorKey& key) {
  const PixelType& type = pixel_type(record.type);
  const Colors& coding = *type.as<Colors>();
  const std::size_t count = std::min<std::size_t>(record.width, most_colors);
  if (count == 0) {
    fail(Code::malformed, "offset {:#x}: the palette has no colours", record.offset);
  }
  // In that order, the slots in use can lie past the count.
  const bool ps2_order = record.swizzled && record.file->platform == Platform::ps2;
  const std::size_t stored =
      ps2_order ? std::clamp<std::size_t>(payload_size(record) / coding.format.bytes, count, most_colors) : count;
  std::vector<Rgba> colors = read_slots(record, coding, stored);
  if (key.kind != Kind::none && has_half_alpha(type, std::span(colors).first(count))) {
    double_alpha(colors);
  }
  clear_keyed_colors(key, type, colors);
  return ps2_order ? from_ps2_order(std::move(colors)) : colors;
}

std::vector<Rgba> grey_ramp(const PixelType& image_type) {
  const unsigned depth = image_type.bits_per_pixel() == 4 ? 4 : 8;
  std::vector<Rgba> colors;
  for (unsigned index = 0; index < 1U << depth; ++index) {
    const std::uint8_t grey = widen(index, depth);
    colors.push_back({grey, grey, grey, 255});
  }
  return colors;
}

/// From a shape archive, or from a bare table of 256 RGB colours.
Record read_outside_palette(Source source) {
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
  const Archive archive = read_archive(source);
  if (const std::optional<SharedPalette> shared = find_shared_palette(archive)) {
    return shared->record;
  }
  for (const Slot& entry : archive.entries) {
    if (const Chain chain = read_chain(archive, entry); chain.palette) {
      return *chain.palette;
    }
  }
  fail(Code::empty, "holds no palette");
}

}  // namespace

Palette Palettes::choose(const Chain& chain, const PixelType& image_type) {
  if (chain.palette) {
    return decode(*chain.palette, chain.palette->offset > chain.head.offset ? "own" : "linked", image_type);
  }
  if (chain.cut_short) {
    fail(Code::truncated, "the data ends at {:#x}, before the image's palette", chain.head.entry_end);
  }
  if (const std::optional<SharedPalette>& shared = fallback()) {
    return decode(shared->record, shared->origin, image_type);
  }
  return {std::make_shared<const std::vector<Rgba>>(grey_ramp(image_type))};
}

const std::optional<SharedPalette>& Palettes::fallback() {
  if (!std::exchange(searched_, true)) {
    fallback_ = find_shared_palette(archive_);
    try {
      if (!fallback_ && options_.palette) {
        diagnostics_.mark_applied("--palette");
        fallback_ = {read_outside_palette(*options_.palette), "--palette"};
      }
    } catch (const Error& error) {
      fallback_fault_.emplace(Code::bad_companion,
                              fmt::format("--palette {}: {}", options_.palette->path(), error.what()));
    }
  }
  if (fallback_fault_) {
    throw Error(*fallback_fault_);
  }
  return fallback_;
}

Palette Palettes::decode(const Record& record, std::string_view origin, const PixelType& image_type) {
  const ColorKey& key = options_.color_key;
  const bool hides_last = hides_last_index(record, image_type);
  std::shared_ptr<const std::vector<Rgba>>& known = decoded_[{record.file.get(), record.offset, hides_last}];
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
  return {known, fmt::format("{}, {}", describe_type(record.type), origin)};
}

/// The first two Need for Speed games draw no pixel of index 255. An exporter id like G264 marks a later game.
bool Palettes::hides_last_index(const Record& palette, const PixelType& image_type) const {
  const std::string& id = archive_.exporter;
  const bool later_game = id.size() == 4 && id[0] == 'G' && id.find_first_not_of("0123456789", 1) == std::string::npos;
  return archive_.magic == "SHPI" && !later_game && image_type.id == pc_indices &&
         (palette.type == vga_palette || palette.type == rgb_palette) && palette.width == most_colors;
}

}  // namespace ripkit::fsh
