#pragma once

#include <string>
#include <utility>
#include <vector>

namespace ripkit {

/// A file that is removed at the end of its scope, unless it has been released.
class Temporary {
 public:
  Temporary() = default;
  explicit Temporary(std::string path) : path_(std::move(path)) {}
  Temporary(Temporary&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  Temporary& operator=(Temporary&& other) noexcept;
  ~Temporary();

  explicit operator bool() const { return !path_.empty(); }
  const std::string& path() const { return path_; }
  void release() { path_.clear(); }

 private:
  std::string path_;
};

/// Renames that are undone, last first, unless all of them succeed.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  /// False, with nothing done, if `to` exists.
  bool rename(const std::string& from, const std::string& to);
  void remove_on_commit(std::string path) { doomed_.push_back(std::move(path)); }
  void commit();

 private:
  std::vector<std::pair<std::string, std::string>> done_;
  std::vector<std::string> doomed_;
};

}  // namespace ripkit
