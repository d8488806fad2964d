#pragma once

#include "hardware/n64/texels.hpp"
#include "ripkit/edit.hpp"
#include "ripkit/scene.hpp"
#include "ripkit/source.hpp"

namespace ripkit::n64 {

/// Where in an image of `size` texels any texel falls.
std::uint32_t wrap_texel(std::int64_t texel, std::uint32_t size, Wrap wrap);

/// Stored texels, and the image that a tile makes of them.
struct TextureRecipe {
  TexelLayout layout;
  /// A tile that clamps beyond its mask repeats the stored texels in this way, up to this size.
  std::array<Wrap, 2> repeats{};
  std::array<std::uint32_t, 2> size{};

  /// Which stored texel a pixel of the image shows. Both are counted row by row.
  std::size_t texel_of(std::size_t pixel) const;
  /// The image, given the decoded texels.
  Pixels repeated(Pixels stored) const;
  auto operator<=>(const TextureRecipe&) const = default;
};

/// Bytes of a file that is in memory.
struct FileRange {
  std::shared_ptr<const Source> file;
  std::size_t offset = 0;
  std::size_t size = 0;

  Extent extent() const { return {file->path(), offset, size}; }
  bool overlaps(const Extent& other) const {
    return file && offset < other.offset + other.size && other.offset < offset + size && file->path() == other.file;
  }
  Blob read() const { return file->read(offset, size); }
};

/// Where a picture was decoded from.
struct TexturePlace {
  TextureRecipe recipe;
  /// All that decoding reads.
  FileRange texels;
  /// How many of those bytes the game loads. The rest belong to something else.
  std::size_t loaded_size = 0;
  /// Where the palette was loaded from. It has no file if that is not known.
  FileRange palette;
  /// The entries that the texels may use. With a count of 0, they are those that were loaded.
  std::size_t first_entry = 0;
  std::size_t entry_count = 0;
};

/// The places of one picture. Rooms often have a copy each.
using TextureCopies = std::vector<std::shared_ptr<const TexturePlace>>;

}  // namespace ripkit::n64
