// Choosing among the levels of detail, which the files hold on top of each other.
#pragma once

#include "juiced/shape.hpp"
#include "ripkit/format.hpp"

namespace ripkit::juiced {

/// Files have no numbered levels, only distances. A level is what the game draws at one of the distances where some
/// part comes into view.
class Detail {
 public:
  /// What to take if nothing is drawn up close.
  enum class Fallback { nearest, everything };

  /// `parts` are all that the scene could hold.
  Detail(Context& context, const std::vector<const Part*>& parts, Fallback fallback);

  bool shows(const Part& part) const { return everything_ || (!part.hidden && part.range.holds(distance_)); }
  /// Whether the part belongs in the layer of hidden things.
  bool reveals(const Part& part) const { return with_hidden_ && part.hidden && !everything_; }

 private:
  float distance_ = 0;
  bool everything_ = false;
  bool with_hidden_ = false;
};

}  // namespace ripkit::juiced
