#include "hardware/n64/texture_place.hpp"

#include "model/pixels.hpp"

namespace ripkit::n64 {

std::uint32_t wrap_texel(std::int64_t texel, std::uint32_t size, Wrap wrap) {
  const std::int64_t length = size;
  if (wrap == Wrap::clamp) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(texel, 0, length - 1));
  }
  const std::int64_t period = wrap == Wrap::mirror ? 2 * length : length;
  const std::int64_t phase = (texel % period + period) % period;
  return static_cast<std::uint32_t>(phase < length ? phase : period - 1 - phase);
}

std::size_t TextureRecipe::texel_of(std::size_t pixel) const {
  const auto x = static_cast<std::int64_t>(pixel % size[0]);
  const auto y = static_cast<std::int64_t>(pixel / size[0]);
  return std::size_t{wrap_texel(y, layout.height, repeats[1])} * layout.width + wrap_texel(x, layout.width, repeats[0]);
}

Pixels TextureRecipe::repeated(Pixels stored) const {
  if (size == std::array{stored.width(), stored.height()}) {
    return stored;
  }
  stored = to_rgba(std::move(stored));
  Pixels image(size[0], size[1]);
  for (std::size_t i = 0; i < image.count(); ++i) {
    image.colors()[i] = stored.colors()[texel_of(i)];
  }
  return image;
}

}  // namespace ripkit::n64
