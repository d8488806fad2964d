#pragma once

#include "base/companion.hpp"
#include "ubisoft/files/moeg.hpp"

namespace ripkit::ubisoft::moeg {

struct LodView {
  const Lod& meshes;
  Buffers buffers;
};

/// The buffers of every level of detail: those in the model, and those in its .xbgmip file.
class LodBuffers {
 public:
  /// `file` must outlive this.
  LodBuffers(const File& file, Placement placement, const Link& mip);

  /// If the level's .xbgmip file is missing or damaged, this gives the best one in the model, with a warning.
  LodView open(Index wanted, Diagnostics& diagnostics) const;

 private:
  Placement placement_;
  Linked<MipFile> mip_;
};

}  // namespace ripkit::ubisoft::moeg
