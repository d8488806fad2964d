#include "ea/scene/pictures.hpp"

#include "base/names.hpp"
#include "base/text.hpp"
#include "ea/scene/decode.hpp"
#include "ea/scene/shape_decoder.hpp"
#include "ea/scene/shape_store.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {

std::string ShapePictures::name_of(std::size_t position) const {
  const ShapeEntry& entry = archive_.entries.at(position);
  const bool has_long_name = entry.records && !entry.records->long_name.empty();
  const std::string_view label = trim(has_long_name ? entry.records->long_name : entry.name);
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(archive_.entries.size() - 1).size());
  return legal_name(fmt::format("{:0{}}{}{}", position, digits, label.empty() ? "" : "_", label));
}

std::vector<Image> ShapePictures::images_of(std::size_t position) {
  const RecordChain& chain = archive_.entries.at(position).chain();
  if (!chain.head.is_image()) {
    return {};
  }
  const auto shape = std::make_shared<const ShapeDecoder>(archive_, chain, palettes_, options_.color_key);
  // A 4-bit font needs no palette: its values are coverage, which is what grey shows.
  if (shape->lacks_palette && !(archive_.is_font() && shape->type().bits_per_pixel() == 4)) {
    ++without_palette_;
  }
  if (!store_) {
    store_ = shape_store(chain.head.file->source, archive_.is_font(), options_);
  }
  if (!diagnostics_.applied().contains("--color-key") && shape->is_keyed()) {
    diagnostics_.mark_applied("--color-key");
  }
  const std::string name = name_of(position);
  remark_on(chain, shape->levels, name);
  std::vector<Image> images;
  for (std::size_t i = 0; i < (options_.mips ? shape->levels.size() : 1); ++i) {
    Image& image = images.emplace_back(i == 0 ? name : fmt::format("{}.mip{}", name, i), shape->levels[i].width,
                                       shape->levels[i].height, [shape, i] { return shape->decode(i); });
    image.origin = {store_, chain.head.offset, i};
  }
  return images;
}

void ShapePictures::warn_of_missing_palettes() const {
  if (without_palette_ > 0) {
    diagnostics_.warn(Code::missing_companion,
                      fmt::format("no palette for {}, so the indices are written as grey (--palette FILE names one)",
                                  counted(without_palette_, "image")));
  }
}

void ShapePictures::remark_on(const RecordChain& chain, const std::vector<MipLevel>& levels,
                              const std::string& name) const {
  const std::string subject = archive_.is_font() ? "" : name;
  if (chain.cut_short) {
    diagnostics_.warn(Code::truncated, name + ": the data ends before its attachments", subject);
  }
  warn_if_unconfirmed(chain.head, *levels.front().type, diagnostics_);
  if (options_.mips && levels.size() > 1) {
    diagnostics_.mark_applied("--mips");
    if (archive_.magic == "SHPI") {
      warn_unconfirmed(diagnostics_, "the mip levels of SHPI archives");
    }
  }
  if (chain.head.transposed) {
    diagnostics_.warn(Code::unconfirmed, name + ": is marked as transposed, and is written as it is stored", subject);
  }
  if (options_.mips && levels.size() <= chain.head.extra_levels) {
    diagnostics_.note(Code::left_out, name + ": the mip levels that it declares fit no known layout", subject);
  } else if (!options_.mips && levels.size() > 1) {
    diagnostics_.note(Code::left_out, "left out: mip levels (add --mips)");
  }
}

}  // namespace ripkit::ea
