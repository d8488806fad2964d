#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <unordered_map>

#include "ripkit/bytes.hpp"

namespace ripkit {

/// Starts the name of all that is being written and not yet whole.
inline constexpr std::string_view temporary_prefix = ".ripkit-";
inline constexpr std::string_view replaced_folder = ".replaced";

/// The folder that a run writes into. A file appears whole or not at all, and none is lost. Thread-safe.
/// Names are relative to the root, and must be legal already.
class OutputTree {
 public:
  struct Rules {
    /// Discard a different file in the way, instead of moving it aside.
    bool force = false;
    bool dry_run = false;
    /// Given a real path. Such a file is never replaced or moved.
    std::move_only_function<bool(const std::string&) const> is_input;
  };

  struct Counts {
    std::atomic<std::size_t> written = 0;
    std::atomic<std::size_t> kept = 0;
    std::atomic<std::size_t> moved_aside = 0;
  };

  OutputTree(std::string root, Rules rules) : root_(std::move(root)), rules_(std::move(rules)) {}

  std::string path_of(std::string_view name) const;
  bool dry_run() const { return rules_.dry_run; }

  /// Reserves a name, in any letter case. If it is taken, gives the `owner` that has it.
  const std::string* claim(std::string_view name, const std::string& owner);

  void write(const std::string& name, std::span<const Blob> pieces);
  /// For a file that the user named outright: whatever is there is simply replaced.
  void overwrite(const std::string& name, std::span<const Blob> pieces);

  /// A new hidden folder beside `name`.
  std::string make_stage(const std::string& name);
  /// Moves a whole file from a stage to its name.
  void adopt(const std::string& staged, const std::string& name);

  Counts& counts() { return counts_; }
  /// Empty until a file has been moved aside.
  const std::string& moved_to() const { return moved_to_; }

 private:
  void make_folder(std::string_view path);
  std::string temporary_beside(const std::string& path);
  std::string write_temporary(const std::string& path, std::span<const Blob> pieces);
  void refuse_if_input(const std::string& path) const;
  void move_aside(const std::string& name);

  std::string root_;
  Rules rules_;
  Counts counts_;
  std::atomic<unsigned> temporaries_ = 0;
  std::mutex mutex_;
  std::unordered_map<std::string, const std::string*> owners_;
  std::set<std::string, std::less<>> folders_made_;
  std::string moved_to_;
};

}  // namespace ripkit
