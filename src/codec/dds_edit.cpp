#include "codec/dds_edit.hpp"

#include "codec/changed_pixels.hpp"
#include "codec/dds_writer.hpp"
#include "codec/mip_level.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

glm::uvec2 size_of(const Pixels& pixels) { return {pixels.width(), pixels.height()}; }

bool has_changes(const EditedPixels& edit) { return chars_of(edit.changed).contains('\1'); }

EditedPixels with_changes_from(const Pixels& before, Pixels after) {
  Buffer changed(after.count());
  std::ranges::transform(before.colors(), after.colors(), changed.begin(), std::not_equal_to());
  return {std::move(after), std::move(changed)};
}

/// What `format` has no room for in the edited pixels. Empty if it is only less precise.
std::string_view lost_in(const DdsPixels& format, const EditedPixels& edit) {
  using enum BlockFormat;
  const auto* packed = std::get_if<PixelFormat>(&format.format);
  const bool is_opaque = !format.has_alpha() || format.is(bc4) || format.is(bc5);
  const bool is_cutout = packed != nullptr ? std::has_single_bit(packed->alpha) : format.is(bc1);
  const bool is_grey = packed != nullptr ? packed->red == packed->green : format.is(bc4);
  const bool lacks_blue = packed != nullptr ? packed->blue == 0 : format.is(bc5);
  std::string_view lost;
  for_each_changed(edit.changed, [&](std::size_t at) {
    const Rgba color = edit.pixels.colors()[at];
    if (color.a != 255 && (is_opaque || (is_cutout && color.a != 0))) {
      lost = is_opaque ? "transparency" : "partial transparency";
    } else if (color.a != 0 && is_grey && (color.r != color.g || color.r != color.b)) {
      lost = "colour";
    } else if (color.a != 0 && lacks_blue && color.b != 0) {
      lost = "blue";
    }
  });
  return lost;
}

/// The edited file, if it is a DDS whose pixels can go in as they are.
std::optional<DdsFile> file_stored_like(const Dds& stored, const ImageEdit& edit) {
  if (edit.file.type != ImageFile::Type::dds) {
    return std::nullopt;
  }
  const Source source(edit.name, edit.file.bytes);
  const Dds dds = read_dds(source);
  if (dds.picture_count() > 1) {
    fail(Code::unfit, "it holds {} pictures, and stands for one", dds.picture_count());
  }
  if (!dds.is_stored_like(stored)) {
    return std::nullopt;
  }
  return DdsFile{dds, source};
}

/// The levels of one picture while edits are made to them, the largest first.
class LevelEditor {
 public:
  explicit LevelEditor(std::vector<DdsLevel> levels) : levels_(std::move(levels)), stored_(read_levels(levels_)) {
    for (const Blob& level : stored_) {
      bytes_.emplace_back(std::from_range, level.bytes());
    }
  }

  /// The edit is of a level that exists. It reaches all below that.
  void apply(ImageEdit& edit, Diagnostics& diagnostics) {
    const std::size_t first = std::ranges::find(levels_, size_of(edit.pixels), &DdsLevel::size) - levels_.begin();
    const Dds& format = levels_.at(first).dds();
    if (const std::optional<DdsFile> file = file_stored_like(format, edit)) {
      take_levels(first, *file);
      edit.pixels = decoded(first, bytes_[first]);
      return;
    }
    if (first > 0) {
      // An edit of a larger level may have reached this one.
      Pixels now = decoded(first, bytes_[first]);
      for_each_changed(edit.changed, [&](std::size_t at) { now.colors()[at] = edit.pixels.colors()[at]; });
      edit.pixels = std::move(now);
    }
    if (!has_changes(edit)) {
      return;
    }
    format.require_encodable("take the original out with --to dds, and save the edit as a DDS file of that format");
    if (const std::string_view lost = lost_in(format, edit); !lost.empty()) {
      diagnostics.warn(Code::approximated,
                       fmt::format("{}: its {} is lost in {} pixels", edit.name, lost, format.format_name), edit.name);
    }
    rebuild_from(first + 1, edit);
    format.patch(bytes_[first], edit);
  }

