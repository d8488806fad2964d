#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"

namespace ripkit {
namespace {

/// Levenshtein's distance, or `enough` if it is that or more.
std::size_t distance_below(std::string_view a, std::string_view b, std::size_t enough) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= enough) {
    return enough;
  }
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(shared);
  b.remove_prefix(shared);
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t changes = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], changes);
    }
    if (std::ranges::min(row) >= enough) {
      return enough;
    }
  }
  return std::min(row.back(), enough);
}

}  // namespace

std::optional<std::string_view> nearest(std::string_view text, std::span<const std::string> candidates,
                                        std::size_t most_changes) {
  const std::string lower = lower_case(text);
  std::optional<std::string_view> best;
  std::size_t to_beat = most_changes + 1;
  for (const std::string& candidate : candidates) {
    if (const std::size_t changes = distance_below(lower, lower_case(candidate), to_beat); changes < to_beat) {
      best = candidate;
      to_beat = changes;
    }
  }
  return best;
}

}  // namespace ripkit
