#include "ea/files/unchanged_runs.hpp"

#include <algorithm>

namespace ripkit::ea {
namespace {

constexpr std::size_t shortest_run = 256;

/// Finds bytes that have moved, as rsync does: it knows the start of each block of the original.
class BlockIndex {
 public:
  explicit BlockIndex(Bytes original) : starts_(std::bit_ceil(4 * original.size() / shortest_run + 1)) {
    for (std::size_t at = 0; at + shortest_run <= original.size(); at += shortest_run) {
      starts_[slot_of(&original[at])] = at;
    }
  }

  /// Where the original may have the same bytes.
  std::size_t guess(const std::uint8_t* bytes) const { return starts_[slot_of(bytes)]; }

 private:
  std::size_t slot_of(const std::uint8_t* bytes) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const std::uint64_t mixed = word_at<std::uint64_t>(bytes) * golden_ratio + word_at<std::uint64_t>(bytes + 8);
    return (mixed * golden_ratio >> 40U) & (starts_.size() - 1);
  }

  std::vector<std::size_t> starts_;
};

}  // namespace

std::vector<UnchangedRun> unchanged_runs(Bytes original, Bytes edited) {
  std::vector<UnchangedRun> runs;
  if (original.size() < shortest_run) {
    return runs;
  }
  const BlockIndex blocks(original);
  UnchangedRun last;
  for (std::size_t at = 0; at + shortest_run <= edited.size();) {
    const auto run_from = [&](std::size_t from) {
      const std::size_t most = std::min(original.size() - from, edited.size() - at);
      return UnchangedRun{from, at, common_length(original.data() + from, &edited[at], most)};
    };
    // Most edits move nothing.
    UnchangedRun run = run_from(std::min(last.original_at + (at - last.edited_at), original.size()));
    if (run.length < shortest_run) {
      run = run_from(blocks.guess(&edited[at]));
    }
    if (run.length < shortest_run) {
      ++at;
      continue;
    }
    at += run.length;
    while (run.edited_at > last.edited_at + last.length && run.original_at > 0 &&
           original[run.original_at - 1] == edited[run.edited_at - 1]) {
      run = {run.original_at - 1, run.edited_at - 1, run.length + 1};
    }
    last = runs.emplace_back(run);
  }
  return runs;
}

}  // namespace ripkit::ea
