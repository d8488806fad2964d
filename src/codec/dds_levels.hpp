#pragma once

#include "codec/dds.hpp"

// Where the mip levels of a DDS picture lie. A texture may spread them over several files, and hold some twice.
namespace ripkit {

struct DdsFile {
  Dds dds;
  Source source;
};

struct DdsLevel {
  const DdsFile* file = nullptr;
  std::uint64_t offset = 0;
  /// Width and height.
  glm::uvec2 size{};

  const Dds& dds() const { return file->dds; }
  std::uint64_t byte_count() const { return dds().size_of(size.x, size.y); }
  Extent extent() const { return {file->source.path(), offset, byte_count()}; }
  Blob read() const { return file->source.read(offset, byte_count()); }
};

DdsLevel top_level(const DdsFile& file, std::uint64_t picture);

/// Every whole level that `files` have of one picture, the largest first. A slice of a volume has only its top level.
std::vector<DdsLevel> stored_levels(std::span<const DdsFile> files, std::uint64_t picture);

/// Those that make one DDS file: each size once, down to the first that is missing or in another format.
std::vector<DdsLevel> mip_chain(std::span<const DdsFile> files, std::uint64_t picture);

/// With one read for all that lie together.
std::vector<Blob> read_levels(std::span<const DdsLevel> levels);

/// A DDS file of a mip chain, or of the end of one, in pieces.
std::vector<Blob> write_dds(std::span<const DdsLevel> chain);

}  // namespace ripkit
