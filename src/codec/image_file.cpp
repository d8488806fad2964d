#include "codec/image_file.hpp"

#include "base/reader.hpp"
#include "base/text.hpp"
#include "codec/dds_images.hpp"
#include "codec/jpeg_file.hpp"
#include "codec/png_file.hpp"
#include "codec/png_store.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

Pixels decode_file(const ImageFile& file) {
  if (file.type == ImageFile::Type::dds) {
    const Source source("", file.bytes);
    return decode(first_image(read_dds(source), source).load());
  }
  return file.type == ImageFile::Type::png ? decode_png(file.bytes.bytes()) : decode_jpeg(file.bytes.bytes());
}

}  // namespace

OpenedImage open_image(const Source& source, Diagnostics& diagnostics) {
  const auto opened = [&](glm::uvec2 size, bool has_alpha, std::function<Picture()> load, ImageOrigin origin = {}) {
    return OpenedImage{
        Image{std::string(file_stem(source.name())), size.x, size.y, std::move(load), source.path(), std::move(origin)},
        has_alpha};
  };
  const Blob head = source.head(dds_header_size);
  if (starts_with(head.bytes(), png_magic)) {
    const PngHeader header = read_png_header(head.bytes());
    return opened({header.width, header.height}, png_has_alpha(source, head),
                  [source] { return ImageFile{ImageFile::Type::png, source.read()}; }, {png_store(source)});
  }
  if (starts_with(head.bytes(), jpeg_magic)) {
    const ImageFile file{ImageFile::Type::jpeg, source.read()};
    return opened(check_jpeg(file.bytes.bytes()), false, [file] { return file; });
  }
  if (starts_with(head.bytes(), "DDS ")) {
    const Dds dds = read_dds(Reader(head.bytes()), source);
    warn_if_unconfirmed(dds, diagnostics);
    warn_if_several(dds, source.name(), diagnostics);
    Image image = first_image(dds, source);
    image.identity = source.path();
    return {std::move(image), dds.has_alpha()};
  }
  if (head.size() == 0) {
    fail(Code::truncated, "the file is empty");
  }
  fail(Code::unsupported, "offset 0x0: expected a PNG, JPEG or DDS image");
}

OpenedImage open_image(const Source& source) {
  Diagnostics unheard;
  return open_image(source, unheard);
}

void check_intact(const ImageFile& file) {
  if (file.type == ImageFile::Type::png) {
    check_png(file.bytes.bytes());
  } else if (file.type == ImageFile::Type::jpeg) {
    decode_jpeg(file.bytes.bytes());  // JPEG has no checksums
  }
}

Pixels decode(Picture picture) {
  Pixels* pixels = std::get_if<Pixels>(&picture);
  return pixels != nullptr ? to_rgba(std::move(*pixels)) : decode_file(std::get<ImageFile>(picture));
}

Image derive(const Image& original, std::string_view purpose, std::function<Pixels(Pixels)> change) {
  return {fmt::format("{}-{}", original.name, purpose), original.width, original.height,
          [load = original.load, change = std::move(change)] { return change(decode(load())); },
          original.identity.empty() ? "" : fmt::format("{}:{}", purpose, original.identity)};
}

}  // namespace ripkit
