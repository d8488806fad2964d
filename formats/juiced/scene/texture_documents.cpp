// A DDT, and the textures that a D8W lists.
#include "juiced/scene/readers.hpp"
#include "juiced/scene/track_materials.hpp"

namespace ripkit::juiced {
namespace {

class TextureDocument final : public Document {
 public:
  explicit TextureDocument(const ReadContext& context) : image_(open_ddt(context.source, context.outline).image) {}

  Asset build(const BuildContext& /*context*/) const override { return {.image = image_}; }

 private:
  Image image_;
};

class TrackTexturesDocument final : public Document {
 public:
  explicit TrackTexturesDocument(const ReadContext& context)
      : name_(context.source.name()), directory_(read_d8w(context.source.read(), context.outline)) {}

  void link(const LinkContext& context) override {
    pixels_ = link_pixels(context.companions, name_).file_or_warn(context.diagnostics);
  }

  Asset build(const BuildContext& context) const override {
    Asset asset;
    for (Index i = 0; pixels_ && i < directory_.entries.size(); ++i) {
      if (const auto texture = open_track_texture(directory_, i, *pixels_, Level::error, context.diagnostics)) {
        asset.images.push_back(texture->image);
      }
    }
    return asset;
  }

 private:
  std::string name_;
  TextureDirectory directory_;
  std::optional<Source> pixels_;
};

}  // namespace

std::unique_ptr<Document> read_texture_document(const ReadContext& context) {
  return read_as<TextureDocument>(context);
}

std::unique_ptr<Document> read_track_textures_document(const ReadContext& context) {
  return read_as<TrackTexturesDocument>(context);
}

}  // namespace ripkit::juiced
