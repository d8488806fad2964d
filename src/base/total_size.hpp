#pragma once

#include <cstdint>

namespace ripkit {

/// Of blobs or buffers.
std::uint64_t total_size(const auto& pieces) {
  std::uint64_t total = 0;
  for (const auto& piece : pieces) {
    total += piece.size();
  }
  return total;
}

}  // namespace ripkit
