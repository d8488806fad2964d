#pragma once

#include "ea/files/fce.hpp"

namespace ripkit::ea {

/// What the game does with one part of an FCE model.
struct FcePartRole {
  /// 0 is the best.
  std::size_t lod = 0;
  /// Shown only at times, as raised headlamps are, or never.
  bool is_hidden = false;
  /// "wheel.fl" and so on. Empty for any other part.
  std::string wheel;
};

/// One for each part. The levels of detail are numbered without gaps.
std::vector<FcePartRole> roles_of_parts(const FceFile& model);

}  // namespace ripkit::ea
