// D8W: where the textures of one route lie in the track's D8T, which is bare pixels.
#pragma once

#include "juiced/files/ddt.hpp"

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
};

/// The textures have only numbers.
std::string texture_name(std::size_t index);

TextureDirectory read_d8w(const Blob& bytes, Outline outline = {});

}  // namespace ripkit::juiced
