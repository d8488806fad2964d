// DirectDraw Surface: the loose textures of many of these games.
#include "dds/dds.hpp"

#include "codec/dds.hpp"

namespace ripkit::dds {
namespace {

Match probe(const Probe& file) {
  // VDrift goes by content, so its data has PNGs that are called .dds.
  if (starts_with(file.head, "\x89PNG")) {
    return Match::namesake;
  }
  return starts_with(file.head, {"DDS |\0\0\0", 8}) ? Match::certain : Match::no;
}

Asset parse(Context& context) {
  const Dds dds = read_dds(context.source, context.outline);
  describe(dds, context.outline);
  warn_if_unconfirmed(dds, context.diagnostics);
  if (dds.is_plain()) {
    return {.image = first_image(dds, context.source)};
  }
  return {.images = all_images(dds, context.source, context.diagnostics)};
}

}  // namespace

const Format& image_format() {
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
      .parse = parse,
  };
  return format;
}

}  // namespace ripkit::dds
