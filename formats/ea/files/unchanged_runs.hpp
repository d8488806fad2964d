#pragma once

#include <bit>
#include <cstring>

#include "ripkit/bytes.hpp"

namespace ripkit::ea {

template <typename Word>
Word word_at(const std::uint8_t* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// How many bytes are the same from `a` and `b` on, up to `most`.
inline std::size_t common_length(const std::uint8_t* a, const std::uint8_t* b, std::size_t most) {
  std::size_t length = 0;
  for (; length + 8 <= most; length += 8) {
    if (const auto difference = word_at<std::uint64_t>(a + length) ^ word_at<std::uint64_t>(b + length)) {
      return length + static_cast<std::size_t>(std::countr_zero(difference)) / 8;
    }
  }
  while (length < most && a[length] == b[length]) {
    ++length;
  }
  return length;
}

/// Bytes that an edit has left as they were, though perhaps in another place.
struct UnchangedRun {
  std::size_t original_at = 0;
  std::size_t edited_at = 0;
  std::size_t length = 0;
};

/// The long ones, in the order that they have in `edited`. Takes linear time.
std::vector<UnchangedRun> unchanged_runs(Bytes original, Bytes edited);

}  // namespace ripkit::ea
