#include "ea/files/layout.hpp"

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "hardware/gamecube/textures.hpp"
#include "hardware/psp/textures.hpp"
#include "model/pixels.hpp"

namespace ripkit::ea {
namespace {

using Order = MipLevel::Order;

[[noreturn]] void fail_swizzle(const MipLevel& level) {
  fail(Code::unsupported, "the swizzled order of type {} at {} x {} is not known", describe_type(level.type->id),
       level.width, level.height);
}

Order ps2_order(const MipLevel& level) {
  const unsigned depth = level.type->bits_per_pixel();
  if (depth == 16 || level.type->as<ps2::Gst>() != nullptr) {
    fail_swizzle(level);
  }
  // The flag means nothing on true colour, or on an image that is smaller than the swizzle's pattern.
  const ps2::Swizzle swizzle{depth, level.dimensions()};
  if (depth > 8 || level.width < swizzle.pattern().x || level.height < swizzle.pattern().y) {
    return Order::rows;
  }
  if (!swizzle.fits()) {
    fail_swizzle(level);
  }
  return Order::ps2;
}

/// For an image whose header marks it as swizzled. Each console means its own order by that.
void set_swizzled_order(MipLevel& level, Platform platform) {
  const unsigned depth = level.type->bits_per_pixel();
  if (platform == Platform::pc || level.type->as<DxtBlocks>() != nullptr) {
    return;
  }
  if (platform == Platform::ps2) {
    level.order = ps2_order(level);
  } else if ((platform == Platform::psp || platform == Platform::gamecube) && std::has_single_bit(depth)) {
    level.order = Order::tiles;
    level.tile = platform == Platform::psp ? psp::tile_size(depth) : gamecube::tile_size(depth);
  } else if (platform == Platform::xbox && std::has_single_bit(level.width) && std::has_single_bit(level.height)) {
    level.order = Order::morton;
  } else {
    fail_swizzle(level);
  }
}

MipLevel level_of(const ShapeRecord& image, const PixelType& type, unsigned number) {
  MipLevel level{&type, std::max(image.width >> number, 1U), std::max(image.height >> number, 1U)};
  const Platform platform = image.file->platform;
  if (const auto* blocks = type.as<DxtBlocks>()) {
    level.tile = blocks->order == DxtBlocks::Order::gamecube ? gamecube::tile_size(4) : glm::uvec2(4);
  } else if (platform == Platform::psp) {
    level.row_alignment = psp::row_alignment;
  } else if (platform == Platform::ps1) {
    // The PS1 transfers 16-bit words. No flag says whether rows are padded to them, so the record's length decides.
    level.row_alignment = 2;
    level.row_alignment = level.size() <= payload_size(image) ? 2 : 1;
  }
  if (image.swizzled) {
    set_swizzled_order(level, platform);
  }
  return level;
}

/// Places the levels one after another, each at a multiple of `alignment`. Returns where the last one ends.
std::uint64_t lay_out(std::vector<MipLevel>& levels, unsigned alignment) {
  std::uint64_t end = 0;
  for (MipLevel& level : levels) {
    level.offset = round_up(end, alignment);
    end = level.end();
  }
  return end;
}

/// Sets the offsets of the levels. Some writers pad every level to 16 bytes and others only the last, so the layout is
/// the one that matches the record's length. False if none does: the mip count shares a word with the y position, and
/// a negative y makes an image without mip levels seem to have some.
bool place_mips(std::vector<MipLevel>& levels, const ShapeRecord& image) {
  const std::uint64_t length = payload_size(image);
  if (levels.front().type->as<DxtBlocks>() != nullptr) {
    return lay_out(levels, 1) <= length;
  }
  const std::uint64_t padded_end = lay_out(levels, 16);
  if (image.file->platform == Platform::ps2) {
    return padded_end <= length;
  }
  if (round_up(padded_end, 16) == length) {
    return true;
  }
  const std::uint64_t tight_end = lay_out(levels, 1);
  return tight_end <= length && length <= tight_end + 16;
}

}  // namespace

std::uint64_t MipLevel::row_size() const {
  return round_up((std::uint64_t{padded_width()} * type->bits_per_pixel() + 7) / 8, row_alignment);
}

std::uint64_t MipLevel::size() const {
  if (const auto* blocks = type->as<DxtBlocks>()) {
    return block_data_size(blocks->format, padded_width(), padded_height());
  }
  if (const auto* gst = type->as<ps2::Gst>()) {
    return gst->bases_size(dimensions()) + gst->details_size(dimensions());
  }
  const auto* indices = type->as<PaletteIndices>();
  return (indices != nullptr ? 4 * indices->own_colors : 0) + row_size() * padded_height();
}

std::vector<MipLevel> levels_of(const ShapeRecord& image, const PixelType& type) {
  check_image_size(image.width, image.height);
  std::vector<MipLevel> levels{level_of(image, type, 0)};
  require_payload(image, levels.front().size(), "pixels");
  // A mip level may have a size that no swizzle fits. Then only the mip levels are lost, and not the image.
  const auto mips = attempt([&] {
    for (unsigned number = 1; number <= image.extra_levels; ++number) {
      levels.push_back(level_of(image, type, number));
    }
  });
  if (!mips || (levels.size() > 1 && !place_mips(levels, image))) {
    levels.resize(1);
  }
  return levels;
}

bool fits_mip_levels(glm::uvec2 size, std::size_t count) { return std::max(size.x, size.y) >> count > 0; }

std::vector<MipLevel> resized_levels(ShapeRecord image, std::span<const MipLevel> levels, glm::uvec2 size) {
  const PixelType& type = *levels.front().type;
  const bool is_dxt = type.as<DxtBlocks>() != nullptr;
  if (is_dxt && (size.x % 4 != 0 || size.y % 4 != 0)) {
    fail(Code::unfit, "the sides of a DXT image must be multiples of 4");
  }
  if (type.bits_per_pixel() == 4 && size.x % 2 != 0) {
    fail(Code::unfit, "the width of a 4-bit image must be even");
  }
  if (!fits_mip_levels(size, levels.size() - 1)) {
    fail(Code::unfit, "that is too small for its {} mip levels", levels.size() - 1);
  }
  if (levels.size() > 1 && !is_dxt && image.file->platform != Platform::ps2) {
    fail(Code::unsupported, "no real file has shown how its mip levels are padded");
  }
  image.width = size.x;
  image.height = size.y;
  std::vector<MipLevel> resized;
  for (unsigned number = 0; number < levels.size(); ++number) {
    resized.push_back(level_of(image, type, number));
  }
  if (resized.front().order != levels.front().order) {
    fail(Code::unfit, "it is marked as swizzled, and only one of the two sizes is large enough for that");
  }
  lay_out(resized, is_dxt ? 1 : 16);
  return resized;
}

}  // namespace ripkit::ea
