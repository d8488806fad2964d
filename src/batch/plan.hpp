#pragma once

#include <deque>

#include "io/disk_companions.hpp"
#include "ripkit/batch.hpp"

namespace ripkit {

/// A folder that holds inputs.
struct InputFolder {
  /// As the user would write it.
  std::string shown;
  std::string real;
  /// Its mirror, relative to OUT.
  std::string output;
  /// The entries whose outputs cannot be called as they are.
  std::map<std::string, std::string, std::less<>> renamed;
};

struct Input {
  const InputFolder* folder;
  std::string name;
  /// By the user, not found in a folder.
  bool named = false;
  /// A link that was found in a folder and leads nowhere.
  bool dangling = false;
  std::uint64_t size = 0;
  FileTime modified = 0;
  /// Of the files that it uses, where the plan has looked for them.
  std::uint64_t part_bytes = 0;
  const Format* format = nullptr;
  /// The input that uses this one as a part.
  const Input* owner = nullptr;
  /// Why it cannot be read.
  std::shared_ptr<const Error> fault;

  std::string shown_path() const;
  std::string real_path() const;
  /// What its outputs are called, relative to OUT and without their extension.
  std::string stem() const;
  Source source() const;
};

/// The inputs of a run, in order: found, identified, and named. It is settled before any work starts, so that
/// it does not depend on the order of that work.
class Plan {
 public:
  /// `as_asked` sets them aside unless the batch says otherwise.
  enum class Parts { as_asked, included };

  /// A walk through the input folders leaves out `output_folder`. Throws for wrong usage.
  Plan(const Batch& batch, Parts parts, std::string_view output_folder);

  const std::vector<Input>& inputs() const { return inputs_; }
  /// Positions in inputs(), in order, but the few heaviest first: one that started last would finish alone.
  std::vector<Index> heavy_first() const;
  DiskCompanions companions_of(const Input& input) const { return {input.real_path(), disk_}; }
  /// Whether this is an input, or any other file that the run has read or is going to.
  bool reads(FileId file) const;

 private:
  void identify(const Batch& batch);
  /// For each input, the files that it uses.
  std::vector<std::vector<Source>> find_parts() const;
  void set_parts_aside();
  std::optional<Index> find(std::string_view real_path) const;

  const Options& options_;
  mutable Disk disk_;
  mutable std::once_flag parts_found_;
  std::deque<InputFolder> folders_;
  std::vector<Input> inputs_;
  /// Positions in `inputs_`, sorted by real folder and name.
  std::vector<Index> by_path_;
};

/// Finds the files of `batch.inputs`, each once.
std::vector<Input> gather_inputs(const Batch& batch, std::string_view output_folder, FolderCache& cache,
                                 std::deque<InputFolder>& folders);

/// Real paths. Throws if one is not a folder.
std::vector<std::string> search_folders(const Options& options);

}  // namespace ripkit
