// DDT: a texture. A track's D8W holds the same header, apart from the pixels.
#pragma once

#include "base/reader.hpp"
#include "ripkit/scene.hpp"
#include "ripkit/source.hpp"

namespace ripkit::juiced {

struct TextureHeader {
  static constexpr std::size_t size = 44;

  /// A D3DFORMAT.
  std::uint32_t format = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t mip_count = 0;
  Sampler sampler;
  /// Whether the format and sampler fields all have values that the game uses.
  bool typical = false;
};

struct GameTexture {
  Image image;
  Sampler sampler;
};

TextureHeader read_texture_header(Reader& file, Outline outline = {});

/// The texture whose levels take `size` bytes at `offset`. Only the largest is read, and only when it is loaded.
GameTexture open_texture(std::string name, const TextureHeader& header, const Source& source, std::uint64_t offset,
                         std::uint64_t size);

GameTexture open_ddt(const Source& source, Outline outline = {});

}  // namespace ripkit::juiced
