#pragma once

#include <bitset>

#include "zelda/scene/level.hpp"
#include "zelda/scene/staging.hpp"

namespace ripkit::zelda {

/// Finds the shared files that any layer of the scene may need, beside the input and in "../shared".
SharedFiles find_shared_files(const Level& level, const Companions& companions);

/// What display lists have asked of the bindings.
struct SegmentUse {
  /// The segments for which a shared file was wanted.
  std::bitset<n64::segment_count> wanted_files;
  /// Whether a colour, list or texture of the staging went into what was drawn.
  bool staged = false;
};

/// What the game binds to the segments, the room's aside, while it draws one layer. Threads may share it.
class SegmentBindings {
 public:
  /// `level` and `staging` must outlive it.
  SegmentBindings(const Level& level, std::size_t layer, const Staging& staging);

  n64::Location find(unsigned segment, std::size_t pass, SegmentUse& use) const;
  std::size_t scene_size() const { return level_.scene ? level_.scene->file.blob.size() : 0; }

  /// Warns of what the lists asked for and did not get, where that shows in the result.
  void report_gaps(const n64::Accesses& accesses, const SegmentUse& use, Diagnostics& diagnostics) const;

 private:
  struct Binding {
    /// The game's name for the file in this segment. Empty if it has none.
    std::string shared_name;
    /// What textures from it are named after.
    std::string label;
    const Linked<File>* file = nullptr;
    /// The staging's list, assembled.
    Blob list;

    /// Empty if the file is missing or damaged.
    n64::Location file_start() const;
  };

  std::string explain(unsigned segment) const;

  const Level& level_;
  const Staging& staging_;
  std::array<Binding, n64::segment_count> bindings_;
};

}  // namespace ripkit::zelda
