#pragma once

#include "codec/dds_images.hpp"
#include "ubisoft/files/xbt.hpp"

namespace ripkit::ubisoft {

/// A texture with its companions. Only headers have been read.
struct LinkedXbt {
  Source source;
  /// The file that holds the top level: `source` itself or a companion.
  XbtFile largest;
  /// The other files that could be read, which hold smaller levels.
  std::vector<DdsFile> smaller;
  std::vector<Source> companions;
  /// For the builds that use the texture.
  Diagnostics messages;

  DdsTexture texture() const;
  /// Gives the DDS file as it is if that is not decodable.
  Image first_picture() const;
};

LinkedXbt link_xbt(const XbtFile& own, const Companions& companions);

std::unique_ptr<Document> read_texture_document(const ReadContext& context);

}  // namespace ripkit::ubisoft
