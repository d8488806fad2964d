#pragma once

#include "base/parallel.hpp"
#include "ripkit/bytes.hpp"

namespace ripkit {

/// The pieces of a file, made only when they are asked for, so that they need not all be in memory.
struct DeferredPieces {
  std::size_t count = 0;
  /// Runs on any thread, perhaps more than once, and must own all that it uses.
  std::function<Blob(std::size_t)> make;

  /// Up to `most` of them from `first` on, made in parallel.
  std::vector<Blob> take(std::size_t first, std::size_t most) const {
    std::vector<Blob> pieces(std::min(most, count - first));
    parallel_for(pieces.size(), [&](std::size_t i) { pieces[i] = make(first + i); });
    return pieces;
  }
};

}  // namespace ripkit
