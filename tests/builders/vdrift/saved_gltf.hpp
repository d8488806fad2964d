#pragma once

#include "builders/writer.hpp"

namespace ripkit::build::vdrift {

/// A model as an editor might save it, with one buffer.
struct SavedGltf {
  /// The properties of the root, less "asset" and "buffers".
  std::string properties;
  Buffer buffer;

  Buffer glb() const;
  Buffer gltf(std::string_view buffer_uri) const;
};

/// The node "a" shows a square twice, as a strip and as a fan, with interleaved, sparse and normalised attributes, a
/// texture transform and a skin.
SavedGltf gltf_with_every_feature();

}  // namespace ripkit::build::vdrift
