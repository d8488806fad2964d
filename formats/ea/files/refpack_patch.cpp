// Compresses an edited file by keeping the copies of its original, and searching only between them.
#include <numeric>

#include "base/parallel.hpp"
#include "ea/files/refpack.hpp"
#include "ea/files/unchanged_runs.hpp"

namespace ripkit::ea {
namespace {

/// A part of the output that is searched by itself. Its bounds depend only on the data.
struct RefPackSlice {
  static constexpr std::uint32_t usual_size = 65536;

  Stretch whole;
  std::vector<RefPackCopy> copies;
  /// Where the original has nothing to offer.
  std::vector<Stretch> gaps;

  /// Literals on both sides of a bound may need one more command than they would apart.
  std::size_t most_packed_size() const {
    return refpack_size(whole, copies) + (copies.empty() || copies.back().end() < whole.end ? 1 : 0);
  }

  /// From a new search. On EA's files that saves about a byte for every 7 copies.
  std::size_t likely_gain() const { return copies.size() / 7; }
};

/// Cuts the output into slices, as it is told of kept copies and of gaps in order.
class RefPackSlicer {
 public:
  /// Any bytes since the last call stay literals.
  void keep(const RefPackCopy& copy) {
    RefPackSlice& slice = open_slice();
    slice.copies.push_back(copy);
    slice.whole.end = copy.end();
  }

  void search_up_to(std::uint32_t end) {
    while (slices_.back().whole.end < end) {
      RefPackSlice& slice = open_slice();
      const Stretch gap{slice.whole.end, std::min(end, slice.whole.begin + RefPackSlice::usual_size)};
      slice.gaps.push_back(gap);
      slice.whole.end = gap.end;
    }
  }

  std::vector<RefPackSlice> take() { return std::move(slices_); }

 private:
  RefPackSlice& open_slice() {
    if (const Stretch last = slices_.back().whole; last.end - last.begin >= RefPackSlice::usual_size) {
      const std::size_t likely_count = slices_.back().copies.size();
      slices_.emplace_back(Stretch{last.end, last.end}).copies.reserve(likely_count);
    }
    return slices_.back();
  }

  std::vector<RefPackSlice> slices_{1};
};

std::vector<RefPackSlice> slices_with_kept_copies(Bytes original, std::span<const RefPackCopy> copies, Bytes edited) {
  RefPackSlicer slicer;
  for (const UnchangedRun& run : unchanged_runs(original, edited)) {
    bool follows_gap = true;
    for (auto old = std::ranges::lower_bound(copies, run.original_at, {}, &RefPackCopy::at);
         old != copies.end() && old->end() <= run.original_at + run.length; ++old) {
      const std::size_t into_run = old->at - run.original_at;
      const RefPackCopy copy{static_cast<std::uint32_t>(run.edited_at + into_run), old->length, old->distance};
      const bool holds = copy.distance <= into_run ||
                         (copy.distance <= copy.at && common_length(&edited[copy.at - copy.distance], &edited[copy.at],
                                                                    copy.length) == copy.length);
      if (holds) {
        if (follows_gap) {
          slicer.search_up_to(copy.at);
        }
        slicer.keep(copy);
      }
      follows_gap = !holds;
    }
  }
  slicer.search_up_to(static_cast<std::uint32_t>(edited.size()));
  return slicer.take();
}

void fill_gaps(RefPackSlice& slice, Bytes data, std::uint32_t window) {
  const auto kept = std::ssize(slice.copies);
  slice.copies.append_range(find_refpack_copies(data, slice.gaps, window));
  std::ranges::inplace_merge(slice.copies, slice.copies.begin() + kept, {}, &RefPackCopy::at);
}

/// Gives the bytes saved.
std::size_t search_again(RefPackSlice& slice, Bytes data, std::uint32_t window) {
  RefPackSlice fresh{slice.whole, find_refpack_copies(data, {&slice.whole, 1}, window)};
  const std::size_t before = slice.most_packed_size();
  const std::size_t after = fresh.most_packed_size();
  if (after >= before) {
    return 0;
  }
  slice = std::move(fresh);
  return before - after;
}

/// An edit often packs a little worse than what it replaces. Our search does a few percent better than EA's, so that
/// is won back from as few other slices as it takes. A loss too large for that is not worth the time.
void win_back(std::vector<RefPackSlice>& slices, std::size_t target, Bytes data, std::uint32_t window) {
  std::size_t size = 0;
  std::vector<RefPackSlice*> candidates;
  for (RefPackSlice& slice : slices) {
    size += slice.most_packed_size();
    candidates.push_back(&slice);
  }
  if (size > target + target / 32) {
    return;
  }
  std::ranges::stable_sort(candidates, std::greater(), &RefPackSlice::likely_gain);
  for (std::span left(candidates); size > target && !left.empty();) {
    std::size_t count = 0;
    for (std::size_t gain = 0; count < left.size() && gain < size - target; ++count) {
      gain += left[count]->likely_gain();
    }
    std::vector<std::size_t> gains(count);
    parallel_for(count, [&](std::size_t i) { gains[i] = search_again(*left[i], data, window); });
    size -= std::reduce(gains.begin(), gains.end());
    left = left.subspan(count);
  }
}

}  // namespace

std::vector<RefPackCopy> patch_refpack_copies(Bytes original, std::span<const RefPackCopy> copies, Bytes edited,
                                              std::uint32_t window) {
  std::vector<RefPackSlice> slices = slices_with_kept_copies(original, copies, edited);
  parallel_for(slices.size(), [&](std::size_t i) { fill_gaps(slices[i], edited, window); });
  win_back(slices, refpack_size({0, static_cast<std::uint32_t>(original.size())}, copies), edited, window);
  std::vector<RefPackCopy> patched;
  std::size_t count = 0;
  for (const RefPackSlice& slice : slices) {
    count += slice.copies.size();
  }
  patched.reserve(count);
  for (const RefPackSlice& slice : slices) {
    patched.append_range(slice.copies);
  }
  return patched;
}

}  // namespace ripkit::ea
