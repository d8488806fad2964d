#pragma once

#include <optional>

#include "io/output_tree.hpp"

namespace ripkit {

/// The outputs of one input. Thread-safe.
///
/// Creating a small file costs more than encoding it. So if the input's own folder is new, it is filled under a
/// hidden name and renamed once, instead of renaming each file.
class Delivery {
 public:
  /// `owner` names the input in messages, and must outlive the tree.
  Delivery(OutputTree& tree, const std::string& owner, std::string own_folder)
      : tree_(tree), owner_(owner), own_folder_(std::move(own_folder)) {}
  Delivery(const Delivery&) = delete;
  Delivery& operator=(const Delivery&) = delete;
  ~Delivery();

  std::string path_of(std::string_view name) const { return tree_.path_of(name); }

  /// Files of one folder that belong together, with the main one last. See OutputTree::write().
  void write(std::span<const Output> files, NamedBy main_named_by = NamedBy::ripkit);
  void write(const Output& file) { write({&file, 1}); }
  /// Counts files that an earlier run wrote as this input's outputs.
  void keep(const std::vector<std::string>& names);
  bool has_kept() const { return has_kept_; }

  /// Brings what is staged into place, and gives the paths of all outputs, sorted.
  std::vector<std::string> finish();

 private:
  void claim(const std::string& name);
  /// Makes the stage ready for `name`. False if that file is not to be staged.
  bool prepare_stage(const std::string& name);
  std::string staged_path(const std::string& name) const;
  void write_staged(std::span<const Output> files);
  void merge_stage();

  OutputTree& tree_;
  const std::string& owner_;
  std::string own_folder_;
  std::atomic<bool> has_kept_ = false;
  std::mutex mutex_;
  /// Unset until the first file for the own folder comes; empty if that folder exists.
  std::optional<std::string> stage_;
  std::set<std::string, std::less<>> stage_folders_;
  std::vector<std::string> names_;
  /// Where each set of staged files starts in `names_`, and how many it has.
  std::vector<std::pair<std::size_t, std::size_t>> staged_sets_;
};

}  // namespace ripkit
