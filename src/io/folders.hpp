#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace ripkit {

/// What one folder holds.
struct Listing {
  /// For a link, what it leads to.
  enum class Kind : std::uint8_t { file, folder, other };

  struct Entry {
    std::string name;
    std::string lower_name;
    Kind kind;
    bool is_link;
  };

  /// Sorted by `lower_name`, then by `name`.
  std::vector<Entry> entries;
  std::error_code fault;

  /// In any letter case, though an exact match wins.
  const Entry* find(std::string_view name, Kind kind) const;
  /// In any letter case.
  std::span<const Entry> starting_with(std::string_view prefix) const;
};

/// Lists each folder once in a run, so that looking for a file costs no system call. Thread-safe.
class FolderCache {
 public:
  const Listing& list(const std::string& folder);

 private:
  struct Slot {
    std::once_flag listed;
    Listing listing;
  };

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace ripkit
