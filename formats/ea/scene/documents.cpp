#include "ea/scene/documents.hpp"

#include "base/attempt.hpp"
#include "codec/image_file.hpp"
#include "ea/files/compression.hpp"
#include "ea/files/containers.hpp"
#include "ea/scene/pictures.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/format.hpp"

namespace ripkit::ea {
namespace {

class ShapeDocument final : public Document {
 public:
  explicit ShapeDocument(ShapeArchive archive) : archive_(std::move(archive)) {}

  Asset build(const BuildContext& context) const override {
    ShapePictures pictures(archive_, context.options.ea, context.diagnostics);
    std::vector<Image> images;
    for (std::size_t i = 0; i < archive_.entries.size(); ++i) {
      const auto add = [&] { images.append_range(pictures.images_of(i)); };
      if (archive_.is_font()) {
        add();  // a font is its one picture, so it fails with it
      } else {
        try_piece(pictures.name_of(i), context.diagnostics, add, {Level::error});
      }
    }
    pictures.warn_of_missing_palettes();
    const bool is_one_picture = archive_.is_font() && images.size() == 1;
    return is_one_picture ? Asset{.image = std::move(images.front())} : Asset{.images = std::move(images)};
  }

 private:
  ShapeArchive archive_;
};

/// A PNG in a SimCity 4 package. No format claims PNGs, because a loose one needs no converting.
class PngMember final : public Document {
 public:
  explicit PngMember(const ReadContext& context) {
    const Source& stored = context.source;
    const bool packed = is_compressed(stored.head(2).bytes());
    image_ = open_image(packed ? stored.member(stored.name(), unpack_input(context)) : stored).image;
    image_.identity.clear();  // a package may use the same three numbers twice
    context.outline.set("width", image_.width);
    context.outline.set("height", image_.height);
  }

  Asset build(const BuildContext& /*context*/) const override { return {.image = image_}; }

 private:
  Image image_;
};

}  // namespace

std::unique_ptr<Document> open_shapes(const ReadContext& context) {
  ShapeArchive archive = read_shape_archive(context.source, context.outline);
  if (archive.magic != "SHPI" && archive.magic != "SHPS") {
    warn_unconfirmed(context.diagnostics, archive.magic + " archives");
  }
  return std::make_unique<ShapeDocument>(std::move(archive));
}

std::unique_ptr<Document> open_font(const ReadContext& context) {
  return std::make_unique<ShapeDocument>(read_font(context.source, context.outline));
}

std::unique_ptr<Archive> open_dbpf(const ReadContext& context) {
  auto [members, rewrite] = read_dbpf(context);
  for (Member& member : members) {
    member.read = member.name.ends_with(".png") ? &read_as<PngMember> : nullptr;
  }
  return std::make_unique<PlainArchive>(std::move(members), std::move(rewrite));
}

}  // namespace ripkit::ea
