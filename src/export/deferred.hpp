#pragma once

#include "base/deferred_pieces.hpp"
#include "ripkit/export.hpp"

namespace ripkit {

struct DeferredExport {
  /// The main file last.
  std::vector<OutputFile> files;
  /// If set, the content of the main file, which then has no pieces. OBJ text is several times the size of its scene.
  std::optional<DeferredPieces> main_text;
};

/// export_scene(), for a caller that can write a file a little at a time.
DeferredExport export_deferred(Scene scene, Target target, std::string_view stem, ImageEncoder& encoder,
                               Diagnostics& diagnostics);

}  // namespace ripkit
