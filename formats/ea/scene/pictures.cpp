#include "ea/scene/pictures.hpp"

#include "base/attempt.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "ea/scene/decode.hpp"
#include "ea/scene/transparency.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

/// All that decoding an entry takes. It outlives the archive.
struct ShapeDecoder {
  ShapeRecord record;
  std::vector<MipLevel> levels;
  SharedColors palette;
  ColorKey key;

  Pixels decode(std::size_t number) const {
    const MipLevel& level = levels[number];
    const PixelType& type = *level.type;
    const Blob payload = read_payload(record, level.end(), "pixels");
    Pixels pixels = decode_level(level, payload.bytes());
    if (pixels.layout() == Pixels::Layout::rgba) {
      // Alpha is doubled in a mip level only if it is in the full size too.
      if (key.kind != ColorKey::Kind::none && has_half_alpha(type, pixels.colors()) &&
          (number == 0 || has_half_alpha(type, decode_level(levels.front(), payload.bytes()).colors()))) {
        double_alpha(pixels.colors());
      }
      clear_keyed_colors(key, type, pixels.colors());
      return pixels;
    }
    if (palette) {
      pixels.palette = *palette;
    }
    clear_keyed_colors(key, type, pixels.palette);
    if (key.kind == ColorKey::Kind::index && key.index < pixels.palette.size()) {
      pixels.palette[key.index] = {};
    }
    return pixels;
  }

  /// Whether the key changes this image. What it changed while the palette was read is not counted here.
  bool is_keyed() const {
    const MipLevel& level = levels.front();
    const PixelType& type = *level.type;
    if (key.kind == ColorKey::Kind::index) {
      const auto* indices = type.as<PaletteIndices>();
      return key.index < (palette ? palette->size() : indices != nullptr ? indices->own_colors : 0);
    }
    if (palette || !key_may_change(key, type)) {
      return palette && key_changes(key, type, *palette);
    }
    // Damage is reported when the image is loaded.
    const auto pixels =
        attempt([&] { return decode_level(level, read_payload(record, level.end(), "pixels").bytes()); });
    return pixels &&
           key_changes(key, type, pixels->layout() == Pixels::Layout::rgba ? pixels->colors() : pixels->palette);
  }
};

std::vector<Rgba> grey_ramp(const PixelType& image_type) {
  const unsigned depth = image_type.bits_per_pixel() == 4 ? 4 : 8;
  std::vector<Rgba> colors;
  for (unsigned index = 0; index < 1U << depth; ++index) {
    const std::uint8_t grey = widen(index, depth);
    colors.push_back({grey, grey, grey, 255});
  }
  return colors;
}

}  // namespace

std::string ShapePictures::name_of(std::size_t position) const {
  const ShapeEntry& entry = archive_.entries.at(position);
  const bool has_long_name = entry.records && !entry.records->long_name.empty();
  const std::string_view label = trim(has_long_name ? entry.records->long_name : entry.name);
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(archive_.entries.size() - 1).size());
  return legal_name(fmt::format("{:0{}}{}{}", position, digits, label.empty() ? "" : "_", label));
}

std::vector<Image> ShapePictures::images_of(std::size_t position) {
  const RecordChain& chain = archive_.entries.at(position).chain();
  if (!chain.head.is_image()) {
    return {};
  }
  const PixelType& type = archive_.type_of(chain.head);
  const auto shape =
      std::make_shared<ShapeDecoder>(chain.head, levels_of(chain.head, type), nullptr, options_.color_key);
  if (type.needs_palette()) {
    shape->palette = palettes_.colors_for(chain, type);
    if (!shape->palette) {
      shape->palette = std::make_shared<const std::vector<Rgba>>(grey_ramp(type));
      // A 4-bit font needs no palette: its values are coverage, which is what grey shows.
      without_palette_ += archive_.is_font() && type.bits_per_pixel() == 4 ? 0 : 1;
    }
  }
  if (!diagnostics_.applied().contains("--color-key") && shape->is_keyed()) {
    diagnostics_.mark_applied("--color-key");
  }
  const std::string name = name_of(position);
  remark_on(chain, shape->levels, name);
  std::vector<Image> images;
  for (std::size_t i = 0; i < (options_.mips ? shape->levels.size() : 1); ++i) {
    images.push_back({i == 0 ? name : fmt::format("{}.mip{}", name, i), shape->levels[i].width, shape->levels[i].height,
                      [shape, i] { return shape->decode(i); }});
  }
  return images;
}

void ShapePictures::warn_of_missing_palettes() const {
  if (without_palette_ > 0) {
    diagnostics_.warn(Code::missing_companion,
                      fmt::format("no palette for {}, so the indices are written as grey (--palette FILE names one)",
                                  counted(without_palette_, "image")));
  }
}

void ShapePictures::remark_on(const RecordChain& chain, const std::vector<MipLevel>& levels,
                              const std::string& name) const {
  const std::string subject = archive_.is_font() ? "" : name;
  if (chain.cut_short) {
    diagnostics_.warn(Code::truncated, name + ": the data ends before its attachments", subject);
  }
  warn_if_unconfirmed(chain.head, *levels.front().type, diagnostics_);
  if (options_.mips && levels.size() > 1) {
    diagnostics_.mark_applied("--mips");
    if (archive_.magic == "SHPI") {
      warn_unconfirmed(diagnostics_, "the mip levels of SHPI archives");
    }
  }
  if (chain.head.transposed) {
    diagnostics_.warn(Code::unconfirmed, name + ": is marked as transposed, and is written as it is stored", subject);
  }
  if (options_.mips && levels.size() <= chain.head.extra_levels) {
    diagnostics_.note(Code::left_out, name + ": the mip levels that it declares fit no known layout", subject);
  } else if (!options_.mips && levels.size() > 1) {
    diagnostics_.note(Code::left_out, "left out: mip levels (add --mips)");
  }
}

}  // namespace ripkit::ea
