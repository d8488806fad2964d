#include "ea/scene/shape_rewrite.hpp"

#include <ranges>

#include "codec/changed_pixels.hpp"
#include "ea/scene/decode.hpp"
#include "ea/scene/level_edits.hpp"
#include "ea/scene/palette_editor.hpp"
#include "ea/scene/transparency.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

void require_writable_type(const ShapeRecord& record, const PixelType& type) {
  if (!type.is_writable()) {
    fail(Code::unsupported, "{} type {} is not written", is_palette(type.id) ? "palette" : "image",
         describe_type(type.id));
  }
  if (record.packed) {
    fail(Code::unsupported, "packed records are not written");
  }
}

bool has_checksum_trailer(const Source& source) {
  constexpr std::uint64_t size = 12;
  return source.size() >= size && starts_with(source.read(source.size() - size, size).bytes(), "CRCF");
}

void require_writable(const EditedShape& shape, const ShapeDecoder& stored) {
  const ShapeArchive& archive = shape.archive;
  if (!archive.is_font() && archive.magic != "SHPI" && archive.magic != "SHPS") {
    fail(Code::unsupported, "{} archives are not written, because no real file has confirmed them", archive.magic);
  }
  const ShapeRecord& image = stored.record;
  if (has_checksum_trailer(image.file->source)) {
    fail(Code::unsupported, "archives that end in a CRCF checksum are not written");
  }
  require_writable_type(image, stored.type());
  if (const auto palette = stored.palette ? archive.palette_of(shape.chain) : std::nullopt) {
    require_writable_type(palette->record, pixel_type(palette->record.type));
  }
  const MipLevel& level = stored.levels.front();
  const bool has_padded_words =
      stored.type().as<ColorWords>() != nullptr && level.row_size() * 8 != level.width * level.type->bits_per_pixel();
  if (has_padded_words || (level.order != MipLevel::Order::rows && level.order != MipLevel::Order::ps2)) {
    fail(Code::unsupported, "the order of its pixels is not written");
  }
  if (image.payload_offset + stored.levels.back().end() > image.end) {
    fail(Code::malformed, "its pixels run into the next record");
  }
  // A negative y sets the count too, but then it is too high for the size, or no level follows.
  if (stored.levels.size() == 1 && image.extra_levels > 0 && fits_mip_levels(level.dimensions(), image.extra_levels) &&
      payload_size(image) >= level.size() + std::max<std::uint64_t>(level.size() / 4, 16)) {
    fail(Code::unsupported, "the mip levels that it declares fit no known layout, so they cannot be rebuilt");
  }
}

PaletteEntries entries_in(Bytes indices, Bytes except = {}) {
  PaletteEntries entries;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (except.empty() || except[i] == 0) {
      entries.set(indices[i]);
    }
  }
  return entries;
}

/// Keeps the alpha of a PS2 picture from being taken for half the range, once its opaque pixels have been edited away.
/// False if that needs no change.
bool keep_full_range(const PixelType& type, EditedPixels& level) {
  const std::span<Rgba> colors = level.pixels.colors();
  if (!has_half_alpha(type, colors) || std::ranges::all_of(colors, [](Rgba color) { return color.a == 0; })) {
    return false;
  }
  Rgba* most_opaque = nullptr;
  for_each_changed(level.changed, [&](std::size_t i) {
    most_opaque = most_opaque == nullptr || colors[i].a > most_opaque->a ? &colors[i] : most_opaque;
  });
  most_opaque->a = ps2::opaque_alpha + 1;
  return true;
}

/// Whether alpha is further off than narrowing it to 4 bits would explain.
bool loses_alpha(const ImageEdit& edit, const Pixels& result) {
  bool loses = false;
  for_each_changed(edit.changed,
                   [&](std::size_t i) { loses |= std::abs(edit.pixels.colors()[i].a - result.colors()[i].a) > 17; });
  return loses;
}

class ShapeRewriter {
 public:
  ShapeRewriter(const EditedShape& shape, std::span<ImageEdit> edits, Diagnostics& diagnostics)
      : shape_(shape),
        edits_(edits),
        diagnostics_(diagnostics),
        stored_(shape.archive, shape.chain, shape.palettes, shape.key),
        old_payload_(read_payload(stored_.record, stored_.levels.back().end(), "pixels")),
        levels_(stored_.levels),
        payload_(std::from_range, old_payload_.bytes()) {}

  void run(ShapeChanges& changes) {
    const ImageEdit& first = edits_.front();
    const glm::uvec2 size(first.pixels.width(), first.pixels.height());
    is_resized_ = first.level == 0 && size != levels_.front().dimensions();
    if (is_resized_) {
      resize(size);
    }
    targets_ = level_edits(stored_, levels_, edits_);
    if (std::ranges::none_of(targets_, &LevelEdit::is_changed)) {
      return;
    }
    require_writable(shape_, stored_);
    if (stored_.palette) {
      write_indices(changes);
    } else {
      write_colors();
    }
    hand_back();
    const ShapeRecord& record = stored_.record;
    if (is_resized_) {
      changes.resized.emplace_back(record, old_payload_.size(), size, std::move(payload_));
    } else if (chars_of(payload_) != chars_of(old_payload_.bytes())) {
      changes.splices.emplace_back(Extent{record.file->source.path(), record.payload_offset, old_payload_.size()},
                                   Blob::own(std::move(payload_)));
    }
  }

