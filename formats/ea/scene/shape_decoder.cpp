#include "ea/scene/shape_decoder.hpp"

#include "base/attempt.hpp"
#include "ea/scene/decode.hpp"
#include "ea/scene/transparency.hpp"

namespace ripkit::ea {
namespace {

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

ShapeDecoder::ShapeDecoder(const ShapeArchive& archive, const RecordChain& image, Palettes& palettes,
                           const ColorKey& color_key)
    : record(image.head), levels(levels_of(record, archive.type_of(record))), key(color_key) {
  if (type().needs_palette()) {
    palette = palettes.colors_for(image, type());
    lacks_palette = !palette;
  }
  if (lacks_palette) {
    palette = std::make_shared<const std::vector<Rgba>>(grey_ramp(type()));
  }
}

Pixels ShapeDecoder::decode(std::size_t number) const {
  const MipLevel& level = levels[number];
  const Blob payload = read_payload(record, level.end(), "pixels");
  Pixels pixels = decode_level(level, payload.bytes());
  if (pixels.layout() == Pixels::Layout::rgba) {
    if (doubles_alpha(number, pixels.colors(), payload.bytes())) {
      double_alpha(pixels.colors());
    }
    clear_keyed_colors(key, type(), pixels.colors());
    return pixels;
  }
  if (palette) {
    pixels.palette = *palette;
  }
  clear_keyed_colors(key, type(), pixels.palette);
  if (key.kind == ColorKey::Kind::index && key.index < pixels.palette.size()) {
    pixels.palette[key.index] = {};
  }
  return pixels;
}

bool ShapeDecoder::is_keyed() const {
  const MipLevel& level = levels.front();
  if (key.kind == ColorKey::Kind::index) {
    const auto* indices = type().as<PaletteIndices>();
    return key.index < (palette ? palette->size() : indices != nullptr ? indices->own_colors : 0);
  }
  if (palette || !key_may_change(key, type())) {
    return palette && key_changes(key, type(), *palette);
  }
  // Damage is reported when the image is loaded.
  const auto pixels = attempt([&] { return decode_level(level, read_payload(record, level.end(), "pixels").bytes()); });
  return pixels &&
         key_changes(key, type(), pixels->layout() == Pixels::Layout::rgba ? pixels->colors() : pixels->palette);
}

bool ShapeDecoder::doubles_alpha(std::size_t number, std::span<const Rgba> colors, Bytes payload) const {
  // Alpha is doubled in a mip level only if it is in the full size too.
  return guesses_alpha_range(key, type()) && has_half_alpha(type(), colors) &&
         (number == 0 || has_half_alpha(type(), decode_level(levels.front(), payload).colors()));
}

}  // namespace ripkit::ea
