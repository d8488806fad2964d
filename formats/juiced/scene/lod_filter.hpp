// The files have no numbered levels of detail, only the distances at which the game draws each part. A level is what it
// draws at one of the distances where some part comes into view.
#pragma once

#include "juiced/files/shape.hpp"
#include "ripkit/document.hpp"

namespace ripkit::juiced {

/// The squared distance of each level, nearest first. There is always at least one.
std::vector<float> lod_distances(const std::vector<const MeshPart*>& parts);

/// Tells which parts belong to the level that was asked for.
class LodFilter {
 public:
  /// What to take if nothing is drawn up close.
  enum class Fallback { nearest, everything };

  /// `parts` are all that the scene could hold, and `offered` are the levels that the document counts.
  LodFilter(const BuildContext& context, const std::vector<const MeshPart*>& parts, const std::vector<float>& offered,
            Fallback fallback);

  bool shows(const MeshPart& part) const { return everything_ || (!part.hidden && part.range.holds(distance_)); }
  /// Whether the part belongs in the layer of hidden things.
  bool reveals(const MeshPart& part) const { return with_hidden_ && part.hidden && !everything_; }

 private:
  float distance_ = 0;
  bool everything_ = false;
  bool with_hidden_ = false;
};

}  // namespace ripkit::juiced
