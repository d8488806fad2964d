#include "ea/scene/level_edits.hpp"

#include "codec/changed_pixels.hpp"
#include "codec/dds.hpp"
#include "codec/mip_level.hpp"
#include "ea/scene/transparency.hpp"
#include "model/pixels.hpp"

namespace ripkit::ea {
namespace {

/// The levels of an edit that is a DDS file, one after another.
class DdsLevels {
 public:
  explicit DdsLevels(const Blob& file)
      : dds_(read_dds(Source("", file))), data_(Reader(file.bytes()).at(dds_.pixel_offset)) {}

  /// Nothing after the last.
  std::optional<LevelEdit> next(const MipLevel& level, const ColorKey& key) {
    if (taken_++ >= (dds_.is_plain() ? dds_.mip_count : 1)) {
      return std::nullopt;
    }
    const Bytes bytes = data_.bytes(dds_.size_of(level.width, level.height), "a mip level");
    LevelEdit edit{EditedPixels{to_rgba(dds_.decode(bytes, level.width, level.height)), Buffer()}};
    edit.changed.assign(edit.pixels.count(), 1);
    edit.is_given = true;
    clear_keyed_colors(key, *level.type, edit.pixels.colors());
    if (has_blocks_of(*level.type)) {
      edit.blocks = bytes;
    }
    return edit;
  }

 private:
  bool has_blocks_of(const PixelType& type) const {
    const auto* format = std::get_if<BlockFormat>(&dds_.format);
    return format != nullptr && type.as<DxtBlocks>() != nullptr && type.as<DxtBlocks>()->format == *format &&
           dds_.alpha == Dds::Alpha::straight;
  }

  Dds dds_;
  Reader data_;
  std::uint32_t taken_ = 0;
};

bool look_the_same(const Pixels& first, const Pixels& second) {
  return std::ranges::equal(first.colors(), second.colors(),
                            [](Rgba a, Rgba b) { return a == b || (a.a == 0 && b.a == 0); });
}

void lay_over(const ImageEdit& edit, LevelEdit& level) {
  if (edit.pixels.width() != level.pixels.width() || edit.pixels.height() != level.pixels.height()) {
    fail(Code::unfit, "its mip level {} must be {} x {}, but {} is {} x {}", edit.level, level.pixels.width(),
         level.pixels.height(), edit.name, edit.pixels.width(), edit.pixels.height());
  }
  for_each_changed(edit.changed, [&](std::size_t i) {
    level.pixels.colors()[i] = edit.pixels.colors()[i];
    level.changed[i] = 1;
    level.is_given = true;
  });
}

}  // namespace

std::vector<LevelEdit> level_edits(const ShapeDecoder& shape, std::span<const MipLevel> levels,
                                   std::span<const ImageEdit> edits) {
  const bool is_resized = levels.front().dimensions() != shape.levels.front().dimensions();
  std::vector<LevelEdit> result;
  std::optional<DdsLevels> dds;
  for (std::size_t number = 0; number < levels.size(); ++number) {
    const MipLevel& level = levels[number];
    const Pixels stored = is_resized ? Pixels(level.width, level.height) : to_rgba(shape.decode(number));
    LevelEdit own{number == 0 ? EditedPixels{stored, Buffer(stored.count())} : next_level(result.back(), stored)};
    const auto edit = std::ranges::find(edits, number, &ImageEdit::level);
    if (edit != edits.end()) {
      lay_over(*edit, own);
      if (edit->file.type == ImageFile::Type::dds) {
        dds.emplace(edit->file.bytes);
      } else {
        dds.reset();
      }
    }
    // A level of a DDS file that is as it was has been left behind, and is better rebuilt.
    std::optional<LevelEdit> saved = dds ? dds->next(level, shape.key) : std::nullopt;
    if (saved && (edit == edits.end() || !saved->blocks.empty()) && !look_the_same(saved->pixels, stored)) {
      own = std::move(*saved);
    }
    result.push_back(std::move(own));
  }
  return result;
}

}  // namespace ripkit::ea
