#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include "hardware/n64/segments.hpp"
#include "hardware/n64/texels.hpp"
#include "ripkit/scene.hpp"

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
  std::uint32_t wrapped(std::int64_t texel) const;
  auto operator<=>(const Axis&) const = default;
};

/// Stored texels, and the image that a tile makes of them.
struct TextureRecipe {
  TexelLayout layout;
  /// A tile that clamps beyond its mask repeats the stored texels in this way, up to this size.
  std::array<Wrap, 2> repeats{};
  std::array<std::uint32_t, 2> size{};

  auto operator<=>(const TextureRecipe&) const = default;
};

/// Orders the uses of textures as if the rooms were drawn in turn.
struct TextureUse {
  Index room = 0;
  std::size_t count = 0;

  auto operator<=>(const TextureUse&) const = default;
};

struct StoredTexture {
  /// After where its first use found it.
  std::string name;
  std::shared_ptr<const Pixels> pixels;
  TextureUse first_use;

  Image image() const;
};

/// Decodes each texture of a scene once, however many files hold a copy of it.
class TextureStore {
 public:
  /// Threads may call this at once, so the numbers only tell textures apart: their order means nothing.
  Index add(const Location& texels, TextureRecipe recipe, TextureUse use);

  const StoredTexture& operator[](Index texture) const { return textures_[texture]; }
  /// In the order of their first uses.
  std::vector<Image> images() const;

  /// Throws once the images of a scene have too many pixels between them.
  void charge(std::uint64_t pixels);
  bool has_refused() const { return refused_; }
  void clear();

 private:
  using Content = std::tuple<std::uint32_t, std::string_view, std::string_view>;

  Index keep(std::shared_ptr<const Pixels> pixels);

  std::mutex mutex_;
  std::vector<StoredTexture> textures_;
  std::map<std::pair<std::uintptr_t, TextureRecipe>, Index> by_source_;
  std::map<Content, Index> by_content_;
  std::uint64_t pixels_ = 0;
  bool refused_ = false;
};

}  // namespace ripkit::n64
