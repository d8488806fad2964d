// D8W: where the textures of one route lie in the track's D8T, which is bare pixels.
#pragma once

#include "juiced/ddt.hpp"

namespace ripkit::juiced {

struct TextureDirectory {
  struct Entry {
    TextureHeader header;
    std::uint64_t offset;
    std::uint32_t size;
  };

  std::vector<Entry> entries;
  /// The route's baked light follows the directory.
  bool has_baked_light = false;

  /// Nothing, and a message at `level`, if that texture is damaged.
  std::optional<GameTexture> open(std::size_t index, const Source& pixels, Level level, Diagnostics& diagnostics) const;
};

TextureDirectory read_d8w(const Blob& bytes, Outline outline = {});

}  // namespace ripkit::juiced
