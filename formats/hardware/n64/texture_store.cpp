#include "hardware/n64/texture_store.hpp"

#include "hardware/n64/texture_writer.hpp"

namespace ripkit::n64 {
namespace {

/// It has no file if the bytes lie in none.
FileRange range_of(const Location& start, std::size_t size) {
  if (start.source == nullptr || start.bytes.empty()) {
    return {};
  }
  return {*start.source, start.offset, std::min(size, start.bytes.size())};
}

}  // namespace

Image StoredTexture::image() const {
  return {name, pixels->width(), pixels->height(), [shared = pixels] { return *shared; }};
}

Index TextureStore::add(const LoadedBytes& texels, const LoadedBytes& palette, TextureRecipe recipe) {
  const Location& start = texels.start;
  std::pair source(reinterpret_cast<std::uintptr_t>(start.bytes.data()), std::move(recipe));
  if (const auto known = by_source_.find(source); known != by_source_.end()) {
    return known->second;
  }
  const TextureRecipe& wanted = source.second;
  // Even a tiny texture costs this much, which bounds the number of textures too.
  constexpr std::uint64_t least_cost = 1024;
  charge(std::max(std::uint64_t{wanted.size[0]} * wanted.size[1], least_cost));
  StoredTexture made{fmt::format("{}_{:06X}_{}", start.file, start.offset, wanted.layout.format.name()),
                     std::make_shared<const Pixels>(wanted.repeated(decode_texels(wanted.layout, start.bytes)))};
  if (const FileRange range = range_of(start, wanted.layout.size_in_bytes()); range.file) {
    made.copies.push_back(std::make_shared<const TexturePlace>(wanted, range, std::min(texels.size, range.size),
                                                               range_of(palette.start, palette.size)));
  }
  const Index texture = keep(std::move(made));
  by_source_.emplace(std::move(source), texture);
  return texture;
}

std::vector<Index> TextureStore::merge(const TextureStore& other) {
  std::vector<Index> indices;
  for (const StoredTexture& texture : other.textures_) {
    const Index first_unused = textures_.size();
    if (indices.emplace_back(keep(texture)) == first_unused) {
      charge(texture.pixels->count());
    }
  }
  return indices;
}

Index TextureStore::keep(StoredTexture texture) {
  const Pixels& pixels = *texture.pixels;
  const Content content{pixels.width(), chars_of(pixels.bytes()), chars_of(bytes_of(pixels.palette))};
  if (const auto twin = by_content_.find(content); twin != by_content_.end()) {
    textures_[twin->second].copies.append_range(texture.copies);
    return twin->second;
  }
  textures_.push_back(std::move(texture));
  return by_content_[content] = textures_.size() - 1;
}

std::vector<Image> TextureStore::images(std::vector<PaletteScope> scopes) const {
  std::vector<Image> images;
  std::vector<TextureCopies> copies;
  for (const StoredTexture& texture : textures_) {
    images.push_back(texture.image());
    copies.push_back(texture.copies);
  }
  set_origins(images, std::move(copies), std::move(scopes));
  return images;
}

void TextureStore::charge(std::uint64_t pixels) {
  check_limit(pixels_ + pixels, pixel_limit_, "texture pixels");
  pixels_ += pixels;
}

}  // namespace ripkit::n64
