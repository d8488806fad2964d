#include "codec/png_store.hpp"

#include <algorithm>

#include "codec/png_file.hpp"
#include "codec/png_writer.hpp"

namespace ripkit {
namespace {

/// 8-bit RGB or RGBA without interlacing, which the simplest of a game's loaders reads.
bool is_plain_png(const ImageFile& file) {
  if (file.type != ImageFile::Type::png) {
    return false;
  }
  constexpr std::uint8_t rgb = 2;
  constexpr std::uint8_t rgba = 6;
  const PngHeader header = read_png_header(file.bytes.bytes());
  // RGB may name a transparent colour, which such a loader would miss.
  const bool is_true_color =
      header.color_type == rgba || (header.color_type == rgb && !png_has_alpha({"", file.bytes}, file.bytes));
  return is_true_color && header.depth == 8 && !header.interlaced;
}

class PngStore final : public ImageStore {
 public:
  explicit PngStore(const Source& source) : whole_{source.path(), 0, source.size()} {}

  Extent extent_of(std::size_t /*record*/) const override { return whole_; }

  std::vector<Splice> put(std::span<ImageEdit> edits, Diagnostics& /*diagnostics*/) const override {
    std::vector<Splice> splices;
    for (const ImageEdit& edit : edits) {
      if (std::ranges::contains(edit.changed, 1)) {
        splices.emplace_back(whole_,
                             is_plain_png(edit.file) ? edit.file.bytes : encode_png(edit.pixels, Effort::thorough));
      }
    }
    return splices;
  }

 private:
  Extent whole_;
};

}  // namespace

std::shared_ptr<const ImageStore> png_store(const Source& source) { return std::make_shared<const PngStore>(source); }

}  // namespace ripkit
