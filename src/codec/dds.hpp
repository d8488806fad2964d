#pragma once

#include "base/reader.hpp"
#include "codec/dds_pixels.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// The header of a DDS file. Its pictures are numbered in the order in which they are stored.
struct Dds : DdsPixels {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t mip_count = 1;
  /// Of an array, or the slices of a volume.
  std::uint32_t layers = 1;
  bool is_volume = false;
  /// Those that each layer of a cube map has; empty for any other kind.
  std::vector<std::string_view> faces;
  /// As it is stored, from the magic to the first pixel.
  Blob header;
  /// Where the first picture starts in its source.
  std::uint64_t pixel_offset = 0;

  /// Whether it is one picture, and no part of something larger.
  bool is_plain() const { return layers == 1 && faces.empty(); }
  std::uint64_t picture_count() const { return std::uint64_t{layers} * std::max<std::size_t>(faces.size(), 1); }
  /// Width and height.
  glm::uvec2 level_size(std::uint32_t level) const;
  /// Of one picture with its mip levels. Throws if it claims more than it can have.
  std::uint64_t chain_bytes() const;
  /// From one picture to the next. A volume has all its slices in each mip level; the others have each picture's own
  /// levels right after it.
  std::uint64_t picture_stride() const;
};

/// The number of levels from this size down to 1 x 1.
std::uint32_t full_mip_count(glm::uvec2 size);

/// The longest header, with its magic and a palette.
inline constexpr std::size_t dds_header_size = 128 + 1024;

/// `head` stands at the magic, within the first bytes of `source`. Throws if the first picture is cut short.
Dds read_dds(Reader head, const Source& source);
/// For a source that is nothing but a DDS file.
Dds read_dds(const Source& source, Outline outline = {});

void describe(const Dds& dds, Outline outline);

/// Warns of each thing that `dds` uses and no real file has confirmed.
void warn_if_unconfirmed(const Dds& dds, Diagnostics& diagnostics);
/// For a model's texture, which can be only one picture.
void warn_if_several(const Dds& dds, std::string_view name, Diagnostics& diagnostics);

}  // namespace ripkit
