#include "ea/scene/shape_store.hpp"

#include <ranges>

#include "base/lazy.hpp"
#include "codec/dds_writer.hpp"
#include "ea/scene/decode.hpp"
#include "ea/scene/shape_rewrite.hpp"
#include "model/pixels.hpp"

namespace ripkit::ea {
namespace {

/// An archive, with what putting pictures back needs to know of it as a whole.
struct StoredShapes {
  explicit StoredShapes(ShapeArchive shapes) : archive(std::move(shapes)) {
    for (const auto& [position, entry] : std::views::enumerate(archive.entries)) {
      if (entry.records && positions.try_emplace(entry.offset, position).second && entry.records->palette) {
        ++palette_users[entry.records->palette->offset];
      }
    }
  }

  const RecordChain& chain_at(std::uint64_t offset) const { return archive.entries[positions.at(offset)].chain(); }

  /// Whether its palette follows it, and no other entry links to that.
  bool owns_palette(const RecordChain& image) const {
    return image.palette && image.palette->offset > image.head.offset && palette_users.at(image.palette->offset) == 1;
  }

  ShapeArchive archive;
  /// In the directory, by offset.
  std::map<std::uint64_t, std::size_t> positions;
  std::map<std::uint64_t, std::size_t> palette_users;
};

class ShapeStore final : public ImageStore {
 public:
  // The headers are read again, so that a plain conversion does not pay for a copy of them.
  ShapeStore(const Source& source, bool is_font, Options options)
      : shapes_([source, is_font] { return StoredShapes(is_font ? read_font(source) : read_shape_archive(source)); }),
        options_(std::move(options)) {}

  Extent extent_of(std::size_t record) const override {
    const ShapeRecord& head = shapes_->chain_at(record).head;
    return {head.file->source.path(), head.offset, head.end - head.offset};
  }

  std::vector<Blob> as_dds(std::size_t record) const override {
    Diagnostics told_by_build;
    Palettes palettes(shapes_->archive, options_, told_by_build);
    const ShapeDecoder shape(shapes_->archive, shapes_->chain_at(record), palettes, options_.color_key);
    if (const auto* blocks = shape.type().as<DxtBlocks>()) {
      const Blob payload = read_payload(shape.record, shape.levels.back().end(), "pixels");
      std::vector<Blob> levels;
      for (const MipLevel& level : shape.levels) {
        levels.push_back(standard_blocks(level, payload));
      }
      return write_dds({.format = blocks->format}, shape.record.width, shape.record.height, std::move(levels));
    }
    if (shape.levels.size() == 1) {
      return {};
    }
    std::vector<Pixels> levels;
    for (std::size_t number = 0; number < shape.levels.size(); ++number) {
      levels.push_back(to_rgba(shape.decode(number)));
    }
    return write_uncompressed_dds(std::move(levels));
  }

  std::vector<Splice> put(std::span<ImageEdit> edits, Diagnostics& diagnostics) const override {
    const ShapeArchive& archive = shapes_->archive;
    Diagnostics told_by_build;
    Palettes palettes(archive, options_, told_by_build);
    ShapeChanges changes;
    std::string resized_name;
    while (!edits.empty()) {
      const ImageEdit& first = edits.front();
      const auto end = std::ranges::find_if(edits, [&](const ImageEdit& edit) { return edit.record != first.record; });
      const RecordChain& chain = shapes_->chain_at(first.record);
      within(first.name, [&] {
        const EditedShape shape{archive, chain, palettes, options_.color_key, shapes_->owns_palette(chain)};
        rewrite_shape(shape, {edits.begin(), end}, changes, diagnostics);
      });
      if (resized_name.empty() && !changes.resized.empty()) {
        resized_name = first.name;
      }
      edits = {end, edits.end()};
    }
    changes.splices.append_range(
        within(resized_name, [&] { return resize_images(archive, std::move(changes.resized)); }));
    return std::move(changes.splices);
  }

 private:
  Lazy<StoredShapes> shapes_;
  Options options_;
};

}  // namespace

std::shared_ptr<const ImageStore> shape_store(const Source& source, bool is_font, const Options& options) {
  return std::make_shared<const ShapeStore>(source, is_font, options);
}

}  // namespace ripkit::ea
