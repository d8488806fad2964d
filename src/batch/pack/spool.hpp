#pragma once

#include "io/output_tree.hpp"

namespace ripkit {

/// Keeps new bytes until they are written: the first in memory, and the rest in a hidden folder of OUT, so that memory
/// does not grow with the number of edits. Thread-safe.
class Spool {
 public:
  explicit Spool(OutputTree& outputs) : outputs_(outputs) {}
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  Source hold(const Blob& bytes);

 private:
  OutputTree& outputs_;
  std::atomic<std::uint64_t> total_ = 0;
  std::atomic<std::size_t> files_ = 0;
  std::once_flag made_;
  std::string folder_;
};

}  // namespace ripkit
