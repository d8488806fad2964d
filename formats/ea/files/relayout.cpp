#include "ea/files/relayout.hpp"

#include <limits>
#include <numeric>
#include <ranges>

#include "base/round_up.hpp"

namespace ripkit::ea {
namespace {

/// Entries whose bytes overlap. Nearly always that is one alone.
struct EntryCluster {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::vector<std::size_t> entries;
};

/// In the order of the file. The first is the header, with any entry that points into it.
std::vector<EntryCluster> clusters_of(std::uint64_t directory_end, const std::vector<DirectoryEntry>& entries) {
  std::vector<std::size_t> order(entries.size());
  std::ranges::iota(order, std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return std::pair(entries[i].offset, entries[i].size); });
  std::vector<EntryCluster> clusters{{.end = directory_end}};
  for (const std::size_t i : order) {
    if (entries[i].offset >= clusters.back().end) {
      clusters.push_back({.begin = entries[i].offset});
    }
    clusters.back().end = std::max(clusters.back().end, entries[i].offset + entries[i].size);
    clusters.back().entries.push_back(i);
  }
  return clusters;
}

/// Members of one name and offset have one Source::path(), so an edit of one would land in the other too.
void require_distinct_paths(const std::vector<DirectoryEntry>& entries, const Replacements& replaced) {
  std::map<std::pair<std::uint64_t, std::string_view>, std::uint64_t> sizes;
  for (const auto& [i, bytes] : replaced) {
    const DirectoryEntry& entry = entries.at(i);
    if (sizes.try_emplace({entry.offset, entry.name}, entry.size).first->second != entry.size) {
      fail(Code::unsupported, "two members called {} start at {:#x} but differ in size, so neither can be replaced",
           entry.name, entry.offset);
    }
  }
}

/// Joins stretches of the old container and new bytes, from front to back.
class ContainerJoiner {
 public:
  ContainerJoiner(const Source& container, std::uint64_t alignment) : container_(container), alignment_(alignment) {}

  std::uint64_t size() const { return size_; }
  /// Where an old byte that has not been passed yet is going to be.
  std::uint64_t moved(std::uint64_t offset) const { return size_ + offset - passed_; }

  void add(const Source& piece) {
    size_ += piece.size();
    pieces_.push_back(piece);
  }

  void keep_up_to(std::uint64_t end) {
    add(container_.slice("", passed_, end - passed_));
    passed_ = end;
  }

  void drop_up_to(std::uint64_t end) { passed_ = end; }
  void align() { add_zeros(round_up(size_, alignment_) - size_); }

  /// Replaces the padding in front of the old byte at `next`, so that it stays aligned. Other filler is kept.
  void pad_before(std::uint64_t next) {
    const Blob gap = container_.read(passed_, std::min(round_up(passed_, alignment_), next) - passed_);
    passed_ += std::min(chars_of(gap.bytes()).find_first_not_of('\0'), gap.size());
    add_zeros((passed_ - size_) % alignment_);
  }

  Source finish() {
    keep_up_to(container_.size());
    return Source::joined(container_.path(), std::move(pieces_));
  }

 private:
  void add_zeros(std::uint64_t count) { add({"", Blob::own(Buffer(count))}); }

  const Source& container_;
  std::uint64_t alignment_;
  std::vector<Source> pieces_;
  std::uint64_t size_ = 0;
  /// How much of the old container has been kept or dropped.
  std::uint64_t passed_ = 0;
};

}  // namespace

Relayout relayout(const Source& container, std::uint64_t directory_end, const std::vector<DirectoryEntry>& entries,
                  const Replacements& replaced, std::uint64_t alignment) {
  require_distinct_paths(entries, replaced);
  const std::vector<EntryCluster> clusters = clusters_of(directory_end, entries);
  if (clusters.back().end > container.size()) {
    fail(Code::truncated, "{} ends before its last member does, so it is not written", container.name());
  }
  const auto is_replaced = [&](std::size_t i) { return replaced.contains(i); };
  std::vector<DirectoryEntry> placed = entries;
  ContainerJoiner joiner(container, alignment);
  for (auto cluster = clusters.begin(); cluster != clusters.end(); ++cluster) {
    for (const std::size_t i : cluster->entries) {
      placed[i].offset = joiner.moved(entries[i].offset);
    }
    if (std::ranges::none_of(cluster->entries, is_replaced)) {
      continue;
    }
    bool is_vacant = cluster != clusters.begin() && std::ranges::all_of(cluster->entries, is_replaced);
    joiner.keep_up_to(is_vacant ? cluster->begin : cluster->end);
    joiner.drop_up_to(cluster->end);
    for (const std::size_t i : cluster->entries | std::views::filter(is_replaced)) {
      if (!std::exchange(is_vacant, false)) {
        joiner.align();
      }
      placed[i].offset = joiner.size();
      placed[i].size = replaced.at(i).size();
      joiner.add(replaced.at(i));
    }
    if (const auto next = cluster + 1; next != clusters.end()) {
      joiner.pad_before(next->begin);
    }
  }
  Source bytes = joiner.finish();
  if (bytes.size() > std::numeric_limits<std::uint32_t>::max()) {
    fail(Code::unfit, "{} would have {} bytes, but its offsets reach only 4 GiB", container.name(), bytes.size());
  }
  return {std::move(bytes), std::move(placed)};
}

std::uint64_t common_alignment(const std::vector<DirectoryEntry>& entries, std::uint64_t most) {
  for (const DirectoryEntry& entry : entries) {
    most = std::gcd(most, entry.size > 0 ? entry.offset : 0);
  }
  return most;
}

FieldEditor::FieldEditor(Source source, std::uint64_t offset, std::uint64_t size)
    : source_(std::move(source)), offset_(offset), bytes_(std::from_range, source_.read(offset, size).bytes()) {}

void FieldEditor::set_u32(std::uint64_t position, std::uint64_t value, std::endian order) {
  for (unsigned i = 0; i < 4; ++i) {
    bytes_.at(position + (order == std::endian::little ? i : 3 - i)) = static_cast<std::uint8_t>(value >> (8 * i));
  }
}

Source FieldEditor::result() && {
  const std::uint64_t end = offset_ + bytes_.size();
  std::vector<Source> pieces;
  pieces.push_back(source_.slice("", 0, offset_));
  pieces.emplace_back("", Blob::own(std::move(bytes_)));
  pieces.push_back(source_.slice("", end, source_.size() - end));
  return Source::joined(source_.path(), std::move(pieces));
}

}  // namespace ripkit::ea
