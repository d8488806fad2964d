#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <unordered_map>

#include "io/content.hpp"
#include "io/system.hpp"
#include "io/transaction.hpp"

namespace ripkit {

/// Starts the name of all that is being written and not yet whole.
inline constexpr std::string_view temporary_prefix = ".ripkit-";
inline constexpr std::string_view replaced_folder = ".replaced";

/// Who chose the name of a main file. What the user named outright is always written anew, and its old content dropped.
enum class NamedBy { ripkit, user };

/// The folder that a run writes into. A file appears whole or not at all, and none is lost. Thread-safe.
class OutputTree {
 public:
  struct Rules {
    /// Discard a different file in the way, instead of moving it aside.
    bool force = false;
    bool dry_run = false;
    /// Such a file is never replaced or moved.
    std::move_only_function<bool(FileId) const> is_read;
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

  /// Writes the side files of a model and then its main file, all or none. Whatever stops this run, and whatever
  /// another run does meanwhile, a main file is never seen beside side files that are not its own.
  void write(std::span<const Output> files, NamedBy main_named_by = NamedBy::ripkit);

  /// A new hidden folder beside `name`.
  std::string make_stage(const std::string& name);

  Counts& counts() { return counts_; }
  /// Empty until a file has been moved aside.
  const std::string& moved_to() const { return moved_to_; }

 private:
  struct Change;

  Change prepare(const Output& file, NamedBy named_by);
  void require_replaceable(const std::string& path) const;
  void commit(std::span<Change> changes);
  void put_in_place(Change& change, Transaction& transaction);
  void take_away(Change& change, Transaction& transaction);
  std::string hide(const std::string& path, Transaction& transaction);
  const std::string& aside_folder();

  void make_folder(std::string_view path);
  std::string temporary_beside(const std::string& path);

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
