// Chooses RefPack's copies: hash chains offer matches, and the cheapest path through them is taken.
#include <limits>
#include <utility>

#include "ea/files/refpack.hpp"
#include "ea/files/unchanged_runs.hpp"

namespace ripkit::ea {
namespace {

/// How many earlier places are tried for each byte.
constexpr unsigned search_depth = 32;
/// A match of this length is taken without a look at those that start inside it.
constexpr std::uint32_t good_match_length = 96;

/// Knows where the bytes at a position have been before. Positions must be asked for in order.
class MatchFinder {
 public:
  MatchFinder(Bytes data, Stretch searched, std::uint32_t window)
      : data_(data),
        window_(window),
        first_(searched.begin - std::min(searched.begin, window)),
        next_(first_),
        previous_(searched.end - first_),
        latest_(std::min<std::size_t>(std::bit_ceil(previous_.size()), 1U << 16U), nowhere) {
    latest_triple_.fill(nowhere);
  }

  /// Calls `offer(length, distance)` for matches of up to `most` bytes, each longer than the one before.
  void find(std::uint32_t at, std::uint32_t most, const auto& offer) {
    if (at + 4 > data_.size() || most < 3) {
      return;
    }
    for (; next_ < at; ++next_) {
      previous_[next_ - first_] = std::exchange(latest_[slot_of(next_)], next_);
      latest_triple_[triple_slot_of(next_)] = next_;
    }
    const std::uint8_t* const data = data_.data();
    std::uint32_t longest = 2;
    const auto consider = [&](std::uint32_t from) {
      if (data[from + longest] == data[at + longest]) {
        if (const auto length = static_cast<std::uint32_t>(common_length(data + from, data + at, most));
            length > longest) {
          offer(longest = length, at - from);
        }
      }
    };
    // Three bytes are worth a copy only from nearby, so they need no chain.
    if (const std::uint32_t from = latest_triple_[triple_slot_of(at)]; from < at && at - from <= refpack_near_window) {
      consider(from);
    }
    std::uint32_t from = latest_[slot_of(at)];
    for (unsigned tries = 0; tries < search_depth && longest < most && from < at && at - from <= window_; ++tries) {
      consider(from);
      from = previous_[from - first_];
    }
  }

 private:
  static constexpr std::uint32_t nowhere = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t golden_ratio = 0x9E3779B1;

  std::uint32_t four_bytes(std::uint32_t at) const { return word_at<std::uint32_t>(data_.data() + at); }
  std::size_t slot_of(std::uint32_t at) const { return (four_bytes(at) * golden_ratio >> 16U) & (latest_.size() - 1); }
  std::size_t triple_slot_of(std::uint32_t at) const { return (four_bytes(at) << 8U) * golden_ratio >> 20U; }

  Bytes data_;
  std::uint32_t window_;
  /// The positions from `first_` up to `next_` are in the tables.
  std::uint32_t first_;
  std::uint32_t next_;
  /// For each position, the one before it whose four bytes have the same hash.
  std::vector<std::uint32_t> previous_;
  std::vector<std::uint32_t> latest_;
  std::array<std::uint32_t, 1U << 12U> latest_triple_;
};

/// The last step of the cheapest known way to a position.
struct Arrival {
  std::uint32_t cost = std::numeric_limits<std::uint32_t>::max();
  /// Of the copy that ends here, or of the literals in a row that do.
  std::uint32_t length = 0;
  /// 0 for literals.
  std::uint32_t distance = 0;
};

/// One for each position of `stretch`, and one for its end.
std::vector<Arrival> cheapest_arrivals(MatchFinder& matches, Stretch stretch) {
  const std::uint32_t size = stretch.end - stretch.begin;
  std::vector<Arrival> arrivals(size + 1);
  arrivals[0].cost = 0;
  for (std::uint32_t i = 0; i < size;) {
    Arrival* const ahead = &arrivals[i];
    const std::uint32_t cost = ahead->cost;
    const std::uint32_t literals = ahead->distance == 0 ? ahead->length : 0;
    const std::uint32_t with_literal = cost + refpack_literals_size(literals + 1) - refpack_literals_size(literals);
    if (with_literal < ahead[1].cost) {
      ahead[1] = {with_literal, literals + 1, 0};
    }
    std::uint32_t longest = 2;
    const auto offer = [&](std::uint32_t length, std::uint32_t distance) {
      while (longest < length) {
        const std::uint32_t command = refpack_command_size(++longest, distance);
        if (command < longest && cost + command < ahead[longest].cost) {
          ahead[longest] = {cost + command, longest, distance};
        }
      }
    };
    // If the next position costs no more, whatever starts here does nearly as well from there.
    if (ahead[1].cost > cost) {
      matches.find(stretch.begin + i, std::min(size - i, refpack_longest_copy), offer);
    }
    i += longest >= good_match_length ? longest : 1;
  }
  return arrivals;
}

}  // namespace

std::vector<RefPackCopy> find_refpack_copies(Bytes data, std::span<const Stretch> stretches, std::uint32_t window) {
  std::vector<RefPackCopy> copies;
  if (stretches.empty()) {
    return copies;
  }
  MatchFinder matches(data, {stretches.front().begin, stretches.back().end}, window);
  for (const Stretch stretch : stretches) {
    const std::vector<Arrival> arrivals = cheapest_arrivals(matches, stretch);
    const auto earlier = std::ssize(copies);
    for (std::uint32_t end = stretch.end; end > stretch.begin;) {
      const Arrival& step = arrivals[end - stretch.begin];
      end -= step.length;
      if (step.distance > 0) {
        copies.emplace_back(end, step.length, step.distance);
      }
    }
    std::reverse(copies.begin() + earlier, copies.end());
  }
  return copies;
}

}  // namespace ripkit::ea
