#pragma once

#include "ripkit/bytes.hpp"

namespace ripkit {

inline std::uint64_t total_size(std::span<const Blob> pieces) {
  std::uint64_t total = 0;
  for (const Blob& piece : pieces) {
    total += piece.size();
  }
  return total;
}

}  // namespace ripkit
