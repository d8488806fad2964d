#include "hardware/n64/texture_store.hpp"

#include "model/pixels.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::n64 {
namespace {

Pixels follow(const TextureRecipe& recipe, Bytes texels) {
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

Index TextureStore::add(const Location& texels, TextureRecipe recipe, TextureUse use) {
  const std::pair source(reinterpret_cast<std::uintptr_t>(texels.bytes.data()), std::move(recipe));
  std::unique_lock lock(mutex_);
  auto known = by_source_.find(source);
  if (known == by_source_.end()) {
    lock.unlock();
    auto pixels = std::make_shared<const Pixels>(follow(source.second, texels.bytes));
    // The floor bounds the number of textures too.
    const std::uint64_t cost = std::max<std::uint64_t>(pixels->count(), 1024);
    lock.lock();
    charge(by_source_.contains(source) ? 0 : cost);
    known = by_source_.emplace(source, keep(std::move(pixels))).first;
  }
  if (StoredTexture& texture = textures_[known->second]; texture.name.empty() || use < texture.first_use) {
    texture.name = fmt::format("{}_{:06X}_{}", texels.file, texels.offset, source.second.layout.format.name());
    texture.first_use = use;
  }
  return known->second;
}

Index TextureStore::keep(std::shared_ptr<const Pixels> pixels) {
  const Content content{pixels->width(), chars_of(pixels->bytes()), chars_of(bytes_of(pixels->palette))};
  if (const auto twin = by_content_.find(content); twin != by_content_.end()) {
    return twin->second;
  }
  textures_.push_back({.pixels = std::move(pixels)});
  return by_content_[content] = textures_.size() - 1;
}

std::vector<Image> TextureStore::images() const {
  std::vector<StoredTexture> in_order = textures_;
  std::ranges::sort(in_order, {}, &StoredTexture::first_use);
  std::vector<Image> images(in_order.size());
  std::ranges::transform(in_order, images.begin(), &StoredTexture::image);
  return images;
}

void TextureStore::charge(std::uint64_t pixels) {
  refused_ |= pixels_ + pixels > limits::oot_pixels;
  check_limit(pixels_ + pixels, limits::oot_pixels, "texture pixels in one scene");
  pixels_ += pixels;
}

void TextureStore::clear() {
  by_content_.clear();
  by_source_.clear();
  textures_.clear();
  pixels_ = 0;
  refused_ = false;
}

}  // namespace ripkit::n64
