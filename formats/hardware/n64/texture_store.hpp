#pragma once

#include <map>
#include <tuple>

#include "hardware/n64/palette_users.hpp"
#include "hardware/n64/segments.hpp"
#include "hardware/n64/texture_place.hpp"

namespace ripkit::n64 {

/// How a tile turns a texture coordinate into a texel, along one axis.
struct Axis {
  std::uint32_t size = 1;
  Wrap wrap = Wrap::repeat;
  /// Coordinates are multiplied by 2 to this power.
  int zoom = 0;
  /// In quarter texels.
  std::uint32_t start = 0;

  float scale() const { return std::ldexp(1.F, zoom); }
  float origin() const { return static_cast<float>(start) / 4; }
  /// Where in the image any texel falls.
  std::uint32_t wrapped(std::int64_t texel) const { return wrap_texel(texel, size, wrap); }
  auto operator<=>(const Axis&) const = default;
};

/// What a load has taken from memory.
struct LoadedBytes {
  Location start;
  std::size_t size = 0;
};

struct StoredTexture {
  /// Made of the file, offset and format of its first use.
  std::string name;
  std::shared_ptr<const Pixels> pixels;
  TextureCopies copies;

  Image image() const;
};

/// Decoded textures in the order of their first uses. Equal ones are kept once, however many files hold a copy.
class TextureStore {
 public:
  explicit TextureStore(std::uint64_t pixel_limit) : pixel_limit_(pixel_limit) {}

  /// Decodes the texture, unless it is known.
  Index add(const LoadedBytes& texels, const LoadedBytes& palette, TextureRecipe recipe);
  /// Takes in the textures of `other`, and gives the index that each of them has here.
  std::vector<Index> merge(const TextureStore& other);

  const StoredTexture& operator[](Index texture) const { return textures_[texture]; }
  /// With their origins. An edit can give new colours to the palettes in `scopes` only.
  std::vector<Image> images(std::vector<PaletteScope> scopes = {}) const;

  /// Counts an image against the limit, and throws if it does not fit.
  void charge(std::uint64_t pixels);

 private:
  using Content = std::tuple<std::uint32_t, std::string_view, std::string_view>;

  Index keep(StoredTexture texture);

  std::vector<StoredTexture> textures_;
  std::map<std::pair<std::uintptr_t, TextureRecipe>, Index> by_source_;
  std::map<Content, Index> by_content_;
  std::uint64_t pixel_limit_;
  std::uint64_t pixels_ = 0;
};

}  // namespace ripkit::n64