 private:
  void resize(glm::uvec2 size) {
    const glm::uvec2 old = levels_.front().dimensions();
    within(fmt::format("it is {} x {}, and the stored {} x {} cannot become that", size.x, size.y, old.x, old.y), [&] {
      require_resizable(shape_.archive, shape_.chain);
      levels_ = resized_levels(stored_.record, stored_.levels, size);
    });
    payload_.assign(levels_.back().end(), 0);
  }

  std::span<std::uint8_t> data_of(std::size_t number) {
    return std::span(payload_).subspan(levels_[number].offset, levels_[number].size());
  }

  bool doubles_alpha(std::size_t number) const {
    const std::size_t like = is_resized_ ? 0 : number;
    return guesses_alpha_range(shape_.key, stored_.type()) &&
           stored_.doubles_alpha(like, decode_level(stored_.levels[like], old_payload_.bytes()).colors(),
                                 old_payload_.bytes());
  }

  void write_colors() {
    const PixelType& type = stored_.type();
    // The range of a mip level is open to doubt only if the full size has half of it.
    const bool starts_halved = doubles_alpha(0);
    for (const auto& [number, level] : std::views::enumerate(targets_)) {
      if (!level.is_changed()) {
        continue;
      }
      const ColorRules rules{&type, shape_.key, doubles_alpha(number)};
      if (level.blocks.size() > 0) {
        std::ranges::copy(level.blocks.bytes(), data_of(number).begin());
      } else if (type.as<DxtBlocks>() != nullptr) {
        encode_dxt(rules, data_of(number), level);
      } else {
        if (guesses_alpha_range(shape_.key, type) && !rules.doubles_alpha && (number == 0 || starts_halved) &&
            keep_full_range(type, level)) {
          warn("one pixel keeps an alpha of 129, because a PS2 picture with none above 128 is read as twice as opaque");
        }
        encode_words(rules, data_of(number), level);
      }
    }
  }

  void write_indices(ShapeChanges& changes) {
    std::vector<Pixels> indexed;
    PaletteEntries in_use;
    PaletteEntries kept;
    for (std::size_t number = 0; number < levels_.size(); ++number) {
      indexed.push_back(decode_level(levels_[number], payload_));
      in_use |= entries_in(decode_level(stored_.levels[number], old_payload_.bytes()).bytes());
      kept |= entries_in(indexed.back().bytes(), targets_[number].changed);
    }
    const std::optional<ShapeRecord> record = shape_.palettes.record_for(shape_.chain);
    PaletteEditor palette(stored_.decode(0).palette, record, stored_.type(), in_use);
    if (shape_.owns_palette) {
      palette.allow_new_colors(shape_.key, hidden_index(shape_.archive, *record, stored_.type(), shape_.key));
    }
    for (const auto& [number, level] : std::views::enumerate(targets_)) {
      if (level.is_changed()) {
        const std::span<std::uint8_t> indices = indexed[number].bytes();
        // The blended colours of a rebuilt level would use up entries for next to nothing.
        if (!palette.patch(indices, level, level.is_given ? kept : ~PaletteEntries()) && level.is_given) {
          warn(fmt::format("{}, so some pixels took the nearest colour", why_not_exact()));
        }
        kept |= entries_in(indices);
        encode_indices(levels_[number], indices, level.changed, data_of(number));
      }
    }
    if (std::optional<Splice> colors = palette.splice()) {
      changes.splices.push_back(std::move(*colors));
    }
  }

  std::string_view why_not_exact() const {
    if (stored_.lacks_palette) {
      return "it has no palette, and its indices are greys";
    }
    return shape_.owns_palette ? "its palette has no room for all the new colours" : "its palette is shared";
  }

  /// Tells each edit what it has become.
  void hand_back() {
    for (ImageEdit& edit : edits_) {
      Pixels& result = targets_[edit.level].pixels;
      if (!is_approximated_ && loses_alpha(edit, result)) {
        warn(fmt::format("type {} cannot hold its alpha as it is", describe_type(stored_.type().id)));
      }
      edit.pixels = std::move(result);
    }
    if (levels_.size() > 1 && shape_.archive.magic == "SHPI") {
      warn_unconfirmed(diagnostics_, "the mip levels of SHPI archives");
    }
  }

  void warn(std::string_view text) {
    const std::string& name = edits_.front().name;
    diagnostics_.warn(Code::approximated, fmt::format("{}: {}", name, text), name);
    is_approximated_ = true;
  }

  const EditedShape& shape_;
  std::span<ImageEdit> edits_;
  Diagnostics& diagnostics_;
  ShapeDecoder stored_;
  Blob old_payload_;
  /// As they are going to be.
  std::vector<MipLevel> levels_;
  Buffer payload_;
  std::vector<LevelEdit> targets_;
  bool is_resized_ = false;
  bool is_approximated_ = false;
};

}  // namespace

void rewrite_shape(const EditedShape& shape, std::span<ImageEdit> edits, ShapeChanges& changes,
                   Diagnostics& diagnostics) {
  ShapeRewriter(shape, edits, diagnostics).run(changes);
}

}  // namespace ripkit::ea
