#include "oot/n64/texture_store.hpp"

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

Index TextureStore::add(const Location& texels, TextureRecipe recipe) {
  std::pair source(reinterpret_cast<std::uintptr_t>(texels.bytes.data()), std::move(recipe));
  if (const auto known = by_source_.find(source); known != by_source_.end()) {
    return known->second;
  }
  // The floor bounds the number of textures too.
  charge(std::max(source.second.size[0] * source.second.size[1], 1024U));
  auto pixels = std::make_shared<const Pixels>(follow(source.second, texels.bytes));
  const auto [twin, is_new] = by_content_.try_emplace(
      {pixels->width(), chars_of(pixels->bytes()), chars_of(bytes_of(pixels->palette))}, textures_.size());
  if (is_new) {
    textures_.push_back({fmt::format("{}_{:06X}_{}", texels.file, texels.offset, source.second.layout.format.name()),
                         std::move(pixels)});
  }
  by_source_.emplace(std::move(source), twin->second);
  return twin->second;
}

void TextureStore::charge(std::uint64_t pixels) {
  check_limit(pixels_ + pixels, limits::oot_pixels, "texture pixels in one scene");
  pixels_ += pixels;
}

}  // namespace ripkit::n64
