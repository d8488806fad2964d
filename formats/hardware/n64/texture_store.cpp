#include "hardware/n64/texture_store.hpp"

#include "model/pixels.hpp"

namespace ripkit::n64 {
namespace {

Pixels make_pixels(const TextureRecipe& recipe, Bytes texels) {
  Pixels decoded = decode_texels(recipe.layout, texels);
  if (recipe.size == std::array{decoded.width(), decoded.height()}) {
    return decoded;
  }
  const Pixels stored = to_rgba(std::move(decoded));
  const Axis across{stored.width(), recipe.repeats[0]};
  const Axis down{stored.height(), recipe.repeats[1]};
  Pixels repeated(recipe.size[0], recipe.size[1]);
  for (std::uint32_t y = 0; y < repeated.height(); ++y) {
    for (std::uint32_t x = 0; x < repeated.width(); ++x) {
      repeated.colors()[y * repeated.width() + x] =
          stored.colors()[down.wrapped(y) * stored.width() + across.wrapped(x)];
    }
  }
  return repeated;
}

}  // namespace

std::uint32_t Axis::wrapped(std::int64_t texel) const {
  const std::int64_t length = size;
  if (wrap == Wrap::clamp) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(texel, 0, length - 1));
  }
  const std::int64_t period = wrap == Wrap::mirror ? 2 * length : length;
  const std::int64_t phase = (texel % period + period) % period;
  return static_cast<std::uint32_t>(phase < length ? phase : period - 1 - phase);
}

Image StoredTexture::image() const {
  return {name, pixels->width(), pixels->height(), [shared = pixels] { return *shared; }};
}

Index TextureStore::add(const Location& texels, TextureRecipe recipe) {
  std::pair source(reinterpret_cast<std::uintptr_t>(texels.bytes.data()), std::move(recipe));
  if (const auto known = by_source_.find(source); known != by_source_.end()) {
    return known->second;
  }
  const TextureRecipe& wanted = source.second;
  // Even a tiny texture costs this much, which bounds the number of textures too.
  constexpr std::uint64_t least_cost = 1024;
  charge(std::max(std::uint64_t{wanted.size[0]} * wanted.size[1], least_cost));
  const Index texture = keep({fmt::format("{}_{:06X}_{}", texels.file, texels.offset, wanted.layout.format.name()),
                              std::make_shared<const Pixels>(make_pixels(wanted, texels.bytes))});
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

Index TextureStore::keep(const StoredTexture& texture) {
  const Pixels& pixels = *texture.pixels;
  const Content content{pixels.width(), chars_of(pixels.bytes()), chars_of(bytes_of(pixels.palette))};
  if (const auto twin = by_content_.find(content); twin != by_content_.end()) {
    return twin->second;
  }
  textures_.push_back(texture);
  return by_content_[content] = textures_.size() - 1;
}

std::vector<Image> TextureStore::images() const {
  std::vector<Image> images(textures_.size());
  std::ranges::transform(textures_, images.begin(), &StoredTexture::image);
  return images;
}

void TextureStore::charge(std::uint64_t pixels) {
  check_limit(pixels_ + pixels, pixel_limit_, "texture pixels");
  pixels_ += pixels;
}

}  // namespace ripkit::n64
