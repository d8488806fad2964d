// DirectDraw Surface: the loose textures of many of these games.
#include "dds/dds.hpp"

#include "base/text.hpp"
#include "codec/dds_images.hpp"

namespace ripkit::dds {
namespace {

Match probe(const Probe& file) {
  // VDrift goes by content, so its data has PNGs that are called .dds.
  if (starts_with(file.head, "\x89PNG")) {
    return Match::namesake;
  }
  return starts_with(file.head, {"DDS |\0\0\0", 8}) ? Match::certain : Match::no;
}

class DdsDocument final : public Document {
 public:
  explicit DdsDocument(const ReadContext& context) : source_(context.source), dds_(read_dds(source_, context.outline)) {
    describe(dds_, context.outline);
  }

  Asset build(const BuildContext& context) const override {
    warn_if_unconfirmed(dds_, context.diagnostics);
    DdsTexture texture{std::string(file_stem(source_.name()))};
    texture.files.emplace_back(dds_, source_);
    return build_pictures(std::move(texture), context);
  }

 private:
  Source source_;
  Dds dds_;
};

}  // namespace

std::span<const Format> formats() {
  static const Format format{
      .name = "dds",
      .description = "DirectDraw Surface texture",
      .versions = {{"BC1, BC2, BC3, uncompressed", true, "no real file had a DX10 header"},
                   {"cube maps", true, ""},
                   {"BC4, BC5, BC7", false, ""},
                   {"paletted, signed, premultiplied", false, ""},
                   {"arrays, volumes", false, ""}},
      .own_names = {"*.dds"},
      .probe = probe,
      .reader = DocumentReader{.read = read_as<DdsDocument>, .kind = AssetKind::images},
  };
  return {&format, 1};
}

}  // namespace ripkit::dds
