#pragma once

#include <mutex>
#include <set>

#include "io/system.hpp"

namespace ripkit {

/// The files that a run reads, and so must never replace. They are known by identity, not by path. Thread-safe.
class ReadSet {
 public:
  void add(FileId file) {
    const std::scoped_lock lock(mutex_);
    files_.insert(file);
  }

  bool contains(FileId file) const {
    const std::scoped_lock lock(mutex_);
    return files_.contains(file);
  }

 private:
  mutable std::mutex mutex_;
  std::set<FileId> files_;
};

}  // namespace ripkit
