#pragma once

#include "ripkit/edit.hpp"
#include "ripkit/scene.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// A Splice whose bytes may lie on the disk.
struct Patch {
  Extent old;
  Source bytes;
  /// The edited file, for messages.
  std::string cause;
};

struct ExpectedPicture {
  std::uint64_t digest = 0;
  /// Set for one that was not edited. It may change only if an edit covers these bytes.
  std::optional<Extent> unedited;
};

/// What an asset must hold when it is read back.
struct ExpectedAsset {
  /// By the stem of their outputs.
  std::map<std::string, ExpectedPicture> pictures;
  std::optional<Scene> model;
};

/// What the edits to one input come to.
struct Changes {
  std::vector<Patch> patches;
  std::vector<Extent> edited_pictures;
  /// By the stem of their outputs. A member that is replaced whole has an empty one, so that it is read.
  std::map<std::string, ExpectedAsset> expected;
};

}  // namespace ripkit
