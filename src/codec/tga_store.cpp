#include "codec/tga_store.hpp"

#include "base/reader.hpp"
#include "codec/changed_pixels.hpp"

namespace ripkit {
namespace {

class TgaStore final : public ImageStore {
 public:
  explicit TgaStore(Source source) : source_(std::move(source)) {}

  Extent extent_of(std::size_t /*record*/) const override { return {source_.path(), 0, source_.size()}; }

  std::vector<Splice> put(std::span<ImageEdit> edits, Diagnostics& /*diagnostics*/) const override {
    std::vector<Splice> splices;
    for (const ImageEdit& edit : edits) {
      if (std::ranges::contains(edit.changed, 1)) {
        splices.push_back(within(edit.name, [&] { return splice_for(edit); }));
      }
    }
    return splices;
  }

 private:
  Splice splice_for(const EditedPixels& edit) const {
    constexpr std::size_t header_size = 18;
    constexpr std::uint8_t true_color = 2;
    const Blob head = source_.head(header_size);
    const Reader header(head.bytes());
    const std::uint8_t type = header.at(2).u8();
    const std::uint8_t depth = header.at(16).u8();
    if (type != true_color || depth != 32) {
      fail(Code::unsupported, "a TGA of image type {} with {} bits is not written; replace {} itself", type, depth,
           source_.name());
    }
    const std::size_t width = header.at(12).u16();
    const std::size_t height = header.at(14).u16();
    if (edit.pixels.width() != width || edit.pixels.height() != height) {
      fail(Code::unfit, "it must stay {} x {}; for another size, replace {} itself", width, height, source_.name());
    }
    const bool runs_upward = bits(header.at(17).u8(), 5, 1) == 0;
    const Extent extent{source_.path(), header_size + header.at(0).u8(), 4 * width * height};
    Buffer bytes(std::from_range, source_.read(extent.offset, extent.size).bytes());
    for_each_changed(edit.changed, [&](std::size_t i) {
      const Rgba color = edit.pixels.colors()[i];
      const std::size_t row = runs_upward ? height - 1 - i / width : i / width;
      std::ranges::copy(std::array{color.b, color.g, color.r, color.a}, &bytes[4 * (row * width + i % width)]);
    });
    return {extent, Blob::own(std::move(bytes))};
  }

  Source source_;
};

}  // namespace

std::shared_ptr<const ImageStore> tga_store(const Source& source) { return std::make_shared<const TgaStore>(source); }

}  // namespace ripkit
