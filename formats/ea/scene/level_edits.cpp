#include "ea/scene/level_edits.hpp"

#include "codec/changed_pixels.hpp"
#include "codec/dds_levels.hpp"
#include "codec/mip_level.hpp"
#include "ea/scene/transparency.hpp"
#include "model/pixels.hpp"

namespace ripkit::ea {
namespace {

/// A level of an edit that is a DDS file.
LevelEdit whole_level(const DdsLevel& saved, const PixelType& type, const ColorKey& key) {
  const Dds& dds = saved.dds();
  const Blob bytes = saved.read();
  LevelEdit edit{EditedPixels{to_rgba(dds.decode(bytes.bytes(), saved.size.x, saved.size.y)), Buffer()}};
  edit.changed.assign(edit.pixels.count(), 1);
  edit.is_given = true;
  clear_keyed_colors(key, type, edit.pixels.colors());
  const auto* format = std::get_if<BlockFormat>(&dds.format);
  const auto* stored = type.as<DxtBlocks>();
  if (format != nullptr && stored != nullptr && stored->format == *format && dds.alpha == Dds::Alpha::straight) {
    edit.blocks = bytes;
  }
  return edit;
}

/// The last first. None unless it is a DDS file.
std::vector<LevelEdit> levels_in(const ImageFile& saved, const ShapeDecoder& shape) {
  std::vector<LevelEdit> levels;
  if (saved.type == ImageFile::Type::dds) {
    const Source source("", saved.bytes);
    const DdsFile file{read_dds(source), source};
    for (const DdsLevel& level : mip_chain({&file, 1}, 0)) {
      levels.push_back(whole_level(level, shape.type(), shape.key));
    }
  }
  std::ranges::reverse(levels);
  return levels;
}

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
  std::vector<LevelEdit> saved;
  for (std::size_t number = 0; number < levels.size(); ++number) {
    const MipLevel& level = levels[number];
    const Pixels stored = is_resized ? Pixels(level.width, level.height) : to_rgba(shape.decode(number));
    LevelEdit own{number == 0 ? EditedPixels{stored, Buffer(stored.count())} : next_level(result.back(), stored)};
    const auto edit = std::ranges::find(edits, number, &ImageEdit::level);
    if (edit != edits.end()) {
      lay_over(*edit, own);
      saved = levels_in(edit->file, shape);
    }
    if (!saved.empty()) {
      // A level of a DDS file that is as it was has been left behind, and is better rebuilt.
      if ((edit == edits.end() || saved.back().blocks.size() > 0) && !look_the_same(saved.back().pixels, stored)) {
        own = std::move(saved.back());
      }
      saved.pop_back();
    }
    result.push_back(std::move(own));
  }
  return result;
}

}  // namespace ripkit::ea
