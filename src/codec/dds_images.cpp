#include "codec/dds_images.hpp"

#include "base/text.hpp"
#include "codec/dds_edit.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// A record is the number of a picture.
class DdsStore final : public ImageStore {
 public:
  explicit DdsStore(DdsTexture texture) : texture_(std::move(texture)) { largest().dds.require_decodable(); }

  const std::string& name() const { return texture_.name; }
  const DdsFile& largest() const { return texture_.files.front(); }
  std::vector<DdsLevel> chain_of(std::size_t record) const { return mip_chain(texture_.files, record); }

  Extent extent_of(std::size_t record) const override { return top_level(largest(), record).extent(); }
  std::vector<Blob> as_dds(std::size_t record) const override { return write_dds(chain_of(record)); }

  std::vector<Splice> put(std::span<ImageEdit> edits, Diagnostics& diagnostics) const override {
    std::vector<Splice> splices = put_into_dds(texture_.files, edits, diagnostics);
    if (!splices.empty()) {
      diagnostics.merge(texture_.caveats);
    }
    return splices;
  }

 private:
  DdsTexture texture_;
};

/// `level` points into the store of `origin`, which the image therefore keeps alive.
Image image_of_level(std::string name, const DdsLevel& level, const ImageOrigin& origin) {
  const auto load = [level, owner = origin.store] {
    return level.dds().decode(level.read().bytes(), level.size.x, level.size.y);
  };
  return {.name = std::move(name), .width = level.size.x, .height = level.size.y, .load = load, .origin = origin};
}

Image top_image(const std::shared_ptr<const DdsStore>& store, std::size_t record, std::string name) {
  return image_of_level(std::move(name), top_level(store->largest(), record), ImageOrigin{store, record});
}

std::string picture_name(const Dds& dds, std::uint64_t number) {
  const std::size_t per_layer = std::max<std::size_t>(dds.faces.size(), 1);
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(dds.layers - 1).size());
  std::string layer = fmt::format("{}{:0{}}", dds.is_volume ? "slice" : "layer", number / per_layer, digits);
  if (dds.faces.empty()) {
    return layer;
  }
  return fmt::format("{}{}", dds.layers > 1 ? layer + "_" : "", dds.faces[number % per_layer]);
}

std::uint64_t count_whole_pictures(const DdsFile& file, Diagnostics& diagnostics) {
  const auto& [dds, source] = file;
  const std::uint64_t after_first = source.size() - dds.pixel_offset - dds.size_of(dds.width, dds.height);
  const std::uint64_t whole = std::min(dds.picture_count(), 1 + after_first / dds.picture_stride());
  check_limit(whole, limits::members, "pictures in one DDS file");
  if (whole < dds.picture_count()) {
    diagnostics.error(Code::truncated, fmt::format("the data ends at {:#x}, after {} of {} pictures", source.size(),
                                                   whole, dds.picture_count()));
  }
  return whole;
}

}  // namespace

Image first_image(DdsTexture texture) {
  const auto store = std::make_shared<const DdsStore>(std::move(texture));
  return top_image(store, 0, store->name());
}

Image first_image(const Dds& dds, const Source& source) {
  DdsTexture texture{std::string(file_stem(source.name()))};
  texture.files.emplace_back(dds, source);
  return first_image(std::move(texture));
}

std::vector<Image> mip_images(const Image& top, std::string_view prefix, const BuildContext& context) {
  const auto* store = dynamic_cast<const DdsStore*>(top.origin.store.get());
  if (!context.options.mips || store == nullptr) {
    return {};
  }
  const std::vector<DdsLevel> chain = store->chain_of(top.origin.record);
  std::vector<Image> images;
  for (ImageOrigin origin = top.origin; ++origin.level < chain.size();) {
    images.push_back(image_of_level(fmt::format("{}mip{}", prefix, origin.level), chain[origin.level], origin));
    context.diagnostics.mark_applied("--mips");
  }
  return images;
}

Asset build_pictures(DdsTexture texture, const BuildContext& context) {
  const auto store = std::make_shared<const DdsStore>(std::move(texture));
  const Dds& dds = store->largest().dds;
  Asset asset;
  if (dds.is_plain()) {
    asset.image = top_image(store, 0, store->name());
    asset.images = mip_images(*asset.image, "", context);
    return asset;
  }
  const std::uint64_t count = count_whole_pictures(store->largest(), context.diagnostics);
  for (std::uint64_t i = 0; i < count; ++i) {
    const Image top = top_image(store, i, picture_name(dds, i));
    asset.images.push_back(top);
    asset.images.append_range(mip_images(top, top.name + ".", context));
  }
  return asset;
}

}  // namespace ripkit
