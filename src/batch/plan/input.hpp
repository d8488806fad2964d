#pragma once

#include <deque>

#include "io/system.hpp"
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
  const Format* format = nullptr;
  /// Why it cannot be read.
  std::shared_ptr<const Error> fault;
  /// It is standard input, and lies in no real folder.
  bool piped = false;

  std::string shown_path() const;
  std::string real_path() const;
  /// What its outputs are called, relative to OUT and without their extension.
  std::string stem() const;
  /// The real path of another file as the user would write it: from this input's folder or else the current one, if
  /// it lies there.
  std::string shown_path_of(const std::string& real) const;
};

/// Finds the files of `batch.inputs`, each once. A walk through their folders leaves out `output_folder`.
std::vector<Input> gather_inputs(const Batch& batch, std::string_view output_folder, FolderCache& cache,
                                 std::deque<InputFolder>& folders);

}  // namespace ripkit
