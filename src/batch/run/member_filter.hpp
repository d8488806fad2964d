#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

namespace ripkit {

/// The patterns of `--select`. Thread-safe.
class MemberFilter {
 public:
  explicit MemberFilter(std::vector<std::string> patterns);

  bool takes_all() const { return patterns_.empty(); }
  /// By its path or its name, with or without its number and extension.
  bool takes(std::string_view path);
  bool has_matched() const { return matched_; }

 private:
  std::vector<std::string> patterns_;
  std::atomic<bool> matched_ = false;
};

}  // namespace ripkit
