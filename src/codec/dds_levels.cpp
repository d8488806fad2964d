#include "codec/dds_levels.hpp"

#include "codec/dds_writer.hpp"

namespace ripkit {

DdsLevel top_level(const DdsFile& file, std::uint64_t picture) {
  const Dds& dds = file.dds;
  return {&file, dds.pixel_offset + (picture == 0 ? 0 : picture * dds.picture_stride()), dds.level_size(0)};
}

std::vector<DdsLevel> stored_levels(std::span<const DdsFile> files, std::uint64_t picture) {
  std::vector<DdsLevel> levels;
  for (const DdsFile& file : files) {
    const Dds& dds = file.dds;
    if (picture >= dds.picture_count()) {
      continue;
    }
    const std::uint32_t count = dds.is_volume ? 1 : std::min(dds.mip_count, full_mip_count(dds.level_size(0)));
    DdsLevel level = top_level(file, picture);
    for (std::uint32_t next = 1; next <= count && level.offset + level.byte_count() <= file.source.size(); ++next) {
      levels.push_back(level);
      level = {&file, level.offset + level.byte_count(), dds.level_size(next)};
    }
  }
  std::ranges::stable_sort(levels, std::greater(),
                           [](const DdsLevel& level) { return std::uint64_t{level.size.x} * level.size.y; });
  return levels;
}

std::vector<DdsLevel> mip_chain(std::span<const DdsFile> files, std::uint64_t picture) {
  const Dds& top = files.front().dds;
  std::vector<DdsLevel> chain;
  for (const DdsLevel& level : stored_levels(files, picture)) {
    const auto number = static_cast<std::uint32_t>(chain.size());
    if (number < full_mip_count(top.level_size(0)) && level.size == top.level_size(number) &&
        level.dds().is_stored_like(top)) {
      chain.push_back(level);
    }
  }
  return chain;
}

std::vector<Blob> read_levels(std::span<const DdsLevel> levels) {
  std::vector<Blob> blobs;
  while (blobs.size() < levels.size()) {
    const DdsLevel& first = levels[blobs.size()];
    std::uint64_t end = first.offset;
    std::size_t count = blobs.size();
    for (; count < levels.size() && levels[count].file == first.file && levels[count].offset == end; ++count) {
      end += levels[count].byte_count();
    }
    const Blob run = first.file->source.read(first.offset, end - first.offset);
    for (Reader bytes(run.bytes()); blobs.size() < count;) {
      blobs.push_back(run.share(bytes.bytes(levels[blobs.size()].byte_count())));
    }
  }
  return blobs;
}

std::vector<Blob> write_dds(std::span<const DdsLevel> chain) {
  const DdsLevel& top = chain.front();
  return write_dds_like(top.dds().header.bytes(), top.size.x, top.size.y, read_levels(chain));
}

}  // namespace ripkit
