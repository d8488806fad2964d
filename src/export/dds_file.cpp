#include "codec/dds_levels.hpp"
#include "codec/dds_writer.hpp"
#include "codec/image_file.hpp"
#include "model/pixels.hpp"
#include "ripkit/export.hpp"

namespace ripkit {
namespace {

/// Nothing if the file has no such level.
std::vector<Blob> dds_from_level(const std::vector<Blob>& pieces, std::size_t level) {
  std::vector<Source> sources;
  sources.reserve(pieces.size());
  for (const Blob& piece : pieces) {
    sources.emplace_back("", piece);
  }
  const Source source = Source::joined("", std::move(sources));
  const DdsFile file{read_dds(source), source};
  const std::vector<DdsLevel> chain = mip_chain({&file, 1}, 0);
  return level < chain.size() ? write_dds(std::span(chain).subspan(level)) : std::vector<Blob>();
}

std::vector<Blob> stored_dds(const ImageOrigin& origin) {
  if (!origin.store) {
    return {};
  }
  std::vector<Blob> pieces = origin.store->as_dds(origin.record);
  return origin.level == 0 || pieces.empty() ? std::move(pieces) : dds_from_level(pieces, origin.level);
}

}  // namespace

std::vector<Blob> export_dds(const Image& image) {
  const MemoryBudget::Lease lease = lease_for(image);
  if (std::vector<Blob> pieces = stored_dds(image.origin); !pieces.empty()) {
    return pieces;
  }
  Picture picture = image.load();
  if (const auto* file = std::get_if<ImageFile>(&picture); file != nullptr && file->type == ImageFile::Type::dds) {
    return {file->bytes};
  }
  std::vector<Pixels> levels;
  levels.push_back(decode(std::move(picture)));
  return write_uncompressed_dds(std::move(levels));
}

}  // namespace ripkit
