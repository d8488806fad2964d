#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace ripkit::juiced {

/// Finds the parents of nodes that are stored depth first, each with the number of its children.
class DepthFirst {
 public:
  /// Whether some node still waits for children.
  bool open() const { return !waiting_.empty(); }

  /// Takes the next node, and gives its parent.
  std::optional<std::size_t> add(std::uint32_t child_count) {
    std::optional<std::size_t> parent;
    if (open()) {
      parent = waiting_.back().node;
      if (--waiting_.back().children_left == 0) {
        waiting_.pop_back();
      }
    }
    if (child_count > 0) {
      waiting_.push_back({count_, child_count});
    }
    ++count_;
    return parent;
  }

 private:
  struct Waiting {
    std::size_t node;
    std::uint32_t children_left;
  };

  std::vector<Waiting> waiting_;
  std::size_t count_ = 0;
};

}  // namespace ripkit::juiced