  std::vector<Splice> splices() && {
    std::vector<Splice> changed;
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      if (chars_of(bytes_[i]) != chars_of(stored_[i].bytes())) {
        changed.emplace_back(levels_[i].extent(), Blob::own(std::move(bytes_[i])));
      }
    }
    return changed;
  }

  std::vector<Blob> levels() && {
    std::vector<Blob> all;
    for (Buffer& level : bytes_) {
      all.push_back(Blob::own(std::move(level)));
    }
    return all;
  }

 private:
  Pixels decoded(std::size_t level, Bytes bytes) const {
    return to_rgba(levels_[level].dds().decode(bytes, levels_[level].size.x, levels_[level].size.y));
  }

  /// A level that decodes as it did keeps its bytes. Those that `file` lacks are made from its last.
  void take_levels(std::size_t next, const DdsFile& file) {
    std::optional<EditedPixels> last;
    for (const DdsLevel& given : mip_chain({&file, 1}, 0)) {
      const auto fits = [&] {
        return next < levels_.size() && levels_[next].size == given.size &&
               levels_[next].dds().is_stored_like(file.dds);
      };
      if (!fits()) {
        continue;
      }
      const Blob bytes = given.read();
      last = with_changes_from(decoded(next, bytes_[next]), decoded(next, bytes.bytes()));
      for (const bool is_new = has_changes(*last); fits(); ++next) {
        if (is_new) {
          bytes_[next].assign_range(bytes.bytes());
        }
      }
    }
    if (last && has_changes(*last)) {
      rebuild_from(next, *last);
    }
  }

  /// Each level is made from the one above before that is encoded, so that errors do not add up.
  void rebuild_from(std::size_t first, const EditedPixels& above) {
    std::vector<EditedPixels> made;
    for (std::size_t i = first; i < levels_.size(); ++i) {
      levels_[i].dds().require_encodable("save the edit with all its mip levels");
      made.push_back(next_level(made.empty() ? above : made.back(), decoded(i, bytes_[i])));
    }
    for (std::size_t i = first; i < levels_.size(); ++i) {
      levels_[i].dds().patch(bytes_[i], made[i - first]);
    }
  }

  std::vector<DdsLevel> levels_;
  std::vector<Blob> stored_;
  std::vector<Buffer> bytes_;
};

/// Only a DDS file that stands alone has nothing around it that might hold its size.
bool can_be_resized(std::span<const DdsFile> files) {
  const Dds& dds = files.front().dds;
  return files.size() == 1 && dds.is_plain() && !dds.is_volume && dds.pixel_offset == dds.header.size();
}

/// The whole file anew. It has as many levels as before, or all if it had all.
Splice resized(const DdsFile& old, ImageEdit& edit, Diagnostics& diagnostics) {
  const glm::uvec2 size = size_of(edit.pixels);
  const auto is_whole_blocks = [](glm::uvec2 sides) { return sides.x % 4 == 0 && sides.y % 4 == 0; };
  if (std::holds_alternative<BlockFormat>(old.dds.format) && is_whole_blocks(old.dds.level_size(0)) &&
      !is_whole_blocks(size)) {
    fail(Code::unfit, "it is {} x {}, but {} needs multiples of 4, such as the original's {} x {}", size.x, size.y,
         old.dds.format_name, old.dds.width, old.dds.height);
  }
  Dds dds = old.dds;
  const bool had_all = dds.mip_count > 1 && dds.mip_count >= full_mip_count(dds.level_size(0));
  dds.mip_count = had_all ? full_mip_count(size) : std::min(dds.mip_count, full_mip_count(size));
  dds.width = size.x;
  dds.height = size.y;
  dds.pixel_offset = 0;
  const DdsFile blank{dds, Source("", Blob::own(Buffer(dds.chain_bytes())))};
  LevelEditor editor(stored_levels({&blank, 1}, 0));
  editor.apply(edit, diagnostics);
  Buffer bytes;
  for (const Blob& piece : write_dds_like(dds.header.bytes(), size.x, size.y, std::move(editor).levels())) {
    bytes.append_range(piece.bytes());
  }
  return {Extent{old.source.path(), 0, old.source.size()}, Blob::own(std::move(bytes))};
}

void require_fit(const Dds& dds, const ImageEdit& edit) {
  if (const glm::uvec2 size = dds.level_size(static_cast<std::uint32_t>(edit.level)); size_of(edit.pixels) != size) {
    fail(Code::unfit, "it is {} x {}, but must stay {} x {}", edit.pixels.width(), edit.pixels.height(), size.x,
         size.y);
  }
  if (dds.is_volume && dds.mip_count > 1 && has_changes(edit)) {
    fail(Code::unsupported, "a volume with mip levels cannot be put back");
  }
}

}  // namespace

std::vector<Splice> put_into_dds(std::span<const DdsFile> files, std::span<ImageEdit> edits, Diagnostics& diagnostics) {
  const DdsFile& top = files.front();
  if (edits.size() == 1 && edits[0].level == 0 && size_of(edits[0].pixels) != top.dds.level_size(0) &&
      can_be_resized(files)) {
    return {within(edits[0].name, [&] { return resized(top, edits[0], diagnostics); })};
  }
  std::vector<Splice> splices;
  for (auto edit = edits.begin(); edit != edits.end();) {
    const std::size_t picture = edit->record;
    LevelEditor editor(stored_levels(files, picture));
    for (; edit != edits.end() && edit->record == picture; ++edit) {
      within(edit->name, [&] {
        require_fit(top.dds, *edit);
        editor.apply(*edit, diagnostics);
      });
    }
    splices.append_range(std::move(editor).splices());
  }
  return splices;
}

}  // namespace ripkit
