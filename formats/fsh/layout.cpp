#include "fsh/layout.hpp"

#include "base/fail.hpp"
#include "base/round_up.hpp"
#include "model/pixels.hpp"

namespace ripkit::fsh {
namespace {

using Order = Level::Order;

[[noreturn]] void fail_swizzle(const Level& level) {
  fail(Code::unsupported, "the swizzled order of type {} at {} x {} is not known", describe_type(level.type->id),
       level.width, level.height);
}

Order ps2_order(const Level& level) {
  const unsigned depth = level.type->bits_per_pixel();
  if (depth == 16 || level.type->as<BaseAndDetail>() != nullptr) {
    fail_swizzle(level);
  }
  // Whole cells are not swizzled, and an image smaller than the pattern cannot be, whatever its flag says.
  const glm::uvec2 pattern = depth == 4 ? glm::uvec2(32, 16) : glm::uvec2(16, 4);
  if ((depth != 4 && depth != 8) || level.width < pattern.x || level.height < pattern.y) {
    return Order::rows;
  }
  const auto fits = [&](std::uint32_t side, unsigned step) {
    return side % (depth == 4 && side > 128 ? 128 : step) == 0;
  };
  if (!fits(level.width, pattern.x) || !fits(level.height, pattern.y)) {
    fail_swizzle(level);
  }
  return Order::ps2;
}

void swizzle(Level& level, Platform platform) {
  const unsigned depth = level.type->bits_per_pixel();
  if (platform == Platform::pc || level.type->as<Blocks>() != nullptr) {
    return;
  }
  const bool tiles_evenly = std::has_single_bit(depth);
  if (platform == Platform::ps2) {
    level.order = ps2_order(level);
  } else if (platform == Platform::psp && tiles_evenly) {
    level.order = Order::tiles;
    level.tile = {128 / depth, 8};
  } else if (platform == Platform::gamecube && tiles_evenly) {
    level.order = Order::tiles;
    level.tile = {depth <= 8 ? 8 : 4, depth == 4 ? 8 : 4};
  } else if (platform == Platform::xbox && std::has_single_bit(level.width) && std::has_single_bit(level.height)) {
    level.order = Order::morton;
  } else {
    fail_swizzle(level);
  }
}

Level level_of(const Record& image, const PixelType& type, unsigned number) {
  Level level{&type, std::max(image.width >> number, 1U), std::max(image.height >> number, 1U)};
  const Platform platform = image.file->platform;
  if (const auto* blocks = type.as<Blocks>()) {
    level.tile = glm::uvec2(blocks->order == Blocks::Order::gamecube ? 8 : 4);
  } else if (const auto* planes = type.as<BaseAndDetail>()) {
    level.tile = {planes->block_width, 2};
  } else if (platform == Platform::psp) {
    level.row_alignment = 16;
  } else if (platform == Platform::ps1) {
    // The console moves 16-bit words, so rows are padded to them if the record has the room.
    level.row_alignment = 2;
    level.row_alignment = level.size() <= payload_size(image) ? 2 : 1;
  }
  if (image.swizzled) {
    swizzle(level, platform);
  }
  return level;
}

/// Gives the end of the last.
std::uint64_t lay_out(std::vector<Level>& levels, unsigned alignment) {
  std::uint64_t end = 0;
  for (Level& level : levels) {
    level.offset = round_up(end, alignment);
    end = level.end();
  }
  return end;
}

/// Writers pad each level to 16 bytes, or only the last. The length of the record tells which, or that the count of
/// levels is no more than the sign bits of a position.
bool place_mips(std::vector<Level>& levels, const Record& image) {
  const std::uint64_t length = payload_size(image);
  if (levels.front().type->as<Blocks>() != nullptr) {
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

std::uint32_t Level::padded_width() const { return static_cast<std::uint32_t>(round_up(width, tile.x)); }
std::uint32_t Level::padded_height() const { return static_cast<std::uint32_t>(round_up(height, tile.y)); }

std::uint64_t Level::row_size() const {
  return round_up((std::uint64_t{padded_width()} * type->bits_per_pixel() + 7) / 8, row_alignment);
}

std::uint64_t Level::size() const {
  if (const auto* blocks = type->as<Blocks>()) {
    return block_data_size(blocks->format, padded_width(), padded_height());
  }
  if (const auto* planes = type->as<BaseAndDetail>()) {
    const std::uint64_t bases = std::uint64_t{padded_width() / tile.x} * (padded_height() / tile.y);
    return round_up(bases, 16) + (std::uint64_t{width} * height * planes->detail_bits + 7) / 8;
  }
  const auto* indices = type->as<Indices>();
  return (indices != nullptr ? 4 * indices->own_colors : 0) + row_size() * padded_height();
}

std::vector<Level> levels_of(const Record& image, const PixelType& type) {
  check_image_size(image.width, image.height);
  std::vector<Level> levels{level_of(image, type, 0)};
  require_payload(image, levels.front().size(), "pixels");
  try {
    for (unsigned number = 1; number <= image.extra_levels; ++number) {
      levels.push_back(level_of(image, type, number));
    }
  } catch (const Error&) {
    return {levels.front()};  // a smaller level that no swizzle fits must not cost the image itself
  }
  if (levels.size() > 1 && !place_mips(levels, image)) {
    levels.resize(1);
  }
  return levels;
}

}  // namespace ripkit::fsh
