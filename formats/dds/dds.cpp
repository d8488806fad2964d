// DirectDraw Surface: the loose textures of many of these games.
#include "dds/dds.hpp"

#include "base/text.hpp"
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
  const Blob bytes = context.source.read();
  const Dds dds = read_dds(Reader(bytes.bytes(), std::endian::little, context.outline));
  context.outline.set("width", dds.width);
  context.outline.set("height", dds.height);
  context.outline.set("pixels", dds.format_name);
  context.outline.set("mips", dds.mip_count);
  if (!dds.decodable()) {
    fail(Code::unsupported, "ripkit does not decode DDS pixel format {}", dds.format_name);
  }
  return {.image = Image{std::string(file_stem(context.source.name())), dds.width, dds.height,
                         [bytes, dds] { return decode(dds); }}};
}

}  // namespace

const Format& image_format() {
  static const Format format{
      .name = "dds",
      .description = "DirectDraw Surface texture",
      .versions = {{"BC1, BC3", true, "as found inside other formats"},
                   {"BC2, BC4, BC5, BC7, uncompressed", false, ""}},
      .own_names = {"*.dds"},
      .probe = probe,
      .parse = parse,
  };
  return format;
}

}  // namespace ripkit::dds
